import type { Analysis, ModifiedArea, Suggestion } from "../../client";
import { Mapping } from "../text/follow";

/** What the server has marked in a text. Each list is in the order of the text. */
export interface Marks {
  suggestions: Suggestion[];
  /** The text that is settled. */
  areas: ModifiedArea[];
  /** The paragraphs that the last analysis did not check. */
  skipped: Analysis["skippedRanges"];
}

export const NO_MARKS: Marks = { suggestions: [], areas: [], skipped: [] };

/** Moves the marks from one text to another. A suggestion goes when its own words change. */
export function follow({ suggestions, areas, skipped }: Marks, before: string, after: string): Marks {
  if (suggestions.length + areas.length + skipped.length === 0) return NO_MARKS;
  const mapping = new Mapping(before, after);
  return { suggestions: mapping.intact(suggestions), areas: mapping.ranges(areas), skipped: mapping.ranges(skipped) };
}
