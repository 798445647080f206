import { useCallback, useState } from "preact/hooks";
import type { LiveProject, Observer, ProjectLabels, ProjectView } from "../../client";
import { useSignedIn } from "../app/context";
import { useFresh } from "../hooks/useFresh";
import { useLive } from "../hooks/useLoaded";
import { Page } from "../ui/Page";
import { When } from "../ui/states";
import { HistoryCard } from "./HistoryCard";
import { KeysCard } from "./KeysCard";
import { LabelsCard } from "./LabelsCard";
import { type Move, MoveDialog } from "./MoveDialog";
import { RatingsCard } from "./RatingsCard";
import { RolloutCard } from "./RolloutCard";

const RATED_VERSIONS = 12;

export function ReleasesScreen({ project: { projectId, role } }: { project: ProjectView }) {
  const { stet } = useSignedIn();
  const project = useLive(
    useCallback((observer: Observer<LiveProject>) => stet.watchProject(projectId, observer), [stet, projectId]),
  );
  const labels = useLive(
    useCallback((observer: Observer<ProjectLabels>) => stet.watchLabels(projectId, observer), [stet, projectId]),
  );
  return (
    <Page
      title="Releases"
      about="Your agent runs the version that its label is on. Roll a new one out to see if it helps."
    >
      <When loaded={project}>
        {(live) => (
          <When loaded={labels}>{(found) => <Releases project={live} isOwner={role === "owner"} found={found} />}</When>
        )}
      </When>
    </Page>
  );
}

function Releases({ project, isOwner, found }: { project: LiveProject; isOwner: boolean; found: ProjectLabels }) {
  const { stet, uid: ownUid } = useSignedIn();
  const { projectId } = project;
  const { labels } = found;
  const [move, setMove] = useState<Move>();
  const stats = useFresh(
    useCallback(() => stet.call("getStats", { projectId, limit: RATED_VERSIONS }), [stet, projectId]),
    labels.flatMap(({ rollout }) => rollout?.rolloutId ?? []).join(),
  );
  const keys = useFresh(
    useCallback(
      async () => (isOwner ? (await stet.call("listKeys", { projectId })).keys : []),
      [stet, projectId, isOwner],
    ),
  );

  function nameOf(uid: string): string {
    if (uid === ownUid) return "you";
    if (uid.startsWith("key:")) {
      const key = keys.value?.find(({ keyId }) => uid === `key:${keyId}`);
      return key ? `the key ${key.name}` : "a key";
    }
    const member = project.members.find((each) => each.uid === uid);
    return member ? (member.email ?? uid) : "a former member";
  }

  const released = labels.find(({ label }) => label === "production") ?? labels[0];
  return (
    <div class="stack">
      {labels.map(
        (label) =>
          label.rollout && (
            <RolloutCard
              key={label.rollout.rolloutId}
              {...{ projectId, label, stats }}
              rollout={label.rollout}
              onMove={isOwner || !project.protectedLabels.includes(label.label) ? setMove : undefined}
            />
          ),
      )}
      <div class="columns even">
        <div class="stack">
          <LabelsCard {...{ project, isOwner, nameOf }} labels={found} onMove={setMove} />
          <RatingsCard {...{ stats, labels }} />
        </div>
        <div class="stack">
          {isOwner && <KeysCard {...{ projectId, keys }} label={released?.label ?? "latest"} />}
          <HistoryCard {...{ projectId, labels, nameOf }} />
        </div>
      </div>
      {move && (
        <MoveDialog
          {...{ projectId, labels, isOwner }}
          provenLabels={project.provenLabels}
          newest={found.currentVersion}
          suggested={move}
          onClose={() => setMove(undefined)}
        />
      )}
    </div>
  );
}
