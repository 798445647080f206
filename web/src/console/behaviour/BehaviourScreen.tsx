import { useCallback, useState } from "preact/hooks";
import type { LiveProject, Observer, ProjectView } from "../../client";
import { useStet } from "../app/context";
import { useLive } from "../hooks/useLoaded";
import type { Projects } from "../projects/useProjects";
import { optionsOf, Segments } from "../ui/fields";
import { Page } from "../ui/Page";
import { When } from "../ui/states";
import { ConfigEditor } from "./ConfigEditor";
import { MessagePreview } from "./MessagePreview";
import { ProjectSettings } from "./ProjectSettings";

const TABS = { agent: "Rules and persona", project: "Project settings" };

export function BehaviourScreen({ project, projects }: { project: ProjectView; projects: Projects }) {
  const { projectId } = project;
  const stet = useStet();
  const [tab, setTab] = useState<keyof typeof TABS>("agent");
  const live = useLive(
    useCallback((observer: Observer<LiveProject>) => stet.watchProject(projectId, observer), [stet, projectId]),
  );

  function takeIfNewer(config: LiveProject["config"], revision: number) {
    live.update((old) => (revision > old.configRevision ? { ...old, config, configRevision: revision } : old));
  }

  return (
    <Page
      title="Behaviour"
      about="What the agent is told besides its profile, and the project's settings."
      actions={<Segments label="Settings" value={tab} options={optionsOf(TABS)} onChange={setTab} />}
    >
      <When loaded={live}>
        {({ config, configRevision }) =>
          tab === "agent" ? (
            <div class="columns even">
              <ConfigEditor projectId={projectId} config={config} revision={configRevision} onRead={takeIfNewer} />
              <MessagePreview projectId={projectId} configRevision={configRevision} />
            </div>
          ) : (
            <div class="columns even">
              <ProjectSettings project={project} projects={projects} />
            </div>
          )
        }
      </When>
    </Page>
  );
}
