import { Undo2 } from "lucide-preact";
import { useCallback, useState } from "preact/hooks";
import { hasReason, type ProfileView, type ProjectView, type VersionView } from "../../client";
import { useStet } from "../app/context";
import { useFresh } from "../hooks/useFresh";
import { Button } from "../ui/Button";
import { Confirm } from "../ui/Dialog";
import { Notice } from "../ui/Notice";
import { When } from "../ui/states";
import { showToast } from "../ui/toasts";
import { NoteField } from "./NoteField";
import { ProfileDiff } from "./ProfileDiff";
import { changedNames } from "./sections";

interface VersionDetailsProps {
  project: ProjectView;
  current: ProfileView;
  version: number;
  onDone: () => void;
}

/** What a version changed, and the way back to it. */
export function VersionDetails({ project: { projectId, role }, current, version, onDone }: VersionDetailsProps) {
  const { currentVersion } = current;
  const stet = useStet();
  const [confirming, setConfirming] = useState(false);
  const [note, setNote] = useState("");
  const pair = useFresh(
    useCallback(() => {
      const kept = (version: number) => stet.call("getVersion", { projectId, version }).catch(nullIfPruned);
      return Promise.all([kept(version), version > 1 ? kept(version - 1) : null]);
    }, [stet, projectId, version]),
    currentVersion,
  );

  async function rollBack() {
    const request = { projectId, toVersion: version, expectedVersion: currentVersion, note: note.trim() || undefined };
    const done = await stet.call("rollback", request);
    showToast({ text: `Version ${version} is back, as version ${done.currentVersion}.` });
    onDone();
  }

  /** True too after a rollback whose answer was lost, which must not be made a second time. */
  const isInPlace = ({ profile }: VersionView) => changedNames(current.profile, profile).length === 0;

  const pruned = (
    <Notice tone="warning">
      <p role="status">Version {version} is no longer kept.</p>
    </Notice>
  );
  return (
    <When loaded={pair}>
      {([shown, previous]) => (
        <div class="stack">
          {shown ? <Changes shown={shown} previous={previous} current={current} /> : pruned}
          {shown && version !== currentVersion && (
            <div class="row end">
              {role === "owner" ? (
                <Button icon={Undo2} onClick={() => setConfirming(true)}>
                  Roll back to version {version}
                </Button>
              ) : (
                <p class="hint">Only the project's owner can roll back.</p>
              )}
            </div>
          )}
          {confirming && (
            <Confirm
              title={`Roll back to version ${version}?`}
              verb="Roll back"
              wide
              disabled={!shown || isInPlace(shown)}
              onConfirm={rollBack}
              onClose={() => setConfirming(false)}
            >
              {!shown ? (
                pruned
              ) : isInPlace(shown) ? (
                <p role="status">Version {currentVersion}, the latest, has this text already.</p>
              ) : (
                <>
                  <p class="muted">This makes the changes below, as version {currentVersion + 1}.</p>
                  <ProfileDiff before={current.profile} after={shown.profile} labels={["Now", "After the rollback"]} />
                  <NoteField value={note} onChange={setNote} />
                </>
              )}
            </Confirm>
          )}
        </div>
      )}
    </When>
  );
}

interface ChangesProps {
  shown: VersionView;
  previous: VersionView | null;
  current: ProfileView;
}

function Changes({ shown: { version, profile }, previous, current }: ChangesProps) {
  const label = `Version ${version}`;
  if (previous)
    return <ProfileDiff before={previous.profile} after={profile} labels={[`Version ${version - 1}`, label]} />;
  if (version === 1)
    return <ProfileDiff before={{ ...profile, sections: {} }} after={profile} labels={["Before", label]} />;
  return (
    <>
      <p class="muted">The version before it is no longer kept, so this compares it with the latest.</p>
      <ProfileDiff before={profile} after={current.profile} labels={[label, "Now"]} />
    </>
  );
}

function nullIfPruned(error: unknown): null {
  if (hasReason(error, "notFound")) return null;
  throw error;
}
