import { CircleStop } from "lucide-preact";
import type { TriageView } from "../../client";
import { useStet } from "../app/context";
import { useAction } from "../hooks/useAction";
import { Button } from "../ui/Button";
import { Notice } from "../ui/Notice";
import { count } from "../ui/wording";

/** How far the search for problems has come, or what it left undone. */
export function FindingProgress({ projectId, triage }: { projectId: string; triage: TriageView }) {
  const stet = useStet();
  const { status, done, total, cost, plannedCalls, failed, failedCount, stopMessage } = triage;
  const cancel = useAction(() => stet.call("cancelTriage", { projectId }));
  return (
    <>
      {status === "running" && (
        <div class="run-progress">
          <p role="status">Reading {count(total, "comment")}</p>
          <progress aria-label="Model calls made" value={cost.modelCalls} max={plannedCalls} />
          <Button small icon={CircleStop} busy={cancel.busy} onClick={cancel.run}>
            Stop
          </Button>
        </div>
      )}
      {status === "cancelled" && done < total && (
        <Notice tone="warning">
          <strong>Finding problems stopped early, with {count(total - done, "comment")} left.</strong> {stopMessage}
        </Notice>
      )}
      {failedCount > 0 && (
        <Notice tone="warning">
          <strong>The model could not read {count(failedCount, "comment")}.</strong> {failed[0]?.message} “Find
          problems” tries again.
        </Notice>
      )}
    </>
  );
}
