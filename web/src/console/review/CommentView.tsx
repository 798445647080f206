import type { ComponentChildren } from "preact";
import { useCallback, useState } from "preact/hooks";
import type { Comment, Diagnosis, Observer } from "../../client";
import { useStet } from "../app/context";
import { useLive } from "../hooks/useLoaded";
import { CorrectDialog } from "../problems/CorrectDialog";
import { Badge } from "../ui/Badge";
import { Button } from "../ui/Button";
import { Fold } from "../ui/Fold";
import { ago } from "../ui/wording";
import { ConversationDialog } from "./ConversationDialog";

interface CommentViewProps {
  projectId: string;
  comment: Comment;
  action?: ComponentChildren;
}

export function CommentView({ projectId, comment, action }: CommentViewProps) {
  const { text, rating, byMember, profileVersion, exchange, conversationBytes, createdAt, diagnosedAt } = comment;
  const [isReading, setIsReading] = useState(false);
  const [isCorrecting, setIsCorrecting] = useState(false);
  const when = `${profileVersion ? `version ${profileVersion}, ` : ""}${ago(createdAt)}`;
  return (
    <div class="comment">
      <p class="text" dir="auto">
        {rating && <Badge tone={rating === "up" ? "good" : "bad"}>Thumbs {rating}</Badge>}
        {byMember === false && <Badge>Outsider</Badge>}
        {text}
        {diagnosedAt && <Fault projectId={projectId} comment={comment} />}
      </p>
      {exchange ? (
        <Fold summary={`On a reply, ${when}`}>
          <dl class="exchange">
            <dt class="eyebrow">User</dt>
            <dd class="text">{exchange.user}</dd>
            <dt class="eyebrow">Agent</dt>
            <dd class="text">{exchange.assistant}</dd>
          </dl>
          {conversationBytes > 0 && !comment.problemId && !diagnosedAt && (
            <Button small onClick={() => setIsReading(true)}>
              Whole conversation
            </Button>
          )}
        </Fold>
      ) : (
        <p class="hint">In general, {when}</p>
      )}
      {(diagnosedAt || comment.problemId) && (
        <div class="row">
          {conversationBytes > 0 && (
            <Button small onClick={() => setIsReading(true)}>
              Open at the fault
            </Button>
          )}
          <Button small variant="quiet" onClick={() => setIsCorrecting(true)}>
            Correct or move
          </Button>
        </div>
      )}
      {action}
      {isCorrecting && (
        <CorrectDialog projectId={projectId} commentId={comment.commentId} onClose={() => setIsCorrecting(false)} />
      )}
      {isReading && <ConversationDialog projectId={projectId} comment={comment} onClose={() => setIsReading(false)} />}
    </div>
  );
}

function Fault({ projectId, comment: { commentId, text } }: CommentViewProps) {
  const stet = useStet();
  const fault = useLive(
    useCallback(
      (observer: Observer<Diagnosis>) => stet.watchDiagnosis(projectId, commentId, observer),
      [stet, projectId, commentId],
    ),
  ).value?.fault;
  return fault && fault !== text ? <span class="diagnosis">{fault}</span> : null;
}
