const WORDS = new Intl.Segmenter(undefined, { granularity: "word" });

/** A text cut into words and what lies between them, in any script. */
export function wordsOf(text: string): string[] {
  return text.split(/(?<=\n)/).flatMap((line) => Array.from(WORDS.segment(line), ({ segment }) => segment));
}

/** The share of their words that two texts have in common, from 0 to 1. Each Chinese character counts as a word. */
export function likeness(one: string, other: string): number {
  const [these, those] = [vocabulary(one), vocabulary(other)];
  return (2 * [...these].filter((word) => those.has(word)).length) / (these.size + those.size || 1);
}

function vocabulary(text: string): Set<string> {
  return new Set(text.toLowerCase().match(/\p{Script=Han}|[^\P{L}\p{Script=Han}]+|\p{N}+/gu));
}
