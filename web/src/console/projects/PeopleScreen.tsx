import { useCallback } from "preact/hooks";
import type { LiveProject, Observer, ProjectView } from "../../client";
import { useStet } from "../app/context";
import { useLive } from "../hooks/useLoaded";
import { Page } from "../ui/Page";
import { When } from "../ui/states";
import { AppAccess } from "./AppAccess";
import { Members } from "./Members";

export function PeopleScreen({ project }: { project: ProjectView }) {
  const { projectId } = project;
  const stet = useStet();
  const live = useLive(
    useCallback((observer: Observer<LiveProject>) => stet.watchProject(projectId, observer), [stet, projectId]),
  );
  return (
    <Page title="People" about="Invite people to test the agent, or to work on it with you." width="narrow">
      <When loaded={live}>
        {({ members, appAccess }) => (
          <>
            <Members project={project} members={members} />
            <AppAccess project={project} scopes={appAccess} />
          </>
        )}
      </When>
    </Page>
  );
}
