import { MessagesSquare } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import { type ChatMessage, hasReason, isTemporary, type ProjectView } from "../../client";
import { useStet } from "../app/context";
import { useAction } from "../hooks/useAction";
import { useDraft } from "../hooks/useDraft";
import { Button } from "../ui/Button";
import { fieldOf } from "../ui/explain";
import { Notice } from "../ui/Notice";
import { Empty, When } from "../ui/states";
import { CommentBox } from "./CommentBox";
import { Composer } from "./Composer";
import { startSession, type Trial, titleFrom } from "./sessions";
import { TrialNotice } from "./TrialNotice";
import { OpenTurnView, Turn } from "./Turn";
import { useConversation } from "./useConversation";
import type { OpenTurn } from "./useOpenTurns";
import { useVariables, Variables } from "./Variables";

interface ConversationProps {
  project: ProjectView;
  /** Null until the first message makes a session. */
  sessionId: string | null;
  /** What that session starts with. */
  start: { trial: Trial | undefined; variables: Record<string, string> };
  onStarted: (sessionId: string) => void;
  onAccessChanged: () => void;
}

export function Conversation({ project, sessionId, start, onStarted, onAccessChanged }: ConversationProps) {
  const { projectId } = project;
  const stet = useStet();
  const { session, messages, comments, turns, open } = useConversation(project, sessionId);
  const [text, setText] = useDraft(`message ${projectId}`, "");
  const variables = useVariables(projectId, sessionId, session.value?.variables ?? start.variables);
  const { setId, recommendationIds } = (sessionId ? session.value : start.trial) ?? {};

  const stored = [...(messages.value ?? []), ...open.flatMap((turn) => turn.stored ?? [])];
  const unstored = open.filter((turn) => !turn.stored && !turn.isWithdrawn);
  const underWay = unstored.find((turn) => turns.replyTo(turn) !== undefined);
  // A turn that failed stays where it was sent.
  const placeOf = (each: ChatMessage | OpenTurn) =>
    "requestId" in each ? (each === underWay ? Number.MAX_SAFE_INTEGER : each.after + 0.5) : each.turn;
  const inOrder = [...stored, ...unstored].sort((one, other) => placeOf(one) - placeOf(other));
  useFollowedEnd(underWay?.requestId ?? stored.at(-1)?.messageId, underWay && turns.replyTo(underWay));

  /** The session, with the variables as they are on screen. */
  async function readySession(firstMessage: string): Promise<string> {
    const request = { projectId, variables: variables.values };
    if (sessionId) {
      if (variables.isChanged) await stet.call("updateSession", { ...request, sessionId });
      return sessionId;
    }
    const created = await startSession(stet, { ...request, ...start.trial, title: titleFrom(firstMessage) });
    onStarted(created.sessionId);
    return created.sessionId;
  }

  /** No listener tells a tester that the agent's variables have changed, or their own role. */
  async function catchUp() {
    try {
      const latest = await stet.call("getProject", { projectId });
      if (latest.role !== project.role) onAccessChanged();
      variables.requireKnown(latest.variables);
    } catch (error) {
      if (hasReason(error, "notFound")) onAccessChanged();
      if (!isTemporary(error)) throw error;
    }
  }

  /** Whether `said` is the text of a withdrawn turn that got its reply after all. */
  async function isAnswered(said: string): Promise<boolean> {
    for (const turn of open.filter(({ isWithdrawn }) => isWithdrawn)) {
      const isSame = turn.text === said;
      try {
        if (!(await turns.withdraw(turn)) && isSame) return true;
      } catch (error) {
        if (!isSame) throw error; // The same text is sent under the same id, so it cannot be stored twice.
      }
    }
    return false;
  }

  const takeFromComposer = (said: string) =>
    setText((latest) => (latest.startsWith(said) ? latest.slice(said.length) : latest));

  // The text leaves the composer only once an open turn holds it.
  const send = useAction(async (again?: OpenTurn) => {
    const said = again?.text ?? text;
    await catchUp();
    if (await isAnswered(said)) return takeFromComposer(said);
    const turn = { sessionId: await readySession(said), text: said, after: stored.at(-1)?.turn ?? 0 };
    variables.settle();
    void turns.send(turn);
    if (!again) takeFromComposer(said);
  }, "inline");
  const refusedValue = fieldOf(send.error)?.startsWith("variables") ? send.error : undefined;

  async function edit(turn: OpenTurn) {
    setText((typed) => (typed ? `${turn.text}\n${typed}` : turn.text));
    const isDropped = await turns.withdraw(turn).catch(() => true); // Sending asks again.
    if (!isDropped) setText((latest) => (latest === turn.text ? "" : latest));
  }

  if (hasReason(session.error, "notFound", "permissionDenied")) return <Notice>This conversation was deleted.</Notice>;
  return (
    <>
      {setId && <TrialNotice projectId={projectId} trial={{ setId, recommendationIds }} />}
      <Variables variables={variables} isNew={!sessionId} error={refusedValue} />
      <div class="conversation">
        {messages.showMore && (
          <Button variant="quiet" onClick={messages.showMore}>
            Show earlier messages
          </Button>
        )}
        {!open.some((turn) => !turn.isWithdrawn) && (
          <When loaded={messages}>{({ length }) => !length && <Welcome project={project} />}</When>
        )}
        <div class="turns" role="log" aria-label="Messages" aria-busy={Boolean(underWay)}>
          {inOrder.map((each) =>
            "requestId" in each ? (
              <OpenTurnView
                key={each.requestId}
                turn={each}
                reply={turns.replyTo(each)}
                canRetry={!underWay}
                isLast={each === inOrder.at(-1)}
                onRetry={() => send.run(each)}
                onEdit={() => edit(each)}
              />
            ) : (
              sessionId && (
                <Turn
                  key={each.messageId}
                  project={project}
                  sessionId={sessionId}
                  message={each}
                  comments={comments.value ?? []}
                />
              )
            ),
          )}
        </div>
      </div>
      <Composer
        text={text}
        onChange={(typed) => setText(() => typed)}
        send={refusedValue ? { ...send, error: undefined } : send}
        onStop={underWay && (() => turns.stop(underWay))}
      />
    </>
  );
}

function Welcome({ project: { projectId, role } }: { project: ProjectView }) {
  if (role === "guest") return <Empty icon={MessagesSquare} title="Ask the agent something" />;
  const comment = (
    <div class="stack welcome">
      <CommentBox projectId={projectId} label="Leave a general comment" />
    </div>
  );
  return (
    <Empty icon={MessagesSquare} title="Ask what a real user would" action={comment}>
      When a reply is wrong, say so in a comment. Comments are what improve the agent.
    </Empty>
  );
}

/** Scrolls to each new turn, and follows its reply unless the reader has scrolled away. */
function useFollowedEnd(lastTurnId: string | undefined, reply: string | undefined) {
  useLayoutEffect(() => {
    if (lastTurnId) scrollTo(0, document.body.scrollHeight);
  }, [lastTurnId]);
  useLayoutEffect(() => {
    const isNearEnd = scrollY + 1.25 * innerHeight > document.body.scrollHeight;
    if (reply && isNearEnd) scrollTo(0, document.body.scrollHeight);
  }, [reply]);
}
