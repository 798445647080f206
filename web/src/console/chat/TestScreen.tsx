import { Plus, Trash2 } from "lucide-preact";
import { useCallback, useEffect, useState } from "preact/hooks";
import type { Observer, ProjectView, SessionView } from "../../client";
import { useSignedIn } from "../app/context";
import { NoModel } from "../app/NoModel";
import { useDraft } from "../hooks/useDraft";
import { useGrowing } from "../hooks/useGrowing";
import { canEdit } from "../projects/useProjects";
import { Button, IconButton } from "../ui/Button";
import { Confirm } from "../ui/Dialog";
import { Select } from "../ui/fields";
import { Page } from "../ui/Page";
import { When } from "../ui/states";
import { Conversation } from "./Conversation";
import type { Trial } from "./sessions";
import { useOpenTurns } from "./useOpenTurns";

const FIRST_SESSIONS = 20;

interface TestScreenProps {
  project: ProjectView;
  /** Reads this person's projects again, since their role may have changed. */
  onAccessChanged: () => void;
  /** Starts a conversation with the agent as these edits would leave it. */
  trial: Trial | undefined;
}

export function TestScreen({ project, trial, onAccessChanged }: TestScreenProps) {
  const { projectId } = project;
  const { stet, uid } = useSignedIn();
  const sessions = useGrowing(
    useCallback(
      (limit: number, observer: Observer<SessionView[]>) =>
        stet.watchSessions(projectId, { ownerId: uid, limit }, observer),
      [stet, uid, projectId],
    ),
    FIRST_SESSIONS,
  );
  const [open, setOpen] = useDraft<{ sessionId: string | null } | null>(
    `conversation ${projectId} ${JSON.stringify(trial)}`,
    null,
  );
  const show = (sessionId: string | null) => setOpen(() => ({ sessionId }));
  const sessionId = open?.sessionId ?? null;
  const [deletingId, setDeletingId] = useState<string | null>(null);

  const turns = useOpenTurns(project);
  const withOpenTurns = turns.all.map((turn) => turn.sessionId);
  const list = (sessions.value ?? []).filter(
    (each) => each.turnCount > 0 || [sessionId, ...withOpenTurns].includes(each.sessionId),
  );

  // Chosen once, so that a conversation which starts in another tab does not take this one's place.
  useEffect(() => {
    if (!open && sessions.value) show(trial ? null : (list.find((each) => !each.setId)?.sessionId ?? null));
  });

  async function remove(sessionId: string) {
    await stet.call("deleteSession", { projectId, sessionId });
    turns.all.filter((turn) => turn.sessionId === sessionId).forEach(turns.forget);
    show(null);
  }

  const options = list.map((each) => [each.sessionId, each.title || "Untitled"] as const);
  if (!list.some((each) => each.sessionId === sessionId)) {
    options.unshift([sessionId ?? "", sessionId ? "This conversation" : "New conversation"]);
  }
  const actions = (sessionId || list.length > 0 || sessions.showMore) && (
    <div class="conversation-picker">
      <Select label="Conversation" hideLabel value={sessionId ?? ""} options={options} onChange={show} />
      {sessions.showMore && (
        <Button variant="quiet" title="Add older conversations to the menu" onClick={sessions.showMore}>
          Older
        </Button>
      )}
      <Button icon={Plus} disabled={!sessionId} onClick={() => show(null)}>
        New
      </Button>
      <IconButton
        icon={Trash2}
        label="Delete this conversation"
        disabled={!sessionId}
        onClick={() => setDeletingId(sessionId)}
      />
    </div>
  );
  const about = `Chat with the agent, and ${project.role === "guest" ? "rate" : "comment on"} its replies.`;
  const start = { trial, variables: list[0]?.variables ?? {} };
  return (
    <Page title="Test" about={about} actions={actions} width="narrow">
      <NoModel saysHow={canEdit(project)}>The agent needs one to reply. Comments still work.</NoModel>
      <When loaded={sessions}>
        {() =>
          open && (
            <Conversation
              project={project}
              sessionId={sessionId}
              start={start}
              onStarted={show}
              onAccessChanged={onAccessChanged}
            />
          )
        }
      </When>
      {deletingId && (
        <Confirm
          title="Delete this conversation?"
          verb="Delete"
          danger
          onConfirm={() => remove(deletingId)}
          onClose={() => setDeletingId(null)}
        >
          <p>Its messages go for good. Comments keep their copy of the reply that they are about.</p>
        </Confirm>
      )}
    </Page>
  );
}
