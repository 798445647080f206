import type { Profile } from "../../client";

/** By name. Five sections have the names below, and a verbatim profile has the user's own. */
export type Texts = Record<string, string>;

/** The name of a prompt that was given alone. */
export const PROMPT = "prompt";

export const SECTIONS = [
  { name: "identityRole", title: "Identity and role", purpose: "Who the agent is, whom it serves and what it is for." },
  { name: "communicationStyle", title: "Communication style", purpose: "Its tone, wording, length and formatting." },
  {
    name: "contentPriorities",
    title: "Content priorities",
    purpose: "The facts, policies and topics that it must get right.",
  },
  {
    name: "engagementApproach",
    title: "Engagement approach",
    purpose: "How it runs a conversation: questions, steps and hand-offs.",
  },
  {
    name: "keyFramings",
    title: "Key framings",
    purpose: "How to present particular subjects, and what never to say.",
  },
];

export function titleOf(name: string): string {
  return name === PROMPT ? "Prompt" : (SECTIONS.find((section) => section.name === name)?.title ?? name);
}

export function purposeOf(profile: Profile, name: string): string | undefined {
  const [first, ...others] = namesOf(profile);
  if (profile.layout !== "verbatim") return SECTIONS.find((section) => section.name === name)?.purpose;
  if (name === first) return others.length > 0 ? "The system prompt." : "The whole prompt, exactly as you wrote it.";
  if (/(^|\/)model\.json$/.test(name)) return "The agent's model and its settings. No model edits this.";
  return /(^|\/)tools\.json$/.test(name) ? "The tools that the agent has in a run." : undefined;
}

/** Whether the text is data or code with strings of prose in it, rather than prose itself. */
export function isCode(name: string): boolean {
  return /\.(ya?ml|json|toml|py|[cm]?[jt]sx?)$/i.test(name);
}

/** In order. A profile that an earlier release stored does not list them. */
export function namesOf({ layout, names, sections }: Profile): string[] {
  return layout === "verbatim" ? (names ?? Object.keys(sections)) : SECTIONS.map(({ name }) => name);
}

export function changedNames(before: Profile, after: Profile): string[] {
  const names = new Set([...namesOf(after), ...namesOf(before)]);
  return [...names].filter((name) => textOf(before, name) !== textOf(after, name));
}

export function textOf(profile: Profile, name: string): string {
  return profile.sections[name]?.content ?? "";
}

/** As `getPrompt` gives it: a verbatim profile's first text, or the sections that have any text, under headings. */
export function asPrompt(profile: Profile, texts: Texts): string {
  if (profile.layout === "verbatim") return texts[namesOf(profile)[0] ?? PROMPT] ?? "";
  const filled = SECTIONS.filter(({ name }) => texts[name]?.trim());
  return filled.map(({ name, title }) => `## ${title}\n\n${texts[name]}`).join("\n\n");
}
