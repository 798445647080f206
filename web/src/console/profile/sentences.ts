import type { BlameSpan } from "../../client";
import { asShown, storedOffset } from "../../editors/text/lineEnds";

export interface Range {
  start: number;
  end: number;
}

/** One version's part in a sentence, or one edit's. */
export interface Origin extends BlameSpan {
  words: string[];
  /** What the edit took out of the sentence, or from beside it. */
  takenOut: string[];
}

const SENTENCES = new Intl.Segmenter(undefined, { granularity: "sentence" });

/** The sentence that a caret is in or just after, without the space around it. It is empty on a blank line. */
export function sentenceAt(text: string, caret: number): Range {
  const lineStart = text.slice(0, caret).lastIndexOf("\n") + 1;
  const [line = ""] = text.slice(lineStart).split("\n", 1);
  const found = SENTENCES.segment(line).containing(Math.min(caret - lineStart, line.length - 1));
  if (!found) return { start: caret, end: caret };
  const start = lineStart + found.index + found.segment.search(/\S|$/);
  return { start, end: start + found.segment.trim().length };
}

/**
 * Who wrote a sentence of the text in the box, newest first. `spans` cover `saved`. Nobody has, if it is not in the
 * saved text, or if the typing has changed how often it is there and so which one is meant.
 */
export function originsOf(sentence: Range, shown: string, saved: string, spans: BlameSpan[]): Origin[] {
  const words = shown.slice(sentence.start, sentence.end);
  const [here, there] = [placesOf(words, shown), placesOf(words, asShown(saved))];
  const place = here.length === there.length ? there[here.indexOf(sentence.start)] : undefined;
  if (place === undefined) return [];

  const start = storedOffset(saved, place);
  const end = start + words.length;
  const origins = new Map<string, Origin>();
  for (const span of spans) {
    const own = saved.slice(Math.max(start, span.start), Math.min(end, span.end)).trim();
    const key = `${span.version} ${span.recommendationId}`;
    const removed = own || (span.start === span.end && start <= span.start && span.end <= end) ? span.removed : null;
    if (!own && !removed) continue;
    const { words = [], takenOut = [] } = origins.get(key) ?? {};
    origins.set(key, {
      ...span,
      words: own ? [...words, own] : words,
      takenOut: removed ? [...takenOut, removed] : takenOut,
    });
  }
  return [...origins.values()].sort((a, b) => b.version - a.version);
}

function placesOf(words: string, text: string): number[] {
  const places = [];
  for (let at = words ? text.indexOf(words) : -1; at >= 0; at = text.indexOf(words, at + 1)) places.push(at);
  return places;
}
