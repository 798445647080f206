/**
 * Three-way merge, and a modest one. Changes to different sentences both land, and the same change lands once.
 *
 * Anything else is a conflict: two changes to one sentence, different text added in one place, text added beside what
 * the other side removed, or a sentence that one side moved while the other changed it. The server's
 * core/text/merge.py has the same rules, and both pass tests/fixtures/merge-cases.json.
 */
import { applyChanges, type Change, sentenceChanges } from "./diff";
import { joined, type Range, sentencesOf, sharedCount, textOf, wordsOf } from "./tokens";

export interface Merged {
  /** Where there is a conflict, this has my side. */
  text: string;
  /** Each puts their side in place of mine, in `text`. One over a move has several changes, which belong together. */
  conflicts: Change[][];
}

type Side = "mine" | "theirs";

/** What one side did in one place. */
interface Edit extends Change {
  side: Side;
  old: string[];
  fresh: string[];
  adds: boolean;
  /** Whether it takes sentences out, rather than rewording them, or closes up the space between two. */
  removes: boolean;
}

/** Edits that meet, or a single one that meets no other. */
interface Place extends Range, Record<Side, string> {
  edits: Edit[];
}

/** Of removed sentences with added ones. Past this, any of them is taken to have moved anywhere. */
const MOST_COMPARISONS = 1_000_000;

export function merge(base: string, mine: string, theirs: string): Merged {
  if (theirs === base || theirs === mine) return { text: mine, conflicts: [] };
  if (mine === base) return { text: theirs, conflicts: [] };

  const edits = [...editsOf(base, mine, "mine"), ...editsOf(base, theirs, "theirs")];
  const places = meetings(base, edits.sort(inOrder)).map((met) => placeOf(base, met));
  const merged = assembled(base, places, conflictsAmong(places));
  const isClean = merged.conflicts.length === 0;
  if (isClean ? hasEachChangeOnce(base, mine, theirs, merged.text) : hasWholeSentences(mine, theirs, merged))
    return merged;
  const everything = [placeOf(base, edits)];
  return assembled(base, everything, [everything]);
}

function editsOf(base: string, edited: string, side: Side): Edit[] {
  return sentenceChanges(base, edited).map((change) => {
    const [old, fresh] = [sentencesOf(textOf(base, change)), sentencesOf(change.text)];
    const closesUp = old.length + fresh.length === 0 && change.text.length < change.end - change.start;
    const removes =
      closesUp || fresh.length < old.length || !hasMostOf(wordsOf(change.text), wordsOf(textOf(base, change)));
    return { ...change, side, old, fresh, removes, adds: fresh.length > old.length || old.length === 0 };
  });
}

function inOrder(one: Range, other: Range): number {
  return one.start - other.start || one.end - other.end;
}

function meetings(base: string, edits: Edit[]): Edit[][] {
  const groups: Edit[][] = [];
  const last: Partial<Record<Side, Edit>> = {};
  for (const edit of edits) {
    const other = last[edit.side === "mine" ? "theirs" : "mine"];
    let group = [edit];
    if (other && meet(base, other, edit)) while (!group.includes(other)) group = [...(groups.pop() ?? []), ...group];
    groups.push(group);
    last[edit.side] = edit;
  }
  return groups;
}

/** Whether an edit of each side have to be settled together. */
function meet(base: string, first: Edit, later: Edit): boolean {
  if (inOrder(first, later) === 0 || (first.start < later.end && later.start < first.end)) return true;
  if (first.end === later.start && ((first.adds && later.removes) || (first.removes && later.adds))) return true;
  return sharedCount(new Set(first.fresh), new Set(later.fresh)) > 0 && !base.slice(first.end, later.start).trim();
}

function placeOf(base: string, edits: Edit[]): Place {
  const { start, end } = edits.reduce<Range>(joined, edits[0] as Edit);
  const wording = (side: Side) =>
    applyChanges(
      base.slice(start, end),
      edits.flatMap((edit) =>
        edit.side === side ? { ...edit, start: edit.start - start, end: edit.end - start } : [],
      ),
    );
  return { start, end, edits, mine: wording("mine"), theirs: wording("theirs") };
}

/** What stands in a place, unless the two sides clash there. */
function settled(place: Place): string | undefined {
  if (place.mine === place.theirs) return place.mine;
  const fullest = place.edits.find((edit) =>
    place.edits.every((other) => other === edit || (other.side !== edit.side && includes(edit, other))),
  );
  return fullest && place[fullest.side];
}

/** Whether an edit does all that the other does, and more. */
function includes(edit: Edit, other: Edit): boolean {
  const covers = edit.start <= other.start && other.end <= edit.end;
  const moreRemoved = edit.old.length - other.old.length;
  if (other.fresh.length === 0) return other.old.length > 0 && edit.fresh.length === 0 && covers && moreRemoved > 0;
  const isInPlace = covers || (other.old.length === 0 && !edit.removes);
  const hasItsText = edit.text.includes(other.text.trim()) && other.fresh.every((each) => edit.fresh.includes(each));
  return isInPlace && hasItsText && edit.fresh.length - other.fresh.length >= Math.max(1, moreRemoved);
}

/** A move is two places. If the other side touched its sentence too, they are one conflict. */
function conflictsAmong(places: Place[]): Place[][] {
  const holders = new Map<string, Set<Place>>();
  const sides = new Map<string, Set<Side>>();
  for (const place of places) {
    for (const { side, old, fresh, removes } of place.edits) {
      for (const sentence of [...old, ...fresh].filter(hasLetters)) addTo(holders, sentence, place);
      for (const sentence of removes ? [...old, ...fresh] : fresh) addTo(sides, sentence, side);
    }
  }
  const shared = [...holders].flatMap(([sentence, held]) => (held.size > 1 ? { sentence, held: [...held] } : []));
  const reworded = rewordedMoves(places);
  const doubted = new Set([
    ...places.filter((place) => settled(place) === undefined),
    ...shared.flatMap(({ sentence, held }) => (sides.get(sentence)?.size === 2 && held.some(isDisputed) ? held : [])),
    ...reworded.filter(([from, to]) => from.edits.length > 1 && isDisputed(to)).flat(),
  ]);

  const groupOf = new Map(places.map((place) => [place, [place]]));
  for (const tied of [...shared.map(({ held }) => held), ...reworded]) {
    const groups = [...new Set(tied.map((place) => groupOf.get(place) ?? []))];
    const union = groups.length > 1 ? groups.flat() : [];
    for (const place of union) groupOf.set(place, union);
  }
  return [...new Set(groupOf.values())].filter((group) => group.some((place) => doubted.has(place)));
}

/** Where a sentence that left its place may have been put back elsewhere, in other words. */
function rewordedMoves(places: Place[]): [from: Place, to: Place][] {
  const total = (side: "old" | "fresh") => places.flatMap(({ edits }) => edits.flatMap((edit) => edit[side])).length;
  if (total("old") * total("fresh") > MOST_COMPARISONS) {
    const from = places.find(({ edits }) => edits.length > 1) ?? (places[0] as Place);
    return places.map((to) => [from, to]);
  }
  const added = places.flatMap((to) =>
    to.edits.flatMap(({ fresh }) => fresh.map((each) => ({ to, words: wordsOf(each) }))),
  );
  return places.flatMap((from) => {
    const gone = new Set(from.edits.flatMap(sentencesTakenOut));
    const arrivals = [...gone].map(wordsOf).flatMap((old) => added.filter(({ words }) => isAlike(old, words)));
    return [...new Set(arrivals.map(({ to }) => to))]
      .filter((to) => to !== from)
      .map((to): [Place, Place] => [from, to]);
  });
}

function sentencesTakenOut({ old, fresh }: Edit): string[] {
  const left = fresh.map(wordsOf);
  return old.filter((sentence) => {
    const words = wordsOf(sentence);
    return !left.some((each) => isAlike(words, each));
  });
}

function assembled(base: string, places: Place[], conflicts: Place[][]): Merged {
  const inConflict = new Set(conflicts.flat());
  const changes = places.map((place) => ({
    ...place,
    text: inConflict.has(place) ? place.mine : (settled(place) ?? ""),
  }));
  const starts = new Map<Place | undefined, number>();
  let growth = 0;
  for (const [index, { start, end, text }] of changes.entries()) {
    starts.set(places[index], start + growth);
    growth += text.length - (end - start);
  }
  const toTheirs = (place: Place): Change => {
    const start = starts.get(place) ?? 0;
    return { start, end: start + place.mine.length, text: place.theirs };
  };
  return {
    text: applyChanges(base, changes),
    conflicts: conflicts.map((group) => group.filter(isDisputed).sort(inOrder).map(toTheirs)),
  };
}

/** The merge's check on itself, by counting sentences. Each side may have changed its own copy of a repeated one. */
function hasEachChangeOnce(...texts: [base: string, mine: string, theirs: string, merged: string]): boolean {
  const counts = new Map<string, number[]>();
  for (const [index, text] of texts.entries()) {
    for (const sentence of sentencesOf(text)) {
      const count = counts.get(sentence) ?? [0, 0, 0, 0];
      counts.set(sentence, count.with(index, (count[index] ?? 0) + 1));
    }
  }
  return [...counts].every(([sentence, [was = 0, own = 0, other = 0, now]]) => {
    const canAddUp = was > 1 || was === own || was === other || !hasLetters(sentence);
    return (own === other && now === own) || (canAddUp && now === own + other - was);
  });
}

/** A text with conflicts is saved too, so neither choice may run two sentences together. */
function hasWholeSentences(mine: string, theirs: string, { text, conflicts }: Merged): boolean {
  const written = new Set([mine, theirs].flatMap(sentencesOf));
  const choices = [text, applyChanges(text, conflicts.flat().sort(inOrder))];
  return choices.flatMap(sentencesOf).every((sentence) => written.has(sentence));
}

function isDisputed({ mine, theirs }: Place): boolean {
  return mine !== theirs;
}

/** A list's number or a closing bracket is the same everywhere, and so says nothing about where text has gone. */
function hasLetters(sentence: string): boolean {
  return /\p{L}/u.test(sentence);
}

function hasMostOf(fresh: Set<string>, old: Set<string>): boolean {
  return 2 * sharedCount(old, fresh) >= old.size;
}

function isAlike(old: Set<string>, fresh: Set<string>): boolean {
  return old.size > 0 && hasMostOf(fresh, old);
}

function addTo<Key, Item>(sets: Map<Key, Set<Item>>, key: Key, item: Item): void {
  sets.set(key, (sets.get(key) ?? new Set<Item>()).add(item));
}
