/** A text with its unresolved conflicts. The text holds one wording of each, and the other is set aside. */
import type { LiveDocument } from "../../client";
import type { Change } from "../text/diff";
import { Mapping } from "../text/follow";
import { merge } from "../text/merge";
import { type Range, textOf } from "../text/tokens";

/** A passage that two editors changed at once. A wording is empty if that editor deleted the passage. */
export interface Conflict extends Range {
  /** A move has two ends, which share an id and are resolved together. */
  id: string;
  /** The wording that is in the text. */
  mine: string;
  /** The wording that is set aside. */
  theirs: string;
}

export interface Version {
  text: string;
  conflicts: Conflict[];
}

export function versionOf({ text, conflicts }: LiveDocument): Version {
  const shown = conflicts.map(({ id, start, end, setAside }) => ({ id, start, end, theirs: setAside }));
  return { text, conflicts: shown.map((each) => ({ ...each, mine: textOf(text, each) })) };
}

/** After a write straight to Firestore, the stored offsets are out of date until the server has seen it. */
export function areConflictsPlaced({ conflicts, revision }: LiveDocument): boolean {
  return conflicts.every((each) => each.revision === revision);
}

export function isSameVersion(one: Version, other: Version): boolean {
  const ids = ({ conflicts }: Version) => [...new Set(conflicts.map(({ id }) => id))].sort().join();
  return one.text === other.text && ids(one) === ids(other);
}

/** No edit ends a conflict. */
export function withText(version: Version, text: string): Version {
  if (version.conflicts.length === 0 || text === version.text) return { ...version, text };
  const moved = new Mapping(version.text, text).passages(version.conflicts);
  return { text, conflicts: moved.map((each) => ({ ...each, mine: textOf(text, each) })) };
}

/** Has the conflicts that neither side has resolved, and those that this merge finds. */
export function mergeVersions(base: Version, mine: Version, theirs: Version): Version {
  const { text, conflicts } = merge(base.text, mine.text, theirs.text);
  const has = (version: Version, { id }: Conflict) => version.conflicts.some((each) => each.id === id);
  const stored = withText(theirs, text).conflicts.filter((each) => has(mine, each) || !has(base, each));
  const unsaved = withText(mine, text).conflicts.filter((each) => !has(theirs, each) && !has(base, each));
  const found = conflicts.flatMap((changes) => {
    const id = crypto.randomUUID();
    return changes.map(({ start, end, text: theirs }) => ({ id, start, end, mine: text.slice(start, end), theirs }));
  });
  return { text, conflicts: [...stored, ...unsaved, ...found].sort((a, b) => a.start - b.start) };
}

/** The changes that bring in what is set aside, at each end of one conflict. */
export function changesToKeep(ends: Conflict[], keep: "theirs" | "both"): Change[] {
  return ends.map(({ start, end, mine, theirs }, index) => {
    const space = /\S$/.test(mine) && /^\S/.test(theirs) ? " " : "";
    // An edit may have covered two ends, which then overlap.
    const from = Math.max(start, ...ends.slice(0, index).map((earlier) => earlier.end));
    const to = Math.max(from, end);
    return keep === "both" ? { start: to, end: to, text: space + theirs } : { start: from, end: to, text: theirs };
  });
}
