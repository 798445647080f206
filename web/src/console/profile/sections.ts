import type { Profile } from "../../client";

export type SectionKey =
  "identityRole" | "communicationStyle" | "contentPriorities" | "engagementApproach" | "keyFramings" | "prompt";

export type Texts = Record<SectionKey, string>;

export const SECTION_TITLES: Record<SectionKey, string> = {
  identityRole: "Identity and role",
  communicationStyle: "Communication style",
  contentPriorities: "Content priorities",
  engagementApproach: "Engagement approach",
  keyFramings: "Key framings",
  prompt: "Prompt",
};

export const SECTION_PURPOSES: Record<SectionKey, string> = {
  identityRole: "Who the agent is, whom it serves and what it is for.",
  communicationStyle: "Its tone, wording, length and formatting.",
  contentPriorities: "The facts, policies and topics that it must get right.",
  engagementApproach: "How it runs a conversation: questions, steps and hand-offs.",
  keyFramings: "How to present particular subjects, and what never to say.",
  prompt: "The whole prompt, exactly as you wrote it.",
};

export const SECTION_KEYS = Object.keys(SECTION_TITLES).filter((key) => key !== "prompt") as SectionKey[];

export function keysOf({ layout }: Profile): SectionKey[] {
  return layout === "verbatim" ? ["prompt"] : SECTION_KEYS;
}

export function changedKeys(before: Profile, after: Profile): SectionKey[] {
  return keysOf(after).filter((key) => textOf(before, key) !== textOf(after, key));
}

export function textOf(profile: Profile, key: string): string {
  return profile.sections[key]?.content ?? "";
}

/** As `getPrompt` gives it: a verbatim prompt as it is, or the sections that have any text, under headings. */
export function asPrompt(texts: Partial<Texts>): string {
  const filled = SECTION_KEYS.filter((key) => texts[key]?.trim());
  return texts.prompt ?? filled.map((key) => `## ${SECTION_TITLES[key]}\n\n${texts[key]}`).join("\n\n");
}
