import type { Profile, Recommendation, RecommendationSet } from "../../client";
import { keysOf, SECTION_TITLES, type SectionKey, textOf } from "../profile/sections";
import { editsOf } from "./sets";

const CONTEXT_CHARACTERS = 160;

/** The set's edits in the order of the text, by the title of the place that they are in. */
export function byPlace(set: RecommendationSet, profile: Profile): Map<string, Recommendation[]> {
  const rank = (edit: Recommendation) => keysOf(profile).indexOf(edit.targetSection as SectionKey);
  const places = new Map<string, Recommendation[]>();
  for (const edit of editsOf(set).sort((a, b) => rank(a) - rank(b) || a.start - b.start)) {
    const title = titleOf(edit, set);
    places.set(title, [...(places.get(title) ?? []), edit]);
  }
  return places;
}

function titleOf({ targetSection, heading }: Recommendation, set: RecommendationSet): string {
  const section = SECTION_TITLES[targetSection as SectionKey];
  if (!heading || set.editsPerSection === "one") return section;
  return targetSection === "prompt" ? heading : `${section} › ${heading}`;
}

export interface Surroundings {
  line: number;
  above: string;
  below: string;
}

/**
 * Where the edit's lines are in the profile now, with the nearest line of text on each side. Undefined if they have
 * changed, or if they are there twice and `edit.start` no longer says which is meant.
 */
export function surroundingsOf(edit: Recommendation, profile: Profile, isAtBase: boolean): Surroundings | undefined {
  const text = textOf(profile, edit.targetSection);
  const lines = edit.inEffect ? edit.previewAfter : edit.previewBefore;
  const start = text.lastIndexOf(lines, isAtBase ? edit.start : undefined);
  if (!lines.trim() || start < 0 || (!isAtBase && text.indexOf(lines) !== start)) return undefined;

  const [before, after] = [text.slice(0, start), text.slice(start + lines.length)];
  const line = before.split("\n").length;
  // A string that shares its line with code has only quotes and escapes around it.
  if (before.slice(before.lastIndexOf("\n") + 1).trim()) return { line, above: "", below: "" };

  const above = before.trimEnd().split("\n").at(-1) ?? "";
  const below = after.split(/\r?\n/).find((line) => line.trim()) ?? "";
  return {
    line,
    above: above.length > CONTEXT_CHARACTERS ? `…${[...above].slice(-CONTEXT_CHARACTERS).join("")}` : above,
    below: below.length > CONTEXT_CHARACTERS ? `${[...below].slice(0, CONTEXT_CHARACTERS).join("")}…` : below,
  };
}
