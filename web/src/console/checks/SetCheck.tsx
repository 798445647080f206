import type { Recommendation, RecommendationSet, RunView } from "../../client";
import { Link, paths } from "../app/router";
import type { Loaded } from "../hooks/useLoaded";
import { pendingOf } from "../review/sets";
import { Card } from "../ui/Card";
import { ErrorNotice, Notice } from "../ui/Notice";
import { ago, count } from "../ui/wording";
import { Cases } from "./Cases";
import { RunProgress } from "./RunProgress";
import { changeSince, promptName } from "./runs";

interface SetCheckProps {
  projectId: string;
  set: RecommendationSet;
  /** The profile's, now. */
  version: number;
  isSetAside: (edit: Recommendation) => boolean;
  latest: Loaded<RunView | null>;
}

/** A set's latest run. A run has all the edits at once, so what regressed is laid to the set, and to no one edit. */
export function SetCheck({
  projectId,
  set,
  version,
  isSetAside,
  latest: { value: run, error, reload },
}: SetCheckProps) {
  if (!run) return <ErrorNotice error={error} onRetry={reload} />;
  const pendingIds = pendingOf(set).map(({ id }) => id);
  const change = changeSince(run, pendingIds, version);
  const aside = pendingOf(set).filter(isSetAside).length;
  const regressed = run.counts.regressed ?? 0;
  const baseline = promptName(run.baseline).replace("V", "v");

  return (
    <Card
      title="Latest check"
      about={`${count(run.editIds.length, "edit")} against ${baseline}, ${ago(run.createdAt)}.`}
      actions={<Link to={paths.run(projectId, run.runId)}>See every case</Link>}
    >
      {change && <Notice tone="warning">{change} Its verdicts may no longer hold, so check again.</Notice>}
      {!change && aside > 0 && (
        <Notice>
          This run includes {count(aside, "edit")} that you have kept for later, so it does not prove the rest alone.
        </Notice>
      )}
      <RunProgress projectId={projectId} run={run} />
      {regressed > 0 && (
        <>
          <Notice tone={run.blocked === false ? "warning" : "bad"}>
            {count(regressed, "case")} passed before, and {regressed === 1 ? "fails" : "fail"} with these edits.
          </Notice>
          <Cases key={run.runId} projectId={projectId} run={run} verdict="regressed" />
        </>
      )}
    </Card>
  );
}
