/**
 * What changed between two texts: first by lines, then by sentences, then by words. A move is a deletion and an
 * insertion.
 *
 * A line or a sentence counts as unchanged only if it occurs once on each side, so one of two copies is never mistaken
 * for the other. Where that leaves doubt, the change is simply wider.
 */
import { diffArrays } from "diff";
import {
  joined,
  LINE,
  likeness,
  type Range,
  SENTENCE,
  sharedCount,
  type Token,
  textOf,
  tokensOf,
  WORD,
  WORD_OR_SIGN,
  wordsOf,
} from "./tokens";

/** Puts `text` in place of a range. In a list, changes are in order, and all their offsets are into the old text. */
export interface Change extends Range {
  text: string;
}

/** A range of the old text, and the range of the new text that stands in its place. */
interface Pair {
  old: Range;
  fresh: Range;
}

/** The time of a comparison grows with the square of this. A stretch that differs more is taken as rewritten. */
const MOST_DIFFERENCES = 1000;
/** Sentences that are this alike are shown as one that was reworded, among so many at most. */
const [LEAST_LIKENESS, MOST_REWORDED] = [0.75, 100];

/** The changes that turn `before` into `after`. Each is whole sentences, or only whitespace. */
export function sentenceChanges(before: string, after: string): Change[] {
  const texts = new Comparison(before, after);
  return texts.changes(texts.sentenceGaps(texts.whole));
}

/** The same, to show to a person. Each is whole words, and those with only a space between them are one. */
export function wordChanges(before: string, after: string): Change[] {
  const texts = new Comparison(before, after);
  return texts.changes(texts.asPhrases(texts.wordGaps((gap) => texts.byLikeness(gap))));
}

/** The same, but as narrow as can be: "cat" to "cats" only adds an "s", so a cursor in that word stays put. */
export function changesBetween(before: string, after: string): Change[] {
  const texts = new Comparison(before, after);
  return texts.changes(texts.wordGaps().map((gap) => texts.asInsertionOrDeletion(gap) ?? gap));
}

export function applyChanges(text: string, changes: Change[]): string {
  const pieces = changes.map((change, index) => text.slice(changes[index - 1]?.end ?? 0, change.start) + change.text);
  return pieces.join("") + text.slice(changes.at(-1)?.end ?? 0);
}

/** How many characters are removed and added on the way from one text to the other. */
export function distance(before: string, after: string): number {
  return changesBetween(before, after).reduce((sum, { start, end, text }) => sum + end - start + text.length, 0);
}

/** A gap is a pair whose two texts differ. Each step makes the gaps narrower. */
class Comparison {
  readonly whole: Pair;

  constructor(
    private readonly before: string,
    private readonly after: string,
  ) {
    this.whole = { old: { start: 0, end: before.length }, fresh: { start: 0, end: after.length } };
  }

  /** Changes that do not rebuild the new text are never used. */
  changes(gaps: Pair[]): Change[] {
    const changes = gaps.map(({ old, fresh }) => ({ ...old, text: textOf(this.after, fresh) }));
    return applyChanges(this.before, changes) === this.after ? changes : [{ ...this.whole.old, text: this.after }];
  }

  sentenceGaps(within: Pair): Pair[] {
    let gaps = this.gapsBetween([], within);
    // A line that the text repeats may be alone in its gap.
    for (const pattern of [LINE, LINE, SENTENCE]) gaps = gaps.flatMap((gap) => this.narrowed(gap, pattern, unique));
    return gaps.flatMap((gap) => this.byRewordings(gap)).map((gap) => this.withoutSharedEnds(gap, /\s/));
  }

  wordGaps(cut = (gap: Pair) => [gap]): Pair[] {
    let gaps = this.sentenceGaps(this.changedLines()).flatMap(cut);
    for (const pattern of [WORD, WORD_OR_SIGN]) gaps = gaps.flatMap((gap) => this.narrowed(gap, pattern));
    return gaps.map((gap) => this.withoutSharedEnds(gap, /\s/));
  }

  /** Cuts around each reworded sentence, so that a removed one never borrows words from its neighbour. */
  byLikeness(gap: Pair): Pair[] {
    const [was, now] = this.tokensIn(gap, SENTENCE);
    if (was.length + now.length > MOST_REWORDED) return [gap];
    const alike = matched(was, now, (one, other) => likeness(one, other) >= LEAST_LIKENESS);
    return this.gapsBetween(
      alike.flatMap((pair) => [startOf(pair), endOf(pair)]),
      gap,
    );
  }

  asPhrases(gaps: Pair[]): Pair[] {
    const replaces = ({ old, fresh }: Pair) => old.start < old.end && fresh.start < fresh.end;
    const phrases: Pair[] = [];
    for (const gap of gaps) {
      const last = phrases.at(-1);
      if (last && replaces(last) && /^ ?$/.test(this.before.slice(last.old.end, gap.old.start))) {
        phrases.splice(-1, 1, { old: joined(last.old, gap.old), fresh: joined(last.fresh, gap.fresh) });
      } else phrases.push(gap);
    }
    return phrases;
  }

  asInsertionOrDeletion(gap: Pair): Pair | undefined {
    const middle = this.withoutSharedEnds(gap, /[^\ud800-\udfff]/); // Never half of an emoji.
    return middle.old.start === middle.old.end || middle.fresh.start === middle.fresh.end ? middle : undefined;
  }

  /** Sets aside the lines that both texts start and end with, so that a keystroke in a long text is quick. */
  private changedLines(): Pair {
    const { start, end } = this.withoutSharedEnds(this.whole).old;
    const lineEnd = this.before.indexOf("\n", end);
    const tail = lineEnd < 0 ? 0 : this.before.length - lineEnd - 1;
    return inside(this.whole, this.before.slice(0, start).lastIndexOf("\n") + 1, tail);
  }

  /** What lies between the tokens that match, in order. */
  private narrowed(gap: Pair, pattern: RegExp, usable = (tokens: Token[]) => tokens): Pair[] {
    const [old, fresh] = this.tokensIn(gap, pattern).map(usable) as [Token[], Token[]];
    // What the other side lacks can match nothing, so a long paste of new words costs no differences.
    const kept = matched(alsoIn(old, fresh), alsoIn(fresh, old), (one, other) => one === other);
    return this.gapsBetween(kept, gap);
  }

  /** Each reworded sentence at a gap's start or end is a change of its own, unless one may have been removed. */
  private byRewordings(gap: Pair): Pair[] {
    const [was, now] = this.tokensIn(gap, SENTENCE);
    if (was.length > now.length || now.length < 2) return [gap];
    const first = rewordings(was, now).map(({ old, fresh }) => {
      const rest = { old: { ...gap.old, start: old.end }, fresh: { ...gap.fresh, start: fresh.end } };
      return startOf(inside(rest, this.sharedLength(rest, "start", /\s/), 0));
    });
    const last = rewordings(was.slice(first.length).reverse(), now.toReversed()).reverse().map(startOf);
    return this.gapsBetween([...first, ...last], gap);
  }

  private tokensIn({ old, fresh }: Pair, pattern: RegExp): [Token[], Token[]] {
    return [tokensOf(this.before, pattern, old), tokensOf(this.after, pattern, fresh)];
  }

  private gapsBetween(kept: Pair[], within: Pair): Pair[] {
    const gapBefore = (index: number, side: keyof Pair): Range => ({
      start: kept[index - 1]?.[side].end ?? within[side].start,
      end: kept[index]?.[side].start ?? within[side].end,
    });
    return [...kept, within]
      .map((_, index) => ({ old: gapBefore(index, "old"), fresh: gapBefore(index, "fresh") }))
      .filter(({ old, fresh }) => textOf(this.before, old) !== textOf(this.after, fresh));
  }

  private withoutSharedEnds(gap: Pair, only?: RegExp): Pair {
    const rest = inside(gap, this.sharedLength(gap, "start", only), 0);
    return inside(rest, 0, this.sharedLength(rest, "end", only));
  }

  /** How many characters both sides start or end with. */
  private sharedLength({ old, fresh }: Pair, edge: keyof Range, only?: RegExp): number {
    const most = Math.min(old.end - old.start, fresh.end - fresh.start);
    for (let length = 0; length < most; length++) {
      const step = edge === "start" ? length : -1 - length;
      const character = this.before.charAt(old[edge] + step);
      if (character !== this.after.charAt(fresh[edge] + step) || only?.test(character) === false) return length;
    }
    return most;
  }
}

function inside({ old, fresh }: Pair, head: number, tail: number): Pair {
  const shrunk = ({ start, end }: Range) => ({ start: start + head, end: end - tail });
  return { old: shrunk(old), fresh: shrunk(fresh) };
}

function startOf({ old, fresh }: Pair): Pair {
  return { old: { start: old.start, end: old.start }, fresh: { start: fresh.start, end: fresh.start } };
}

function endOf({ old, fresh }: Pair): Pair {
  return { old: { start: old.end, end: old.end }, fresh: { start: fresh.end, end: fresh.end } };
}

/** A longest list of tokens that match, in order. */
function matched(was: Token[], now: Token[], matches: (one: string, other: string) => boolean): Pair[] {
  const parts = diffArrays(was, now, {
    comparator: (a, b) => matches(a.text, b.text),
    maxEditLength: MOST_DIFFERENCES,
  });
  let passed = 0;
  return (parts ?? []).flatMap(({ added, removed, value }) => {
    if (!added) passed += value.length;
    const first = passed - value.length;
    return added || removed ? [] : value.map((token, step) => ({ old: was[first + step] as Token, fresh: token }));
  });
}

function unique(tokens: Token[]): Token[] {
  const isRepeated = new Map<string, boolean>();
  for (const { text } of tokens) isRepeated.set(text, isRepeated.has(text));
  return tokens.filter(({ text }) => !isRepeated.get(text));
}

function alsoIn(tokens: Token[], others: Token[]): Token[] {
  const known = new Set(others.map(({ text }) => text));
  return tokens.filter(({ text }) => known.has(text));
}

/** Pairs the sentences from the first on, for as long as each two share most of their words. */
function rewordings(was: Token[], now: Token[]): Pair[] {
  const pairs = was.map((old, index) => ({ old, fresh: now[index] as Token }));
  const firstOther = pairs.findIndex(({ old, fresh }) => {
    const [one, other] = [wordsOf(old.text), wordsOf(fresh.text)];
    return 2 * sharedCount(one, other) <= Math.max(one.size, other.size);
  });
  return firstOther < 0 ? pairs : pairs.slice(0, firstOther);
}
