import { History } from "lucide-preact";
import { useState } from "preact/hooks";
import type { ProfileView, ProjectView } from "../../client";
import { Button } from "../ui/Button";
import { Page } from "../ui/Page";
import { When } from "../ui/states";
import { CopyButton } from "./CopyButton";
import { ProfileEditor } from "./ProfileEditor";
import { useProfile } from "./useProfile";
import { VersionsDialog } from "./VersionsDialog";

export function ProfileScreen({ project }: { project: ProjectView }) {
  const { projectId } = project;
  const profile = useProfile(projectId);
  const [shownVersion, showVersion] = useState<number>();

  function takeIfNewer(saved: ProfileView) {
    profile.update((shown) => (saved.currentVersion > shown.currentVersion ? saved : shown));
  }

  const actions = profile.value && (
    <>
      <CopyButton projectId={projectId} current={profile.value} />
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
            <ProfileEditor projectId={projectId} current={current} onRead={takeIfNewer} onShowVersion={showVersion} />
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
