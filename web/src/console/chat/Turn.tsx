import type { ChatMessage, Comment, ProjectView } from "../../client";
import { Button } from "../ui/Button";
import { Markdown } from "../ui/Markdown";
import { Notice } from "../ui/Notice";
import { count } from "../ui/wording";
import { CommentBox } from "./CommentBox";
import { Thumbs } from "./Thumbs";
import type { OpenTurn } from "./useOpenTurns";

interface TurnProps {
  project: ProjectView;
  sessionId: string;
  message: ChatMessage;
  /** This person's comments in the session. */
  comments: Comment[];
}

export function Turn({ project: { projectId, role }, sessionId, message, comments }: TurnProps) {
  const { messageId, text, reply, words, profileVersion, pendingEdits } = message;
  const about = { sessionId, messageId };
  const onReply = comments.filter((comment) => comment.messageId === messageId);
  const version = (
    <span class="hint">
      Version {profileVersion}
      {pendingEdits ? `, with ${count(pendingEdits, "pending edit")}` : ""}
    </span>
  );
  const thumbs = <Thumbs projectId={projectId} about={about} votes={onReply.filter(({ text }) => !text)} />;
  return (
    <article class="turn">
      <Said by="user" text={text} />
      <Said by="agent" text={reply} />
      {words && words.length > 0 && (
        <ul class="row" aria-label="Words">
          {words.map(({ word, translation }) => (
            <li key={`${word} ${translation}`} class="badge" data-tone="info">
              <b>{word}</b> {translation}
            </li>
          ))}
        </ul>
      )}
      {role === "guest" ? (
        <div class="row comment-box">
          {thumbs}
          {version}
        </div>
      ) : (
        <CommentBox projectId={projectId} about={about} stored={onReply.filter(({ text }) => text)} label="Comment">
          {thumbs}
          {version}
        </CommentBox>
      )}
    </article>
  );
}

interface OpenTurnProps {
  turn: OpenTurn;
  /** Set while the turn is under way. */
  reply: string | undefined;
  canRetry: boolean;
  isLast: boolean;
  onRetry: () => void;
  onEdit: () => void;
}

export function OpenTurnView({ turn, reply, canRetry, isLast, onRetry, onEdit }: OpenTurnProps) {
  const choices = (
    <div class="row">
      <Button small disabled={!canRetry} onClick={onRetry}>
        Try again
      </Button>
      <Button small onClick={onEdit}>
        Edit
      </Button>
    </div>
  );
  return (
    <article class="turn">
      <Said by="user" text={turn.text} />
      {reply && <Said by="agent" text={reply} />}
      {reply === "" && <p class="muted typing">Thinking…</p>}
      {reply === undefined && (
        <Notice tone="bad" action={choices} reveal={isLast}>
          {turn.problem ?? "The page was closed before this had its reply."}
        </Notice>
      )}
    </article>
  );
}

function Said({ by, text }: { by: "user" | "agent"; text: string }) {
  return (
    <div class="said" data-by={by}>
      <span class="visually-hidden">{by === "user" ? "You:" : "Agent:"}</span>
      {by === "agent" ? (
        <Markdown text={text} />
      ) : (
        <p class="text" dir="auto">
          {text}
        </p>
      )}
    </div>
  );
}
