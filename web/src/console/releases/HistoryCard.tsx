import { useCallback, useState } from "preact/hooks";
import type { Label, LabelMove } from "../../client";
import { useStet } from "../app/context";
import { useFresh } from "../hooks/useFresh";
import { Badge } from "../ui/Badge";
import { Button } from "../ui/Button";
import { Card } from "../ui/Card";
import { When } from "../ui/states";
import { ago } from "../ui/wording";

const PAGE = 10;

interface HistoryCardProps {
  projectId: string;
  labels: Label[];
  nameOf: (uid: string) => string;
}

export function HistoryCard({ projectId, labels, nameOf }: HistoryCardProps) {
  const stet = useStet();
  const [wanted, setWanted] = useState(PAGE);
  const history = useFresh(
    useCallback(async () => {
      const moves: LabelMove[] = [];
      for await (const page of stet.pages("listLabelMoves", { projectId, limit: Math.min(wanted, 200) })) {
        moves.push(...page.moves);
        if (moves.length >= wanted) return { moves, hasMore: Boolean(page.nextPageToken) };
      }
      return { moves, hasMore: false };
    }, [stet, projectId, wanted]),
    labels.map(({ movedAt }) => movedAt).join(),
  );

  return (
    <Card title="History">
      <When loaded={history}>
        {({ moves }) =>
          moves.length === 0 ? (
            <p class="muted">No label has been moved.</p>
          ) : (
            <ul class="lines">
              {moves.map((move) => (
                <li key={`${move.label} ${move.movedAt}`}>
                  <p class="text">
                    <strong>{move.label}</strong> {whatHappened(move)}{" "}
                    {move.forced && <Badge tone="warning">Forced without proof</Badge>}
                  </p>
                  {move.note && (
                    <p class="text" dir="auto">
                      {move.note}
                    </p>
                  )}
                  <p class="hint" title={new Date(move.movedAt).toLocaleString()}>
                    By {nameOf(move.movedBy)}, {ago(move.movedAt)}
                  </p>
                </li>
              ))}
            </ul>
          )
        }
      </When>
      {history.value?.hasMore && <Button onClick={() => setWanted(wanted * 4)}>Show more</Button>}
    </Card>
  );
}

function whatHappened({ previousVersion: from, version: to, rollout, previousRollout: was }: LabelMove): string {
  if (rollout && rollout.version !== was?.version)
    return `began to give version ${rollout.version} to ${rollout.percent}% of users`;
  if (rollout) return `took version ${rollout.version} from ${was?.percent}% to ${rollout.percent}% of users`;
  if (was && to === from) return `ended the rollout of version ${was.version}`;
  if (was && to === was.version) return `finished the rollout of version ${to}`;
  if (from === null) return `was set on version ${to}`;
  if (to === null) return `was deleted from version ${from}`;
  return `${to < from ? "went back" : "moved"} from version ${from} to ${to}`;
}
