import type { RunView } from "../../client";
import { Link, paths } from "../app/router";
import type { Growing } from "../hooks/useGrowing";
import { Badge } from "../ui/Badge";
import { Button } from "../ui/Button";
import { Card } from "../ui/Card";
import { ago } from "../ui/wording";
import { ConclusionBadge } from "./Conclusion";
import { comparisonName } from "./runs";
import { Tally } from "./Tally";

interface RunsCardProps {
  projectId: string;
  runs: Growing<RunView>;
  shownId: string | undefined;
}

export function RunsCard({ projectId, runs, shownId }: RunsCardProps) {
  return (
    <Card title="Runs">
      <ul class="runs">
        {runs.value?.map((run) => (
          <li key={run.runId}>
            <Link to={paths.run(projectId, run.runId)} current={run.runId === shownId}>
              <strong>{comparisonName(run.baseline, run.candidate)}</strong>
              <span class="row">
                {run.status === "done" ? (
                  <ConclusionBadge run={run} />
                ) : (
                  <Badge>{run.status === "running" ? "Running" : "Stopped early"}</Badge>
                )}
                <Tally rows={run.results} />
                <span class="hint">{ago(run.createdAt)}</span>
              </span>
            </Link>
          </li>
        ))}
      </ul>
      {runs.showMore && <Button onClick={runs.showMore}>Show more</Button>}
    </Card>
  );
}
