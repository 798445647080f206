import { type ChatMessage, hasReason, type ProjectView, StetError } from "../../client";
import { useSignedIn } from "../app/context";
import { Store, useStore } from "../hooks/store";
import { draftStore } from "../hooks/useDraft";
import { canEdit } from "../projects/useProjects";
import { explain } from "../ui/explain";
import { showToast } from "../ui/toasts";

/** A turn that is on its way, or has failed. The server stores nothing of it until it is whole. */
export interface OpenTurn {
  sessionId: string;
  text: string;
  requestId: string;
  /** The number of the last turn that was stored when this one was sent. */
  after: number;
  /** Stands in for the message until the listener brings it. */
  stored?: ChatMessage;
  problem?: string;
  /** The server will never take this `requestId` again. */
  isStopped?: boolean;
  /** Its text has gone back to the composer. It is kept, unseen, until the server has agreed to drop it. */
  isWithdrawn?: boolean;
}

export interface OpenTurns {
  all: OpenTurn[];
  /** The reply so far, or undefined for a turn that is not under way. */
  replyTo: (turn: OpenTurn) => string | undefined;
  send: (turn: Pick<OpenTurn, "sessionId" | "text" | "after">) => Promise<void>;
  stop: (turn: OpenTurn) => Promise<void>;
  /** False if it is too late, and the turn has been stored. */
  withdraw: (turn: OpenTurn) => Promise<boolean>;
  forget: (turn: OpenTurn) => void;
}

const STOPPED = { problem: "You stopped this reply.", isStopped: true };
const FINISHED = { text: "The reply had already finished, so it stays." };
const MAYBE_STOPPED = { problem: "The stop did not reach Stet, so the reply may still arrive." };

/** By `requestId`. They live outside any screen, so a reply goes on while its reader is on another one. */
const streams = new Store<Record<string, { reply: string; connection: AbortController } | undefined>>({});

/** This tab's open turns in a project. They are drafts, so their text outlasts a failure and a reload. */
export function useOpenTurns(project: ProjectView): OpenTurns {
  const { projectId } = project;
  const { stet, uid } = useSignedIn();
  const drafts = draftStore<OpenTurn[]>(uid, `open turns ${projectId}`, []);
  const all = useStore(drafts);
  const setAll = (change: (turns: OpenTurn[]) => OpenTurn[]) => drafts.set(change(drafts.state));
  const underWay = useStore(streams);

  const forget = ({ requestId }: OpenTurn) => setAll((turns) => turns.filter((turn) => turn.requestId !== requestId));
  const mark = ({ requestId }: OpenTurn, outcome: Partial<OpenTurn>) =>
    setAll((turns) => turns.map((turn) => (turn.requestId === requestId ? { ...turn, ...outcome } : turn)));

  const send: OpenTurns["send"] = async ({ sessionId, text, after }) => {
    // A failed turn that is sent again keeps its id, so one that did get stored is not paid for twice.
    const failed = drafts.state.find((turn) => turn.sessionId === sessionId && turn.text === text && !turn.stored);
    const requestId = failed && !failed.isStopped ? failed.requestId : crypto.randomUUID();
    const turn = { sessionId, text, after, requestId };
    if (failed) forget(failed);
    setAll((turns) => [...turns, turn]);

    const connection = new AbortController();
    const { signal } = connection;
    let reply = "";
    function onDelta(delta: string) {
      reply += delta;
      if (!signal.aborted) streams.set({ ...streams.state, [requestId]: { reply, connection } });
    }
    onDelta("");
    try {
      mark(turn, { stored: await stet.sendMessage({ projectId, sessionId, text, requestId }, { onDelta, signal }) });
    } catch (error) {
      if (!signal.aborted)
        mark(turn, hasReason(error, "stopped") ? STOPPED : { problem: problemFor(project, error as Error) });
    } finally {
      if (!signal.aborted) end(turn);
    }
  };

  async function stop(turn: OpenTurn) {
    const { sessionId, requestId } = turn;
    const stream = streams.state[requestId];
    if (!stream || stream.connection.signal.aborted) return;
    stream.connection.abort();
    try {
      const { stopped } = await stet.call("stopMessage", { projectId, sessionId, requestId });
      if (stopped) return mark(turn, STOPPED);
      forget(turn);
      showToast(FINISHED);
    } catch {
      mark(turn, MAYBE_STOPPED);
    } finally {
      end(turn);
    }
  }

  /** The server may still be writing the reply, after a reload or a stop that was lost. */
  async function withdraw(turn: OpenTurn): Promise<boolean> {
    const { sessionId, requestId, isStopped } = turn;
    mark(turn, { isWithdrawn: true });
    const stopped = isStopped || (await stet.call("stopMessage", { projectId, sessionId, requestId })).stopped;
    forget(turn);
    if (!stopped) showToast(FINISHED);
    return stopped;
  }

  return { all, withdraw, replyTo: ({ requestId }) => underWay[requestId]?.reply, send, stop, forget };
}

/** Advice about the model's settings is of no use to someone who cannot change them. */
function problemFor(project: ProjectView, error: Error): string {
  if (canEdit(project) || !(error instanceof StetError && error.details.reason.startsWith("model")))
    return explain(error);
  return hasReason(error, "modelAuth", "modelQuota", "modelNotConfigured")
    ? "The agent cannot reply until its model is set up again. Tell the project's owner."
    : "The agent could not reply. Try again, and tell the project's owner if it goes on.";
}

/** Whether the turn is among these messages, as it is when only its answer was lost. */
export function isAmong(messages: ChatMessage[], { text, after, stored, isStopped }: OpenTurn): boolean {
  if (stored) return messages.some((message) => message.turn >= stored.turn);
  return !isStopped && messages.some((message) => message.turn > after && message.text === text);
}

function end({ requestId }: OpenTurn): void {
  const { [requestId]: _, ...others } = streams.state;
  streams.set(others);
}
