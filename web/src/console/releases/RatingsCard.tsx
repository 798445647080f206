import { RefreshCw } from "lucide-preact";
import type { Label, Stats } from "../../client";
import type { Loaded } from "../hooks/useLoaded";
import { Badge } from "../ui/Badge";
import { IconButton } from "../ui/Button";
import { Card } from "../ui/Card";
import { When } from "../ui/states";
import { count } from "../ui/wording";
import { compare } from "./intervals";
import { Shares } from "./Shares";

type Row = Stats["versions"][number];

export function RatingsCard({ stats, labels }: { stats: Loaded<Stats>; labels: Label[] }) {
  return (
    <Card
      title="Ratings by version"
      about="The share of thumbs up."
      actions={<IconButton icon={RefreshCw} label="Count again" onClick={stats.reload} />}
    >
      <When loaded={stats}>{(found) => <Chart stats={found} labels={labels} />}</When>
    </Card>
  );
}

function Chart({ stats: { versions, unknownVersion, nextPageToken }, labels }: { stats: Stats; labels: Label[] }) {
  const rated = versions.filter(({ up, down }) => up + down > 0);
  const [newest, earlier] = rated;
  const unplaced = unknownVersion.up + unknownVersion.down;
  const hasFairerVerdict = labels.some(({ rollout }) => rollout);
  const badgesOf = (row: Row) =>
    labels
      .filter(({ version }) => version === row.version)
      .map(({ label }) => (
        <Badge key={label} tone="info">
          {label}
        </Badge>
      ));
  return (
    <>
      {!newest && <p class="muted">No version has been rated. Thumbs come from Test, and from your own agent.</p>}
      {newest && <Shares rows={rated.map((row) => ({ ...row, badges: badgesOf(row) }))} />}
      {newest && earlier && !hasFairerVerdict && <p>{verdict(newest, earlier)}</p>}
      {newest && (
        <p class="hint">
          The true share is likely to be somewhere on the line, a 95% interval. That allows for chance, but not for who
          chose to vote, or when. A rollout compares two versions fairly.
          {nextPageToken && " Older versions are left out."}
        </p>
      )}
      {unplaced > 0 && <p class="hint">{count(unplaced, "vote")} came with no version.</p>}
    </>
  );
}

function verdict(newest: Row, earlier: Row): string {
  const outcome = compare(newest, earlier);
  return outcome === "unclear"
    ? `These votes cannot tell version ${newest.version} from version ${earlier.version}. Any difference may be chance.`
    : `Version ${newest.version} is rated ${outcome} than version ${earlier.version}, by more than chance is likely to explain.`;
}
