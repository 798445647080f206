import { useCallback, useEffect, useMemo, useRef } from "preact/hooks";
import type { Suggestion } from "../../client";
import { type Assistant, type AssistantState, fitsDictionary } from "../../editors";
import { AllowanceLeft } from "../app/AllowanceLeft";
import { useSignedIn } from "../app/context";
import { Badge } from "../ui/Badge";
import { Button } from "../ui/Button";
import { Card } from "../ui/Card";
import { InlineDiff } from "../ui/Diff";
import { ErrorNotice } from "../ui/Notice";
import { Loading } from "../ui/states";
import { NotChecked } from "./NotChecked";

interface ListProps {
  assistant: Assistant;
  state: AssistantState;
  /** The cursor is about to go to a place in the text. */
  onShow: () => void;
}

export function SuggestionList({ assistant, state, onShow }: ListProps) {
  const { suggestions, active, errors } = state;
  const { hasModel } = useSignedIn();
  const list = useRef<HTMLUListElement>(null);

  const activeId = suggestions.find((each) => each === active)?.id;
  useEffect(() => {
    if (activeId) reveal(list.current?.querySelector('[aria-current="true"]'));
  }, [activeId]);

  // The button that was pressed goes with its suggestion, and the keyboard's focus must stay near.
  const keepFocus = useCallback(() => list.current?.focus({ preventScroll: true }), []);

  return (
    <Card title="Suggestions" badges={suggestions.length > 0 && <Badge>{suggestions.length}</Badge>}>
      <ErrorNotice error={errors.decision ?? errors.analysis} onRetry={() => assistant.refresh()} />
      <ul ref={list} class="suggestions" tabIndex={-1} aria-label="Suggestions">
        {suggestions.map((suggestion) => (
          <SuggestionRow
            key={suggestion.id}
            assistant={assistant}
            suggestion={suggestion}
            isActive={suggestion === active}
            onDecide={keepFocus}
          />
        ))}
      </ul>
      {errors.analysis ? (
        <p class="muted">Your latest text has not been checked.</p>
      ) : (
        <Outcome assistant={assistant} state={state} onShow={onShow} />
      )}
      {hasModel && <AllowanceLeft of="analyses" />}
    </Card>
  );
}

function Outcome(props: ListProps) {
  const { suggestions, analysis } = props.state;
  if (!analysis) return suggestions.length === 0 ? <Loading /> : null;
  const isClean = suggestions.length === 0 && Object.keys(analysis.skipped).length === 0;
  if (isClean) return <p class="muted">Nothing to suggest. Let it stand.</p>;
  return <NotChecked {...props} />;
}

/** Scrolls the column beside the text, and never the page, which would take the cursor out of view. */
function reveal(item: Element | null | undefined): void {
  const column = item?.closest(".beside-sheet");
  if (!item || !column) return;
  const [{ top, bottom }, frame] = [item.getBoundingClientRect(), column.getBoundingClientRect()];
  const [above, below] = [top - Math.max(frame.top, 0), bottom - Math.min(frame.bottom, innerHeight)];
  column.scrollBy({ top: Math.min(above - 8, Math.max(below + 8, 0)) });
}

interface SuggestionProps {
  assistant: Assistant;
  suggestion: Suggestion;
  onDecide: () => void;
}

/** Each keystroke moves the suggestions after it. A row shows no offset, so it is not drawn again for that. */
function SuggestionRow({ assistant, suggestion, isActive, onDecide }: SuggestionProps & { isActive: boolean }) {
  // biome-ignore lint/correctness/useExhaustiveDependencies: an id stands for the type and both wordings.
  return useMemo(
    () => (
      <li aria-current={isActive}>
        <SuggestionView assistant={assistant} suggestion={suggestion} onDecide={onDecide} />
      </li>
    ),
    [assistant, suggestion.id, suggestion.alternatives, suggestion.explanation, isActive, onDecide],
  );
}

function SuggestionView({ assistant, suggestion, onDecide }: SuggestionProps) {
  const { type, originalText, suggestedText, alternatives, explanation } = suggestion;
  const deciding = (decide: () => void) => () => {
    onDecide();
    decide();
  };

  return (
    <div class="stack tight suggestion" data-type={type}>
      <button
        type="button"
        class="stack tight"
        title="Show it in the text"
        onClick={() => assistant.select(suggestion)}
      >
        <span class="eyebrow">{type}</span>
        <InlineDiff before={originalText} after={suggestedText} />
      </button>
      {explanation && <p class="text hint">{explanation}</p>}
      {alternatives.length > 0 && (
        <div class="row alternatives">
          <span class="hint">Or</span>
          {alternatives.map((other) => (
            <Button key={other} small onClick={deciding(() => assistant.accept(suggestion, other))}>
              <span class="visually-hidden">Use </span>
              {other}
            </Button>
          ))}
        </div>
      )}
      <div class="row">
        <Button small onClick={deciding(() => assistant.accept(suggestion))}>
          Accept
        </Button>
        <Button variant="quiet" small onClick={deciding(() => assistant.dismiss(suggestion))}>
          Dismiss
        </Button>
        {fitsDictionary(suggestion) && (
          <Button
            variant="quiet"
            small
            onClick={deciding(() => assistant.dismiss(suggestion, { addToDictionary: true }))}
          >
            Add to dictionary
          </Button>
        )}
      </div>
    </div>
  );
}
