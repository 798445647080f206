/** What a line, a sentence and a word are. In scripts that are written without spaces, each character is a word. */

/** From `start` up to, but not including, `end`. */
export interface Range {
  start: number;
  end: number;
}

/** A part of a text, and where it is. */
export interface Token extends Range {
  text: string;
}

const UNSPACED = ["Han", "Hiragana", "Katakana", "Thai", "Lao", "Khmer", "Myanmar"].map((name) => `\\p{sc=${name}}`);
const LETTER = `(?![${UNSPACED.join("")}])[\\p{L}\\p{N}]`;
const INSIDE_WORD = `\\p{M}|['’](?=${LETTER})|(?<=\\d)[.,](?=\\d)`;
const TWO_LETTERS = new RegExp(`^${LETTER}${LETTER}$`, "u");

// As in the server's core/text/sentences.py.
const NO_ABBREVIATION = String.raw`(?<!\b(?:[eE]\.g|i\.e|cf|vs|Mrs?|Ms|Dr)\.)`;
const STOP = String.raw`[.!?…।؟۔]${NO_ABBREVIATION}["'”’»)*_」』）]{0,8}(?=[\s<]|$)|[。！？][”’」』）]{0,8}`;
const FINISHED = new RegExp(`(?:${STOP}|[\\r\\n])[ \\t]*$`, "u");

export const LINE = /\S[^\r\n]*/g;
export const SENTENCE = new RegExp(`(?=\\S)[^\\r\\n]*?(?:${STOP}|(?=[\\r\\n])|$)`, "gu");
export const WORD = new RegExp(`${LETTER}(?:${LETTER}|${INSIDE_WORD})*|[\\p{L}\\p{N}]\\p{M}*`, "gu");
export const WORD_OR_SIGN = new RegExp(`${WORD.source}|\\S\\p{M}*`, "gu");

/** The matches of one of the patterns above, without the spaces after them. */
export function tokensOf(text: string, pattern: RegExp, within: Range = { start: 0, end: text.length }): Token[] {
  return Array.from(textOf(text, within).matchAll(pattern), (found) => {
    const [start, trimmed] = [within.start + found.index, found[0].trimEnd()];
    return { start, end: start + trimmed.length, text: trimmed };
  });
}

export function sentencesOf(text: string): string[] {
  return tokensOf(text, SENTENCE).map((sentence) => sentence.text);
}

/** In lower case. */
export function wordsOf(text: string): Set<string> {
  return new Set(text.toLowerCase().match(WORD));
}

export function sharedCount(some: Set<string>, others: Set<string>): number {
  return [...some].filter((each) => others.has(each)).length;
}

/** The share of their words that two texts have in common, from 0 to 1. */
export function likeness(one: string, other: string): number {
  const [these, those] = [wordsOf(one), wordsOf(other)];
  return (2 * sharedCount(these, those)) / (these.size + those.size || 1);
}

export function endsSentence(text: string): boolean {
  return FINISHED.test(text.slice(-40));
}

/** Whether `before` ends and `after` starts with a letter, so that side by side they would make one word. */
export function wouldJoin(before: string, after: string): boolean {
  return TWO_LETTERS.test(before.slice(-1) + after.slice(0, 1));
}

export function textOf(text: string, { start, end }: Range): string {
  return text.slice(start, end);
}

export function joined(one: Range, other: Range): Range {
  return { start: Math.min(one.start, other.start), end: Math.max(one.end, other.end) };
}
