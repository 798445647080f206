import { wordChanges } from "../../editors/text/diff";

export interface Piece {
  kind: "same" | "removed" | "added";
  text: string;
}

/** Both texts in one list, cut where they differ. */
export function differences(before: string, after: string): Piece[] {
  const changes = wordChanges(before, after);
  const pieces = changes.flatMap(({ start, end, text }, index): Piece[] => [
    { kind: "same", text: before.slice(changes[index - 1]?.end ?? 0, start) },
    { kind: "removed", text: before.slice(start, end) },
    { kind: "added", text },
  ]);
  pieces.push({ kind: "same", text: before.slice(changes.at(-1)?.end ?? 0) });
  return pieces.filter(({ text }) => text);
}
