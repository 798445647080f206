import { FileUp, ListTree } from "lucide-preact";
import { useCallback, useState } from "preact/hooks";
import type { Comment, Observer } from "../../client";
import { useStet } from "../app/context";
import { PinButton } from "../checks/PinButton";
import { useAction } from "../hooks/useAction";
import { useGrowing } from "../hooks/useGrowing";
import { Button } from "../ui/Button";
import { Card } from "../ui/Card";
import { optionsOf, Segments } from "../ui/fields";
import { When } from "../ui/states";
import { CommentView } from "./CommentView";
import { ImportDialog } from "./ImportDialog";

const STATUSES: Record<Comment["status"], string> = { open: "Open", addressed: "Addressed", closed: "Closed" };
const FIRST_COMMENTS = 25;
const LEAST_TO_GROUP = 3;

interface CommentsPanelProps {
  projectId: string;
  /** Undefined where there is no model. */
  onFindProblems: (() => void) | undefined;
}

export function CommentsPanel({ projectId, onFindProblems }: CommentsPanelProps) {
  const stet = useStet();
  const [status, setStatus] = useState<Comment["status"]>("open");
  const comments = useGrowing(
    useCallback(
      (limit: number, observer: Observer<Comment[]>) => stet.watchComments(projectId, { status, limit }, observer),
      [stet, projectId, status],
    ),
    FIRST_COMMENTS,
  );
  const [importing, setImporting] = useState(false);

  // A few comments with words go to the model as they are, so their team is never asked about problems.
  const open = status === "open" ? (comments.value ?? []) : [];
  const loose = open.filter(({ problemId }) => !problemId);
  const isMany = Boolean(comments.showMore) && status === "open";
  const isWordless = loose.length >= LEAST_TO_GROUP && loose.some(({ text }) => !text);
  const offersProblems = isMany || isWordless || (loose.length > 0 && loose.length < open.length);
  const importButton = (
    <Button small variant="quiet" icon={FileUp} onClick={() => setImporting(true)}>
      Import a log
    </Button>
  );
  return (
    <Card title="Comments" actions={importButton}>
      {importing && <ImportDialog projectId={projectId} onClose={() => setImporting(false)} />}
      <Segments label="Status" value={status} options={optionsOf(STATUSES)} onChange={setStatus} />
      {onFindProblems && offersProblems && (
        <Button icon={ListTree} onClick={onFindProblems}>
          Find problems
        </Button>
      )}
      <When loaded={comments}>
        {(list) =>
          list.length === 0 ? (
            <p class="muted">No {status} comments.</p>
          ) : (
            <ul class="lines">
              {list.map((comment) => (
                <li key={comment.commentId}>
                  <CommentView
                    projectId={projectId}
                    comment={comment}
                    action={
                      <>
                        <StatusButton projectId={projectId} comment={comment} />
                        <PinButton projectId={projectId} comment={comment} />
                      </>
                    }
                  />
                </li>
              ))}
            </ul>
          )
        }
      </When>
      {comments.showMore && <Button onClick={comments.showMore}>Show more</Button>}
    </Card>
  );
}

export function StatusButton({ projectId, comment: { commentId, status } }: { projectId: string; comment: Comment }) {
  const stet = useStet();
  const isOpen = status === "open";
  const change = useAction(() =>
    stet.call("updateComment", { projectId, commentId, status: isOpen ? "closed" : "open" }),
  );
  return (
    <Button variant="quiet" small busy={change.busy} onClick={change.run}>
      {isOpen ? "Close" : "Reopen"}
    </Button>
  );
}
