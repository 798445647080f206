import { diffArrays } from "diff";
import { likeness, wordsOf } from "./likeness";

export interface Piece {
  kind: "same" | "removed" | "added";
  text: string;
}

/** One way to pair the parts of two texts. Its time grows with the square of `mostChanges`, where it gives up. */
interface Pass {
  split: (text: string) => string[];
  mostChanges: number;
  /** Parts that are this alike are a pair too. */
  leastLikeness?: number;
}

const lines = (text: string) => text.split(/(?<=\n)/);
const sentences = (text: string) => text.split(/(?<=[.!?] |[。！？\n])/);

/** Each works on what the one before left unpaired, so that a removed rule never borrows words from its neighbour. */
const PASSES: Pass[] = [
  { split: lines, mostChanges: 1000 },
  { split: sentences, mostChanges: 1000 },
  { split: sentences, mostChanges: 100, leastLikeness: 0.75 },
  { split: wordsOf, mostChanges: 1000 },
];

/** What changed, in whole words and in any script. Replacements with only a space between them are one. */
export function differences(before: string, after: string): Piece[] {
  const phrases: Piece[] = [];
  let [removed, added] = ["", ""];
  const pieces = joined(compared(before, after, PASSES));
  for (const [index, { kind, text }] of pieces.entries()) {
    if (kind === "same" && !(text === " " && removed && added && index < pieces.length - 1)) {
      phrases.push(...replaced(removed, added), { kind, text });
      [removed, added] = ["", ""];
      continue;
    }
    if (kind !== "added") removed += text;
    if (kind !== "removed") added += text;
  }
  return joined([...phrases, ...replaced(removed, added)]);
}

function compared(before: string, after: string, [pass, ...finer]: Pass[]): Piece[] {
  if (before === after) return [{ kind: "same", text: before }];
  if (!pass || !before || !after) return replaced(before, after);
  return paired(before, after, pass).flatMap(([old, fresh]) => compared(old, fresh, finer));
}

/** Both texts, cut at each pair of parts that match, and side by side. */
function paired(before: string, after: string, { split, mostChanges, leastLikeness }: Pass): [string, string][] {
  const [old, fresh] = [split(before), split(after)];
  const comparator = leastLikeness ? (a: string, b: string) => likeness(a, b) >= leastLikeness : undefined;
  const changes = diffArrays(old, fresh, { maxEditLength: mostChanges, comparator });
  if (!changes) return [[before, after]];

  const pairs: [string, string][] = [];
  let unpaired: [string, string] = ["", ""];
  let [inOld, inFresh] = [0, 0];
  for (const { added, removed, count } of changes) {
    for (let left = count; left > 0; left--) {
      if (removed) unpaired[0] += old[inOld++];
      else if (added) unpaired[1] += fresh[inFresh++];
      else {
        pairs.push(unpaired, [old[inOld++] ?? "", fresh[inFresh++] ?? ""]);
        unpaired = ["", ""];
      }
    }
  }
  return [...pairs, unpaired];
}

function replaced(before: string, after: string): Piece[] {
  return [
    { kind: "removed", text: before },
    { kind: "added", text: after },
  ];
}

/** With no empty piece, and no two of a kind in a row. */
function joined(pieces: Piece[]): Piece[] {
  const result: Piece[] = [];
  for (const piece of pieces.filter(({ text }) => text)) {
    const last = result.at(-1);
    if (last?.kind === piece.kind) last.text += piece.text;
    else result.push({ ...piece });
  }
  return result;
}
