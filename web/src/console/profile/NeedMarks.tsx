import type { SentenceNeed } from "../../client";
import { asShown } from "../../editors/text/lineEnds";
import { NEEDS } from "./needs";

/** An unseen copy of a stored text, behind its box, which shades each tested sentence by its result. */
export function NeedMarks({ text, sentences }: { text: string; sentences: SentenceNeed[] }) {
  return (
    <div aria-hidden="true" dir="auto">
      {sentences.map(({ start, end, need }, index) => [
        asShown(text.slice(sentences[index - 1]?.end ?? 0, start)),
        <mark key={start} data-tone={NEEDS[need].tone}>
          {asShown(text.slice(start, end))}
        </mark>,
      ])}
      {asShown(text.slice(sentences.at(-1)?.end ?? 0))}
    </div>
  );
}
