/** The choice between a label's prompt and its rollout's, which is the same as the server's. */
import type { PromptView, RolloutPrompt } from "../client/schema";
import { Prompt } from "./Prompt";

export async function promptFor(answer: PromptView, userId: string | number | null | undefined): Promise<Prompt> {
  const { rollout } = answer;
  const { text, version, texts } = rollout && (await isInRollout(String(userId ?? ""), rollout)) ? rollout : answer;
  return new Prompt(text, version, texts);
}

async function isInRollout(userId: string, { version, percent }: RolloutPrompt): Promise<boolean> {
  if (!userId) return false;
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(`${version}:${userId}`));
  return new DataView(digest).getUint32(0) % 100 < percent;
}
