import { WandSparkles } from "lucide-preact";
import { useCallback, useState } from "preact/hooks";
import { useStet } from "../app/context";
import { useLoaded } from "../hooks/useLoaded";
import { Button } from "../ui/Button";
import { Confirm } from "../ui/Dialog";
import { optionsOf, Segments, TextField } from "../ui/fields";
import { When } from "../ui/states";

const STARTS = { comments: "From the open comments", set: "From the pending edits" };

interface ImproveButtonProps {
  projectId: string;
  /** The set on screen, if it has pending edits. */
  openSetId: string | undefined;
  isRunning: boolean;
  disabled: boolean;
  /** Takes a step once the comments have been grouped into problems, if they need that. */
  afterFinding: (step: () => void) => void;
}

export function ImproveButton({ projectId, openSetId, isRunning, disabled, afterFinding }: ImproveButtonProps) {
  const [asking, setAsking] = useState(false);
  const ask = () => setAsking(true);
  return (
    <>
      <Button
        small
        variant="quiet"
        icon={WandSparkles}
        busy={isRunning}
        disabled={disabled}
        onClick={() => isRunning || (openSetId ? ask() : afterFinding(ask))}
      >
        Improve
      </Button>
      {asking && <ImproveDialog projectId={projectId} openSetId={openSetId} onClose={() => setAsking(false)} />}
    </>
  );
}

interface ImproveDialogProps extends Pick<ImproveButtonProps, "projectId" | "openSetId"> {
  onClose: () => void;
}

/** States the budget, and starts only after showing it. */
function ImproveDialog({ projectId, openSetId, onClose }: ImproveDialogProps) {
  const stet = useStet();
  const [from, setFrom] = useState<keyof typeof STARTS>("set");
  const [budget, setBudget] = useState("");
  const setId = from === "set" ? openSetId : undefined;
  const plan = useLoaded(
    useCallback(() => stet.call("startImprovement", { projectId, setId, dryRun: true }), [stet, projectId, setId]),
  );
  const start = async () => {
    await stet.call("startImprovement", { projectId, setId, budget: budget ? Number(budget) : plan.value?.budget });
  };
  return (
    <Confirm title="Improve" verb="Start" disabled={!plan.value} onConfirm={start} onClose={onClose}>
      {openSetId && <Segments label="Start" value={from} options={optionsOf(STARTS)} onChange={setFrom} />}
      <p>
        {setId ? "The pending edits are" : "The model proposes edits, and they are"} tried on your cases and revised.
        The best attempt then gets a final check. <strong>Nothing is applied until you decide.</strong>
      </p>
      <When loaded={plan}>
        {(stated) => (
          <>
            <TextField
              label="Budget"
              name="budget"
              type="number"
              value={budget}
              placeholder={String(stated.budget)}
              onChange={setBudget}
              hint={budget ? "The most calls to the agent. Up to half go on trying edits." : stated.plan}
            />
            <p class="muted">
              A reply to a case with no expectation also takes a call to the judge. You have{" "}
              {stated.callsLeft.toLocaleString("en")} model calls left today. It goes on if you close this tab.
            </p>
          </>
        )}
      </When>
    </Confirm>
  );
}
