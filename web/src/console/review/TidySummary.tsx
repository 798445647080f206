import type { RecommendationSet, TidyReport } from "../../client";
import { Card } from "../ui/Card";
import { Notice } from "../ui/Notice";
import { ago, count } from "../ui/wording";

export function TidySummary({ set, report }: { set: RecommendationSet; report: TidyReport }) {
  const calls = report.agentCalls > 0 ? ` It made ${count(report.agentCalls, "call")} to the agent.` : "";
  return (
    <Card title="Summary" about={`Tidied ${ago(set.generatedAt)}, on version ${set.baseVersion}.${calls}`}>
      <p class="text">{set.analysisSummary.overview}</p>
      {report.notes.length > 0 && (
        <ul class="bullets text">
          {report.notes.map((note) => (
            <li key={note}>{note}</li>
          ))}
        </ul>
      )}
      {report.outOfDate && <Notice tone="warning">{report.outOfDate}</Notice>}
    </Card>
  );
}
