import { type Assistant, type AssistantState, isRewrite, type Range } from "../../editors";
import { Button } from "../ui/Button";
import { Fold } from "../ui/Fold";
import { count, labelFor } from "../ui/wording";

const WHY = {
  otherLanguage: "in a language that needs a model",
  code: "of code or with no words",
  protected: "that the editor keeps as it is",
  typeOff: "for which every type of suggestion is off",
  budget: "that Stet has not reached",
  changed: "that changed during the check",
};
const OPENING_LENGTH = 100;

interface NotCheckedProps {
  assistant: Assistant;
  state: AssistantState;
  onShow: () => void;
}

/** What the last analysis passed over, why, and where it is. */
export function NotChecked({ assistant, state, onShow }: NotCheckedProps) {
  const { laterRound, ...skipped } = state.analysis?.skipped ?? {};
  const isGoingOn = Boolean(skipped.budget) && state.isChecking;
  const hasRewrites = state.suggestions.some(isRewrite);
  const hasStalled = !state.isChecking && Boolean(skipped.budget || skipped.changed || (laterRound && !hasRewrites));
  const show = (paragraph: Range) => {
    onShow();
    assistant.select(paragraph);
  };

  return (
    <>
      {isGoingOn && <p class="hint">Still checking: {count(skipped.budget ?? 0, "paragraph")} to go.</p>}
      {laterRound && hasRewrites && <p class="hint">More rewrites may follow once you have decided on these.</p>}
      {Object.entries(skipped)
        .filter(([reason]) => !(isGoingOn && reason === "budget"))
        .map(([reason, amount]) => (
          <Fold key={reason} summary={`Not checked: ${count(amount, "paragraph")} ${labelFor(WHY, reason)}`}>
            <Paragraphs state={state} reason={reason} onChoose={show} />
          </Fold>
        ))}
      {hasStalled && (
        <div class="row">
          <Button small onClick={() => assistant.refresh()}>
            Look for more suggestions
          </Button>
        </div>
      )}
    </>
  );
}

interface ParagraphsProps {
  state: AssistantState;
  reason: string;
  onChoose: (paragraph: Range) => void;
}

function Paragraphs({ state: { skipped, text, analysis }, reason, onChoose }: ParagraphsProps) {
  const paragraphs = skipped.filter((each) => each.reason === reason);
  const unlisted = (analysis?.skipped[reason] ?? 0) - paragraphs.length;
  return (
    <>
      <ul class="stack tight">
        {paragraphs.map((paragraph, index) => (
          <li key={index} class="passage">
            <button type="button" title="Show it in the text" dir="auto" onClick={() => onChoose(paragraph)}>
              {text.slice(paragraph.start, Math.min(paragraph.end, paragraph.start + OPENING_LENGTH))}
            </button>
          </li>
        ))}
      </ul>
      {unlisted > 0 && <p class="hint">And {unlisted.toLocaleString("en")} more.</p>}
    </>
  );
}
