import { useState } from "preact/hooks";
import type { Problem } from "../../client";
import type { Loaded } from "../hooks/useLoaded";
import { Button } from "../ui/Button";
import { Card } from "../ui/Card";
import { optionsOf, Segments } from "../ui/fields";
import { ErrorNotice } from "../ui/Notice";
import { FindingProgress } from "./FindingProgress";
import { ProblemRow } from "./ProblemRow";
import { useTriage } from "./useProblems";

const TABS = { open: "Open", addressed: "Addressed", closed: "Closed" };
const FIRST_SHOWN = 5;

interface ProblemsCardProps {
  projectId: string;
  problems: Loaded<Problem[]>;
  currentVersion: number;
}

/** Nothing at all, for a project whose comments have never needed sorting. */
export function ProblemsCard({ projectId, problems, currentVersion }: ProblemsCardProps) {
  const triage = useTriage(projectId).value;
  const [tab, setTab] = useState<keyof typeof TABS>("open");
  const [showsAll, setShowsAll] = useState(false);
  const all = problems.value ?? [];
  const hasNews = triage && (triage.status !== "done" || triage.failedCount > 0);
  if (all.length === 0 && !hasNews) return <ErrorNotice error={problems.error} onRetry={problems.reload} />;

  const listed = all.filter(({ status }) => (status === "recurred" ? "open" : status) === tab);
  const tabs = <Segments label="Problems' status" value={tab} options={optionsOf(TABS)} onChange={setTab} />;
  return (
    <Card title="Problems" about="Edits are recommended for the largest open ones." actions={all.length > 0 && tabs}>
      {triage && <FindingProgress projectId={projectId} triage={triage} />}
      {all.length > 0 && listed.length === 0 && <p class="muted">No {tab} problems.</p>}
      {listed.length > 0 && (
        <ol class="lines">
          {listed.slice(0, showsAll ? undefined : FIRST_SHOWN).map((problem) => (
            <li key={problem.problemId}>
              <ProblemRow projectId={projectId} problem={problem} all={all} currentVersion={currentVersion} />
            </li>
          ))}
        </ol>
      )}
      {!showsAll && listed.length > FIRST_SHOWN && (
        <Button onClick={() => setShowsAll(true)}>Show all {listed.length}</Button>
      )}
    </Card>
  );
}
