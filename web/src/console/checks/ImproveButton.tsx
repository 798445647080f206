import { WandSparkles } from "lucide-preact";
import { useState } from "preact/hooks";
import { Button } from "../ui/Button";
import { Confirm } from "../ui/Dialog";
import { optionsOf, Segments } from "../ui/fields";
import type { Improving } from "./useImproving";

const STARTS = { comments: "From the open comments", set: "From the pending edits" };

interface ImproveButtonProps {
  improving: Improving;
  /** The set on screen, if it has pending edits. */
  openSetId: string | undefined;
  disabled: boolean;
  /** Takes a step once the comments have been grouped into problems, if they need that. */
  afterFinding: (step: () => void) => void;
}

export function ImproveButton({
  improving: { improver, busy },
  openSetId,
  disabled,
  afterFinding,
}: ImproveButtonProps) {
  const [asking, setAsking] = useState(false);
  const [from, setFrom] = useState<keyof typeof STARTS>("set");
  const fromSetId = from === "set" ? openSetId : undefined;

  return (
    <>
      <Button
        small
        variant="quiet"
        icon={WandSparkles}
        busy={busy}
        disabled={disabled}
        onClick={() => setAsking(!busy)}
      >
        Improve
      </Button>
      {asking && (
        <Confirm
          title="Improve"
          verb="Start"
          onConfirm={async () =>
            fromSetId ? improver.start(fromSetId) : afterFinding(() => improver.start(undefined))
          }
          onClose={() => setAsking(false)}
        >
          {openSetId && <Segments label="Start" value={from} options={optionsOf(STARTS)} onChange={setFrom} />}
          <p>
            {fromSetId ? "The pending edits are" : "The model recommends edits, and they are"} checked on your cases. If
            one regresses, or a case that asked for an edit still fails, the model revises the edits and they are
            checked again, at most twice. <strong>Nothing is applied until you decide.</strong>
          </p>
          <p class="muted">
            A set takes one or two model calls. The first check takes up to four for each case, and a later one about
            half as many. Each step counts as one of this hour's recommendation requests. Keep this tab open. You can
            stop at any time.
          </p>
        </Confirm>
      )}
    </>
  );
}
