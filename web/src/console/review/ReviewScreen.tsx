import { Inbox, PencilLine, Sparkles } from "lucide-preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { ProjectView } from "../../client";
import { AllowanceLeft } from "../app/AllowanceLeft";
import { useSignedIn } from "../app/context";
import { NoModel } from "../app/NoModel";
import { navigate, paths } from "../app/router";
import { ImproveButton } from "../checks/ImproveButton";
import { ImproveCard } from "../checks/ImproveCard";
import { useImprovement } from "../checks/useImprovement";
import { ProblemsCard } from "../problems/ProblemsCard";
import { useFinding } from "../problems/useFinding";
import { useProblems } from "../problems/useProblems";
import { useProfile } from "../profile/useProfile";
import { Button } from "../ui/Button";
import { ErrorNotice } from "../ui/Notice";
import { Page } from "../ui/Page";
import { Empty, When } from "../ui/states";
import { CommentsPanel } from "./CommentsPanel";
import { ProposeDialog } from "./ProposeDialog";
import { SetPicker } from "./SetPicker";
import { SetView } from "./SetView";
import { pendingOf } from "./sets";
import { useRecommending } from "./useRecommending";
import { useSets } from "./useSets";

interface ReviewScreenProps {
  project: ProjectView;
  /** The set that a link asks for. */
  linkedSetId: string | undefined;
}

export function ReviewScreen({ project, linkedSetId }: ReviewScreenProps) {
  const { projectId } = project;
  const { hasModel } = useSignedIn();
  const profile = useProfile(projectId);
  const sets = useSets(projectId);
  const recommend = useRecommending(projectId, sets.show);
  const improvement = useImprovement(projectId, sets.show).value;
  const isImproving = improvement?.status === "running";
  const problems = useProblems(projectId);
  const finding = useFinding(projectId);
  const [proposing, setProposing] = useState(false);
  const { shownId } = sets;

  useLayoutEffect(() => {
    if (!linkedSetId) return;
    sets.show({ setId: linkedSetId });
    navigate(paths.project(projectId, "review"), "replaceState");
  });

  const hasPending = sets.listed.value?.some((set) => set.setId === shownId && pendingOf(set).length > 0);
  const hint = hasModel && <AllowanceLeft of="recommendations" />;
  const actions = sets.listed.value && (
    <Button
      variant={hasPending ? "plain" : "primary"}
      icon={Sparkles}
      busy={recommend.busy || finding.busy}
      disabled={!hasModel || isImproving}
      onClick={() => finding.run(recommend.run)}
    >
      Recommend edits
    </Button>
  );
  const otherWays = sets.listed.value && (
    <div class="row">
      <span class="hint">Other ways to get edits:</span>
      <Button small variant="quiet" icon={PencilLine} onClick={() => setProposing(true)}>
        Propose an edit
      </Button>
      <ImproveButton
        projectId={projectId}
        isRunning={isImproving}
        openSetId={hasPending ? shownId : undefined}
        disabled={!hasModel || recommend.busy}
        afterFinding={finding.run}
      />
    </div>
  );
  return (
    <Page
      title="Review"
      about="Testers' comments become small edits. You decide which stand."
      actions={actions}
      hint={hint}
    >
      <div class="columns">
        <div class="stack">
          <NoModel>You can still propose edits by hand, apply them and undo them.</NoModel>
          <ErrorNotice error={finding.error ?? recommend.error} />
          <ProblemsCard projectId={projectId} problems={problems} currentVersion={profile.value?.currentVersion ?? 1} />
          {improvement && (
            <ImproveCard
              key={improvement.improvementId}
              projectId={projectId}
              improvement={improvement}
              shownSetId={shownId}
            />
          )}
          <When loaded={sets.listed}>
            {() =>
              shownId ? (
                <>
                  <SetPicker sets={sets} />
                  <When loaded={profile}>
                    {(current) => (
                      <SetView key={shownId} project={project} current={current} setId={shownId} sets={sets} />
                    )}
                  </When>
                </>
              ) : (
                <Empty icon={Inbox} title="No edits yet">
                  {problems.value?.length
                    ? "Have the model recommend edits for the largest problems."
                    : "Comment on the agent's replies in Test, or import a log. Then have the model recommend edits."}
                </Empty>
              )
            }
          </When>
          {otherWays}
        </div>
        <CommentsPanel projectId={projectId} onFindProblems={hasModel ? () => finding.run() : undefined} />
      </div>
      {finding.dialog}
      {proposing && profile.value && (
        <ProposeDialog
          project={project}
          profile={profile.value.profile}
          onProposed={sets.show}
          onClose={() => setProposing(false)}
        />
      )}
    </Page>
  );
}
