import { useCallback, useEffect } from "preact/hooks";
import type { ChatMessage, Comment, Observer, ProjectView, SessionView, Unsubscribe } from "../../client";
import { useSignedIn } from "../app/context";
import { useGrowing } from "../hooks/useGrowing";
import { useLive } from "../hooks/useLoaded";
import { isAmong, useOpenTurns } from "./useOpenTurns";

const FIRST_MESSAGES = 50;

/** Follows a session, its messages and this person's comments on them. With no `sessionId` it is empty. */
export function useConversation(project: ProjectView, sessionId: string | null) {
  const { projectId } = project;
  const { stet, uid } = useSignedIn();
  const session = useLive(
    useCallback(
      (observer: Observer<SessionView | null>) =>
        sessionId ? stet.watchSession(projectId, sessionId, observer) : only(null, observer),
      [stet, projectId, sessionId],
    ),
  );
  const messages = useGrowing(
    useCallback(
      (limit: number, observer: Observer<ChatMessage[]>) =>
        sessionId ? stet.watchMessages(projectId, { sessionId, limit }, observer) : only([], observer),
      [stet, projectId, sessionId],
    ),
    FIRST_MESSAGES,
  );
  const comments = useLive(
    useCallback(
      (observer: Observer<Comment[]>) =>
        sessionId ? stet.watchSessionComments(projectId, { sessionId, ownerId: uid }, observer) : only([], observer),
      [stet, uid, projectId, sessionId],
    ),
  );

  const turns = useOpenTurns(project);
  const here = turns.all.filter((turn) => turn.sessionId === sessionId);
  const stored = here.filter((turn) => isAmong(messages.value ?? [], turn));
  useEffect(() => stored.forEach(turns.forget));

  return { session, messages, comments, turns, open: here.filter((turn) => !stored.includes(turn)) };
}

function only<Value>(value: Value, observer: Observer<Value>): Unsubscribe {
  observer.next(value);
  return () => {};
}
