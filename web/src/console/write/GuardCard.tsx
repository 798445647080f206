import type { Analysis, ModifiedArea } from "../../client";
import type { Assistant, AssistantState } from "../../editors";
import { useAction } from "../hooks/useAction";
import { Button } from "../ui/Button";
import { Card } from "../ui/Card";
import { Fold } from "../ui/Fold";
import { count, labelFor } from "../ui/wording";
import { Dismissals } from "./Dismissals";
import { Limits } from "./Limits";

/** Each follows "2 suggestions that". */
const NOT_SHOWN = {
  invalidEdit: "made no sense",
  quoteNotFound: "did not match your text",
  quoteAmbiguous: "could have meant more than one place",
  noChange: "would have changed nothing",
  protected: "would have changed code, a link or a tag",
  dictionary: "would have changed a word in your dictionary",
  obscene: "would have added an offensive word",
  typeOff: "you have switched off in Settings",
  dismissed: "you had already turned down",
  iterationLimit: "would have rewritten text that you have finished with",
  reversal: "would have taken back a change that you accepted",
  cooldown: "would have rewritten text that you changed a moment ago",
  lowConfidence: "it was not sure about",
  overlap: "covered the same words as a better one",
  analysisLimit: "can wait until you have been through these",
};

export function GuardCard({ assistant, state }: { assistant: Assistant; state: AssistantState }) {
  const { analysis, areas } = state;
  return (
    <Card title="Your decisions" about="When you accept a rewrite, Stet shades it and does not suggest another there.">
      {analysis && <NotShown analysis={analysis} />}
      {areas.length > 0 && (
        <ul class="stack tight" aria-label="Rewrites that you accepted">
          {areas.map((area) => (
            <SettledArea key={area.id} assistant={assistant} area={area} />
          ))}
        </ul>
      )}
      <div>
        <Fold summary="Dismissed">
          <Dismissals assistant={assistant} state={state} />
        </Fold>
        <Fold summary="When Stet suggests a rewrite">
          <Limits />
        </Fold>
        <Fold summary="Keyboard shortcuts">
          <p class="hint">
            <code>F8</code> goes to the next suggestion, and <code>Tab</code> into its card. <code>Ctrl+Enter</code>{" "}
            accepts the one at the cursor, and <code>Ctrl+Shift+Enter</code> dismisses it. On a Mac, use <code>⌘</code>{" "}
            for <code>Ctrl</code>.
          </p>
        </Fold>
      </div>
    </Card>
  );
}

function NotShown({ analysis: { filtered, filteredCount } }: { analysis: Analysis }) {
  if (filteredCount === 0) return null;
  return (
    <div>
      <p>Stet did not show you:</p>
      <ul class="bullets muted">
        {Object.entries(filtered).map(([reason, amount]) => (
          <li key={reason}>
            {count(amount, "suggestion")} that {labelFor(NOT_SHOWN, reason)}
          </li>
        ))}
      </ul>
    </div>
  );
}

function SettledArea({ assistant, area }: { assistant: Assistant; area: ModifiedArea }) {
  const release = useAction(() => assistant.release(area));
  return (
    <li class="passage settled">
      <button type="button" title="Show it in the text" onClick={() => assistant.select(area)}>
        {assistant.state.text.slice(area.start, area.end)}
      </button>
      <Button small title="Let Stet suggest rewrites of this text again" busy={release.busy} onClick={release.run}>
        Reopen
      </Button>
    </li>
  );
}
