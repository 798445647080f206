import { useLayoutEffect, useRef } from "preact/hooks";
import type { SentenceNeed } from "../../client";
import { asShown, retyped } from "../../editors/text/lineEnds";
import { Field } from "../ui/fields";
import type { Caret } from "./caret";
import { NeedMarks } from "./NeedMarks";
import { isCode, titleOf } from "./sections";
import { sentenceAt } from "./sentences";

interface PromptBoxProps {
  section: string;
  /** As it is stored, with its own line ends. */
  value: string;
  onChange: (value: string) => void;
  /** Set while the caret is in this section. */
  caret: Caret | undefined;
  onCaret: (caret: Caret) => void;
  /** Sentences of `value` that tidying has tested. */
  marked: SentenceNeed[];
}

/** A text box as tall as its text. A copy behind it gives it that height, and shades the sentence at the caret. */
export function PromptBox({ section, value, onChange, caret, onCaret, marked }: PromptBoxProps) {
  const box = useRef<HTMLTextAreaElement>(null);
  const shade = useRef<HTMLSpanElement>(null);
  const shown = asShown(value);
  const { start, end } = caret ? sentenceAt(shown, caret.position) : { start: 0, end: 0 };
  const report = () => onCaret({ section, position: box.current?.selectionStart ?? 0 });

  useLayoutEffect(() => {
    if (!caret?.isJump) return;
    box.current?.setSelectionRange(caret.position, caret.position);
    box.current?.focus({ preventScroll: true });
    shade.current?.scrollIntoView({ block: "start" });
  }, [caret]);

  return (
    <Field label={titleOf(section)} name={`sections.${section}`} hideLabel>
      {(control) => (
        <div class="prompt-box" data-code={isCode(section)}>
          <div aria-hidden="true" dir="auto">
            {shown.slice(0, start)}
            <span ref={shade}>{shown.slice(start, end)}</span>
            {`${shown.slice(end)} `}
          </div>
          {marked.length > 0 && <NeedMarks text={value} sentences={marked} />}
          <textarea
            {...control}
            ref={box}
            dir="auto"
            rows={2}
            spellcheck={!isCode(section)}
            value={shown}
            onInput={(event) => {
              onChange(retyped(value, event.currentTarget.value));
              report();
            }}
            onClick={report}
            // Tabbing through the other sections leaves the sentence chosen, so that its comments can be reached.
            onKeyUp={({ key }) => /^(Arrow|Page|Home|End)/.test(key) && report()}
          />
        </div>
      )}
    </Field>
  );
}
