import { CircleStop, LoaderCircle } from "lucide-preact";
import { useStet } from "../app/context";
import { Link, paths } from "../app/router";
import { useAction } from "../hooks/useAction";
import { Button } from "../ui/Button";
import { Card } from "../ui/Card";
import { ErrorNotice, Notice } from "../ui/Notice";
import { count } from "../ui/wording";
import type { Improvement, Improver } from "./Improver";
import { betterRound, conclusion, nextStep, type Round } from "./rounds";
import { finishedIn } from "./runs";
import { Tally } from "./Tally";
import type { Improving } from "./useImproving";

const DOING = {
  recommend: "Recommending edits",
  check: "Starting a check",
  wait: "Waiting for the verdicts",
  revise: "Revising the edits, with the failed cases in view",
};
const ORDINALS = ["first", "second"];

/** The steps of an improvement, and what came of it. */
export function ImproveCard({ projectId, improving }: { projectId: string; improving: Improving }) {
  const { improver, improvement, busy, error } = improving;
  const stop = useAction(() => improver.stop());
  if (!improvement) return null;
  const { rounds, ending } = improvement;
  const step = ending ? undefined : nextStep(rounds);
  const calls = rounds.reduce((sum, { run }) => sum + (run?.cost.modelCalls ?? 0), 0);
  const sets = rounds.filter(({ isNew }) => isNew).length;
  const spent = `${count(calls, "model call")} for checks${sets ? `, and one or two for ${sets > 1 ? "each" : "the"} new set` : ""}.`;

  // One button, so that it keeps the keyboard's focus when the improvement ends.
  const canStop = busy || step === "wait" || (step && rounds.length > 0);
  const action = (
    <Button
      small
      icon={canStop ? CircleStop : undefined}
      busy={stop.busy || (busy && !step)}
      onClick={canStop ? stop.run : () => improver.saved.set(null)}
    >
      {canStop ? "Stop" : "Hide"}
    </Button>
  );
  const proceed = (
    <Button small onClick={() => improver.proceed()}>
      Continue
    </Button>
  );
  return (
    <Card title="Improve" about={`${spent} It applies nothing.`} actions={action}>
      {rounds.length > 0 && (
        <ol class="steps">
          {rounds.map((round, index) => (
            <Steps key={round.setId} projectId={projectId} round={round} isRevision={index > 0} />
          ))}
        </ol>
      )}
      <div class="stack tight" role="status">
        {busy && (
          <p class="row muted">
            <LoaderCircle class="spin" /> {step ? DOING[step] : "Stopping after this step, which is already paid for"}
          </p>
        )}
        {!busy && !step && <Outcome projectId={projectId} improver={improver} {...improvement} />}
      </div>
      <ErrorNotice error={error} onRetry={step && (() => improver.proceed())} />
      {!busy && step && !error && <Notice action={proceed}>This was paused when the page was reloaded.</Notice>}
    </Card>
  );
}

function Steps({ projectId, round, isRevision }: { projectId: string; round: Round; isRevision: boolean }) {
  const { setId, edits, isNew, run } = round;
  return (
    <>
      <li>
        {isRevision ? "Revised to" : isNew ? "Recommended" : "Started from"}{" "}
        <Link to={paths.set(projectId, setId)}>{count(edits, "pending edit")}</Link>
      </li>
      {run && (
        <li>
          <span class="row">
            <span>
              Checked{" "}
              <Link to={paths.run(projectId, run.runId)}>
                {run.status !== "done" && `${finishedIn(run)} of `}
                {count(run.total, "case")}
              </Link>{" "}
              with {count(run.cost.modelCalls, "call")}
            </span>
            <Tally rows={run.results} />
          </span>
        </li>
      )}
    </>
  );
}

function Outcome({ projectId, improver, rounds, ending }: Improvement & { projectId: string; improver: Improver }) {
  const stet = useStet();
  const { isGood, text } = conclusion(rounds, ending);
  const better = betterRound(rounds);
  const last = rounds.at(-1);

  const bringBack = useAction(async ({ setId, run }: Round) => {
    const { recommendations } = await stet.call("getRecommendationSet", { projectId, setId });
    const proposals = recommendations.filter(({ id }) => run?.editIds.includes(id));
    const copy = await stet.call("generateRecommendations", { projectId, proposals, supersedes: last?.setId });
    improver.onSet(copy);
    improver.saved.set(null);
    // The copy has no run of its own. While the replies are kept, one costs nothing and brings the verdicts back too.
    const check = { projectId, setId: copy.setId };
    const { plannedCalls } = await stet.call("startRun", { ...check, dryRun: true });
    if (plannedCalls === 0) await stet.call("startRun", check);
  });

  const ordinal = better && ORDINALS[rounds.indexOf(better)];
  const back = better && (
    <Button small busy={bringBack.busy} onClick={() => bringBack.run(better)}>
      Bring back the {ordinal} set
    </Button>
  );
  return (
    <Notice tone={isGood ? "good" : "warning"} action={back}>
      {text} {better && last?.run && <strong>It did worse than the {ordinal} set.</strong>}
    </Notice>
  );
}
