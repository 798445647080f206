import { RefreshCw } from "lucide-preact";
import type { ProfileView, ProjectView, RecommendationSet } from "../../client";
import { useStet } from "../app/context";
import { Link, paths } from "../app/router";
import { SetCheck } from "../checks/SetCheck";
import { useLatestRun } from "../checks/useRuns";
import { useAction } from "../hooks/useAction";
import { Button } from "../ui/Button";
import { Card } from "../ui/Card";
import { Notice } from "../ui/Notice";
import { When } from "../ui/states";
import { count } from "../ui/wording";
import { ApplyBar } from "./ApplyBar";
import { Decision } from "./Decision";
import { EditView } from "./EditView";
import { Outcomes } from "./Outcomes";
import { byPlace } from "./places";
import { RejectedEdits } from "./RejectedEdits";
import { Summary } from "./Summary";
import { pendingOf, undecidedOf } from "./sets";
import { TidySummary } from "./TidySummary";
import { useApply } from "./useApply";
import { useChoice } from "./useChoice";
import { type Sets, useSet } from "./useSets";

interface SetViewProps {
  project: ProjectView;
  current: ProfileView;
  setId: string;
  sets: Sets;
}

export function SetView({ project, current, setId, sets }: SetViewProps) {
  const { projectId } = project;
  const loaded = useSet(projectId, setId, current.currentVersion, sets);
  const apply = useApply(project, setId, loaded.reload);
  const { isSetAside, setAside } = useChoice(projectId);
  const run = useLatestRun(projectId, setId);
  const take = (changed: RecommendationSet) =>
    changed.setId === setId ? loaded.update(() => changed) : sets.show(changed);

  return (
    <When loaded={loaded}>
      {(set) => (
        <>
          {set.tidy ? <TidySummary set={set} report={set.tidy} /> : <Summary set={set} />}
          <Standing projectId={projectId} set={set} sets={sets} />
          <SetCheck
            projectId={projectId}
            set={set}
            version={current.currentVersion}
            isSetAside={isSetAside}
            latest={run}
          />
          {[...byPlace(set, current.profile)].map(([title, edits]) => (
            <Card key={title} title={title}>
              <ul class="lines">
                {edits.map((edit) => (
                  <li key={edit.id}>
                    <EditView projectId={projectId} current={current} set={set} edit={edit} run={run.value}>
                      {edit.status === "pending" && (
                        <Button small variant="quiet" onClick={() => setAside(edit, !isSetAside(edit))}>
                          {isSetAside(edit) ? "Kept for later: put it back" : "Keep for later"}
                        </Button>
                      )}
                      <Decision
                        projectId={projectId}
                        current={current}
                        edit={edit}
                        isClosed={set.supersededBy !== null}
                        onChanged={take}
                      />
                    </EditView>
                  </li>
                ))}
              </ul>
            </Card>
          ))}
          <Outcomes projectId={projectId} set={set} />
          <RejectedEdits rejected={set.rejected} />
          {pendingOf(set).length > 0 && (
            <ApplyBar projectId={projectId} set={set} isSetAside={isSetAside} apply={apply} />
          )}
        </>
      )}
    </When>
  );
}

/** Says when a set has been replaced or is out of date, and offers the way on. */
function Standing({ projectId, set, sets }: { projectId: string; set: RecommendationSet; sets: Sets }) {
  const { setId, supersededBy, staleIds } = set;
  const stet = useStet();
  const refresh = useAction(async () => {
    sets.show(
      await stet.call("generateRecommendations", { projectId, proposals: undecidedOf(set), supersedes: setId }),
    );
  });

  if (supersededBy) {
    const open = (
      <Button small onClick={() => sets.show({ setId: supersededBy })}>
        Open the new set
      </Button>
    );
    return <Notice action={open}>This set has been replaced. Its undecided edits are decided in the new one.</Notice>;
  }
  if (staleIds.length === 0) return null;
  if (set.tidy) {
    const again = <Link to={paths.project(projectId, "profile")}>Tidy again in Profile</Link>;
    return <Notice action={again}>What these edits take out may be needed now, so they cannot be applied.</Notice>;
  }
  const action = (
    <Button small icon={RefreshCw} busy={refresh.busy} onClick={refresh.run}>
      Refresh
    </Button>
  );
  return (
    <Notice tone="warning" action={action}>
      The text of {count(staleIds.length, "edit")} has changed since this set was made. Refreshing fits the set to the
      new text, and calls no model.
    </Notice>
  );
}
