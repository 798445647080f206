import { History, Plus } from "lucide-preact";
import { useState } from "preact/hooks";
import type { ProfileView, ProjectView } from "../../client";
import { Button } from "../ui/Button";
import { Page } from "../ui/Page";
import { When } from "../ui/states";
import { CopyButton } from "./CopyButton";
import { ProfileEditor } from "./ProfileEditor";
import { AddTextDialog, RemoveTextDialog } from "./TextDialogs";
import { useProfile } from "./useProfile";
import { VersionsDialog } from "./VersionsDialog";

export function ProfileScreen({ project }: { project: ProjectView }) {
  const { projectId } = project;
  const profile = useProfile(projectId);
  const [shownVersion, showVersion] = useState<number>();
  const [isAdding, setAdding] = useState(false);
  const [removing, setRemoving] = useState<string>();

  function takeIfNewer(saved: ProfileView) {
    profile.update((shown) => (saved.currentVersion > shown.currentVersion ? saved : shown));
  }

  const actions = profile.value && (
    <>
      <CopyButton projectId={projectId} current={profile.value} />
      {profile.value.profile.layout === "verbatim" && (
        <Button variant="quiet" icon={Plus} onClick={() => setAdding(true)}>
          Add a text
        </Button>
      )}
      <Button icon={History} onClick={() => showVersion(profile.value?.currentVersion)}>
        Version {profile.value.currentVersion}
      </Button>
    </>
  );
  return (
    <Page title="Profile" about="The agent's instructions. Every save is a version." actions={actions}>
      <When loaded={profile}>
        {(current) => (
          <>
            <ProfileEditor
              projectId={projectId}
              current={current}
              onRead={takeIfNewer}
              onShowVersion={showVersion}
              onRemove={setRemoving}
            />
            {isAdding && (
              <AddTextDialog
                projectId={projectId}
                current={current}
                onSaved={takeIfNewer}
                onClose={() => setAdding(false)}
              />
            )}
            {removing && (
              <RemoveTextDialog
                projectId={projectId}
                current={current}
                name={removing}
                onSaved={takeIfNewer}
                onClose={() => setRemoving(undefined)}
              />
            )}
            {shownVersion !== undefined && (
              <VersionsDialog
                project={project}
                current={current}
                first={shownVersion}
                onClose={() => showVersion(undefined)}
              />
            )}
          </>
        )}
      </When>
    </Page>
  );
}
