import { CircleStop, LoaderCircle } from "lucide-preact";
import { Fragment } from "preact";
import { useState } from "preact/hooks";
import type { ImprovementView } from "../../client";
import { useStet } from "../app/context";
import { Link, paths } from "../app/router";
import { useAction } from "../hooks/useAction";
import { Button } from "../ui/Button";
import { Card } from "../ui/Card";
import { Notice } from "../ui/Notice";
import { count } from "../ui/wording";
import { useRun } from "./useRuns";

const A_DAY_MS = 24 * 60 * 60 * 1000;

interface ImproveCardProps {
  projectId: string;
  improvement: ImprovementView;
  /** The set on screen. An improvement that has ended stays beside its own set. */
  shownSetId: string | undefined;
}

/** An improvement's progress and budget, each attempt's pass rate, and what came of it. */
export function ImproveCard({ projectId, improvement, shownSetId }: ImproveCardProps) {
  const stet = useStet();
  const [isHidden, setHidden] = useState(false);
  const stop = useAction(() => stet.call("cancelImprovement", { projectId }));
  const { status, budget, tryingCalls, attempts, setId, runId, isBetter, chosenAttempt, summary, createdAt } =
    improvement;
  const isRunning = status === "running";
  const isCurrent = setId ? setId === shownSetId : Date.now() - new Date(createdAt).getTime() < A_DAY_MS;
  if (!isRunning && (isHidden || !isCurrent)) return null;

  // One button, so that it keeps the keyboard's focus when the improvement ends.
  const action = (
    <Button
      small
      icon={isRunning ? CircleStop : undefined}
      busy={stop.busy}
      onClick={isRunning ? stop.run : () => setHidden(true)}
    >
      {isRunning ? "Stop" : "Hide"}
    </Button>
  );
  const spent = `Trying took ${count(tryingCalls, "call")} to the agent, of a budget of ${budget.toLocaleString("en")}.`;
  return (
    <Card title="Improve" about={`${spent} It applies nothing.`} actions={action}>
      {isRunning && !runId && (
        <div class="run-progress">
          <progress aria-label="Budget spent" value={tryingCalls} max={budget} />
        </div>
      )}
      {attempts.length > 0 && <AttemptsChart {...improvement} />}
      <div class="stack tight" role="status">
        {isRunning ? (
          <p class="row muted">
            <LoaderCircle class="spin" /> {doing(improvement)}
          </p>
        ) : isBetter && runId ? (
          <BestAttempt projectId={projectId} runId={runId} attempt={chosenAttempt} />
        ) : (
          <Notice tone="warning">
            {summary} {runId && <Link to={paths.run(projectId, runId)}>See the final check</Link>}
          </Notice>
        )}
      </div>
    </Card>
  );
}

interface BestAttemptProps {
  projectId: string;
  runId: string;
  attempt: ImprovementView["chosenAttempt"];
}

/** An improvement keeps what its final check first found, and a person may have overruled that check's grades since. */
function BestAttempt({ projectId, runId, attempt }: BestAttemptProps) {
  const run = useRun(projectId, runId).value;
  const isOverruled = run?.status === "done" && run.conclusion !== "better";
  return (
    <Notice tone={isOverruled ? "warning" : "good"}>
      Attempt {attempt} did best, {isOverruled ? "but its final check no longer shows" : "and its final check shows"} it
      to be better. <Link to={paths.run(projectId, runId)}>See the final check</Link>
    </Notice>
  );
}

function doing({ runId, waiting, attempts, chosenAttempt, runner }: ImprovementView): string {
  const where = runner === "external" ? ", with replies from your own program" : "";
  if (runId) return `Checking attempt ${chosenAttempt}${where}`;
  if (waiting.length) return `Trying ${count(waiting.length, "more case")}${where}`;
  return attempts.length ? "The model is revising its edits" : "The model is writing edits";
}

function AttemptsChart({ attempts, chosenAttempt }: ImprovementView) {
  return (
    <figure class="rates" aria-label="Each attempt's pass rate">
      {attempts.map(({ number, overview, passed, tried, breaksPinned, isDropped }) => (
        <Fragment key={number}>
          <span title={overview}>Attempt {number}</span>
          <span class="rates-track">
            <span
              class="rates-bar"
              data-candidate={number === chosenAttempt || undefined}
              style={{ width: `${(100 * passed) / (tried || 1)}%` }}
            />
          </span>
          <span>
            <b>
              {passed} of {tried}
            </b>
            {breaksPinned ? ", breaks a pinned case" : isDropped && ", dropped early"}
          </span>
        </Fragment>
      ))}
    </figure>
  );
}
