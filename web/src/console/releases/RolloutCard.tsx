import { RefreshCw } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Label, Rollout, RolloutStats, Stats } from "../../client";
import { useStet } from "../app/context";
import type { Loaded } from "../hooks/useLoaded";
import { Badge } from "../ui/Badge";
import { Button, IconButton } from "../ui/Button";
import { Card } from "../ui/Card";
import { Confirm } from "../ui/Dialog";
import { When } from "../ui/states";
import { ago } from "../ui/wording";
import { type Move, PERCENTS } from "./MoveDialog";
import { Shares } from "./Shares";

interface RolloutCardProps {
  projectId: string;
  label: Label;
  rollout: Rollout;
  stats: Loaded<Stats>;
  /** Only those who may move the label have this. */
  onMove: ((move: Move) => void) | undefined;
}

/** Whether the version that is being rolled out has helped, and the three ways on. */
export function RolloutCard({ projectId, label: { label, version: own }, rollout, stats, onMove }: RolloutCardProps) {
  const stet = useStet();
  const [ending, setEnding] = useState(false);
  const { version, percent, startedAt } = rollout;
  const wider = PERCENTS.find((each) => each > percent);
  const counted = stats.value?.rollouts.find((each) => each.label === label && each.rollout.version === version);
  const conclusion = counted?.conclusion;
  const end = () =>
    stet.call("setLabel", { projectId, label, version: own, expectedVersion: own, expectedRolloutVersion: version });

  return (
    <Card
      title={`Did version ${version} help on ${label}?`}
      about={`The share of thumbs up since its rollout started, ${ago(startedAt)}.`}
      actions={<IconButton icon={RefreshCw} label={`Count ${label}'s ratings again`} onClick={stats.reload} />}
    >
      <When loaded={stats}>{() => counted && <Comparison counted={counted} percent={percent} />}</When>
      {onMove && (
        <div class="row">
          {wider && <Button onClick={() => onMove({ name: label, version, percent: wider })}>Widen to {wider}%</Button>}
          <Button
            variant={conclusion === "better" ? "primary" : "plain"}
            onClick={() => onMove({ name: label, version })}
          >
            Finish: give everyone version {version}
          </Button>
          <Button variant={conclusion === "worse" ? "primary" : "plain"} onClick={() => setEnding(true)}>
            End: go back to version {own}
          </Button>
        </div>
      )}
      {ending && (
        <Confirm title="End the rollout?" verb="End the rollout" onConfirm={end} onClose={() => setEnding(false)}>
          <p class="muted">
            Everyone on {label} gets version {own} again. If you roll version {version} out later, the comparison starts
            afresh.
          </p>
        </Confirm>
      )}
    </Card>
  );
}

function Comparison({ counted, percent }: { counted: RolloutStats; percent: number }) {
  const rows = [
    { ...counted.rollout, badges: <Badge tone="info">{percent}% of users</Badge> },
    { ...counted.own, badges: <Badge>{100 - percent}% of users</Badge> },
  ];
  return (
    <>
      <p>
        <strong>{sentence(counted)}</strong>
      </p>
      <Shares rows={rows} />
      <p class="hint">
        Each line is a 95% interval. Go by the sentence, which stays valid however often you look. A user gets version{" "}
        {counted.rollout.version} only if your agent reads its prompt with their id, and only their first rating counts.
      </p>
    </>
  );
}

function sentence({ conclusion, own, rollout }: RolloutStats): string {
  return conclusion === "unclear"
    ? `The ratings so far cannot tell version ${rollout.version} from version ${own.version}.`
    : `Version ${rollout.version} is rated ${conclusion} than version ${own.version}, by more than chance explains.`;
}
