import { useLayoutEffect, useState } from "preact/hooks";
import type { DocumentView, Stet } from "../../client";
import { Assistant, type AssistantState, type Unsaved } from "../../editors";
import { useSignedIn } from "../app/context";
import { navigate, paths } from "../app/router";
import type { Store } from "../hooks/store";
import { draftStore } from "../hooks/useDraft";
import { explain } from "../ui/explain";
import { showError, showToast } from "../ui/toasts";
import { savedOnLeaving } from "./DocumentList";
import { atWork } from "./unsaved";

/** An assistant for as long as the component lasts. What it has not saved outlasts a change of screen and a reload. */
export function useAssistant(opened: DocumentView): [Assistant, AssistantState] {
  const { stet, uid } = useSignedIn();
  const draft = draftStore<Unsaved | null>(uid, `document ${opened.documentId}`, null);
  const [assistant] = useState(
    () => new Assistant(stet, opened, { syncText: true, unsaved: draft.state ?? undefined }),
  );
  const [, render] = useState(assistant.state);

  useLayoutEffect(() => {
    const stopRendering = assistant.subscribe(render);
    const stopKeeping = keepUnsaved(assistant, draft);
    const stopFollowing = followDictionary(assistant, stet, uid);
    return () => {
      stopRendering();
      stopFollowing();
      leave(assistant, draft).finally(stopKeeping);
    };
  }, [assistant, draft, stet, uid]);

  return [assistant, assistant.state];
}

/** A word that is taught in another document or tab is no longer underlined in this one. */
function followDictionary(assistant: Assistant, stet: Stet, uid: string): () => void {
  let known = new Set<string>();
  return stet.watchWritingDefaults(uid, {
    next({ dictionary }) {
      const taught = dictionary.filter((word) => !known.has(word)).map((word) => word.toLowerCase());
      known = new Set(dictionary);
      const flagged = assistant.state.suggestions.map(({ originalText }) => originalText.toLowerCase()).join("\n");
      if (taught.some((word) => flagged.includes(word))) assistant.refresh();
    },
    error: showError,
  });
}

/** Asks before the page closes with something unsaved, and keeps that for a reload. */
function keepUnsaved(assistant: Assistant, draft: Store<Unsaved | null>): () => void {
  const listening = new AbortController();
  const unsaved = () => atWork.has(assistant) && assistant.unsaved; // Unless the writer has given it up.
  const keep = () => unsaved() && draft.set(assistant.unsaved ?? null);
  draft.set(null);
  addEventListener("beforeunload", (event) => unsaved() && event.preventDefault(), listening);
  addEventListener("pagehide", keep, listening);
  addEventListener("pageshow", () => draft.set(null), listening);
  document.addEventListener("visibilitychange", () => document.hidden && assistant.save(), listening);
  atWork.add(assistant);
  return () => {
    listening.abort();
    atWork.delete(assistant);
  };
}

async function leave(assistant: Assistant, draft: Store<Unsaved | null>): Promise<void> {
  const { isSaved, errors, document } = assistant.state;
  if (!isSaved && errors.connection) {
    showToast({ text: "Your last edits are not saved yet. Keep this tab open, and Stet will keep trying." });
  }
  try {
    await assistant.close();
    if (!isSaved) savedOnLeaving.set(savedOnLeaving.state + 1);
  } catch (error) {
    if (isSaved) return;
    draft.set(assistant.unsaved ?? null);
    showToast({
      text: `Your last edits to the document are not saved. ${explain(error as Error)}`,
      isError: true,
      action: { label: "Go back to them", run: async () => navigate(paths.document(document.documentId)) },
    });
  }
}
