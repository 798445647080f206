import { CircleStop } from "lucide-preact";
import type { RunView } from "../../client";
import { useStet } from "../app/context";
import { useAction } from "../hooks/useAction";
import { Button } from "../ui/Button";
import { Notice } from "../ui/Notice";
import { count } from "../ui/wording";
import { Conclusion, OutOfDate } from "./Conclusion";
import { finishedIn } from "./runs";
import { Tally } from "./Tally";

interface RunProgressProps {
  projectId: string;
  run: RunView;
}

/** What a run found, or how far it has come, with what it has cost and why it stopped. */
export function RunProgress({ projectId, run }: RunProgressProps) {
  const stet = useStet();
  const { runId, status, total, cost, replies, counts } = run;
  const cancel = useAction(() => stet.call("cancelRun", { projectId, runId }));
  const finished = finishedIn(run);
  const isRunning = status === "running";

  return (
    <>
      {status === "done" && <Conclusion run={run} />}
      {status === "done" && <OutOfDate projectId={projectId} runId={runId} />}
      {isRunning && (
        <div class="run-progress">
          <progress aria-label="Cases finished" value={finished} max={total} />
          <Button small icon={CircleStop} busy={cancel.busy} onClick={cancel.run}>
            Cancel the run
          </Button>
        </div>
      )}
      <p class="row" role="status">
        <strong>{status === "done" ? checkedIn(total, counts.error) : `${finished} of ${count(total, "case")}`}</strong>
        <Tally rows={run.results} />
      </p>
      <p class="hint">
        {count(cost.modelCalls, "model call")}, {count(cost.totalTokens, "token")}.
        {replies > 2 * total && ` ${replies.toLocaleString("en")} replies, since cases in doubt are asked again.`}
        {leftOut(run)}
        {run.runner === "external" && " The replies come from your own program."}
      </p>
      {status === "cancelled" && (
        <Notice tone="warning">
          <strong>This run stopped early.</strong> {run.stopMessage} {count(total - finished, "case")} got no verdict.
        </Notice>
      )}
      {!run.isComparison && !run.summary && <SameText />}
    </>
  );
}

export function checkedIn(total: number, errors = 0): string {
  if (errors === total) return "No case could be checked";
  return errors ? `Checked ${total - errors} of ${count(total, "case")}` : `Checked ${count(total, "case")}`;
}

export function leftOut({ casesLeftOut, skippedComments }: Pick<RunView, "casesLeftOut" | "skippedComments">): string {
  const cases = casesLeftOut ? ` ${count(casesLeftOut, "case")} did not fit in one run.` : "";
  return cases + (skippedComments ? ` Left out: ${count(skippedComments, "comment")} on no reply.` : "");
}

export function SameText() {
  return <Notice>Both prompts are the same text. This shows which cases pass, but nothing can regress.</Notice>;
}
