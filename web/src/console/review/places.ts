import type { Profile, Recommendation, RecommendationSet } from "../../client";
import { isCode, namesOf, textOf, titleOf } from "../profile/sections";
import { editsOf } from "./sets";

const CONTEXT_CHARACTERS = 160;

/** The set's edits in the order of the text, by the title of the place that they are in. */
export function byPlace(set: RecommendationSet, profile: Profile): Map<string, Recommendation[]> {
  const rank = (edit: Recommendation) => namesOf(profile).indexOf(edit.targetSection);
  const places = new Map<string, Recommendation[]>();
  for (const edit of editsOf(set).sort((a, b) => rank(a) - rank(b) || a.start - b.start)) {
    const title = placeOf(edit, set, profile);
    places.set(title, [...(places.get(title) ?? []), edit]);
  }
  return places;
}

/** Edits go by their text. Where there is only one, or it is a section with many edits, they go by their heading. */
function placeOf({ targetSection, heading }: Recommendation, set: RecommendationSet, profile: Profile): string {
  const title = titleOf(targetSection);
  if (!heading || set.editsPerSection === "one" || hasSeveralFiles(profile)) return title;
  return profile.layout === "verbatim" ? heading : `${title} › ${heading}`;
}

export function hasSeveralFiles(profile: Profile): boolean {
  return profile.layout === "verbatim" && namesOf(profile).length > 1;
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
  if (isCode(edit.targetSection)) {
    // The lines around it are the file's own syntax, and the preview is prose with no escapes.
    return isAtBase ? { line: text.slice(0, edit.start).split("\n").length, above: "", below: "" } : undefined;
  }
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
