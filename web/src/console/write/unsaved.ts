import type { Assistant } from "../../editors";

/** The assistants of the open document, and of any that was left before it was saved. */
export const atWork = new Set<Assistant>();

const PATIENCE_MS = 3000;

/** Saves every document now. Resolves with whether they all are saved, after a few seconds at most. */
export async function saveDocuments(): Promise<boolean> {
  const saving = Promise.all([...atWork].map((assistant) => assistant.save()));
  await Promise.race([saving, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
  return [...atWork].every((assistant) => !assistant.unsaved);
}
