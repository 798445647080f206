import { useCallback, useState } from "preact/hooks";
import type { Comment } from "../../client";
import { useStet } from "../app/context";
import { useLoaded } from "../hooks/useLoaded";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Fold } from "../ui/Fold";
import { When } from "../ui/states";
import { ago } from "../ui/wording";
import { Replies, Why } from "./Replies";
import { comparisonName } from "./runs";
import { VerdictBadge } from "./Tally";

interface HistoryDialogProps {
  projectId: string;
  comment: Comment;
  onClose: () => void;
}

/** How one case did in each run that had it, newest first. */
export function HistoryDialog({ projectId, comment: { commentId, text }, onClose }: HistoryDialogProps) {
  return (
    <Dialog title="History of this case" wide onClose={onClose}>
      {text && (
        <blockquote class="quoted text" dir="auto">
          {text}
        </blockquote>
      )}
      <Results projectId={projectId} commentId={commentId} />
    </Dialog>
  );
}

function Results({ projectId, commentId, pageToken }: { projectId: string; commentId: string; pageToken?: string }) {
  const stet = useStet();
  const [showsMore, setShowsMore] = useState(false);
  const page = useLoaded(
    useCallback(
      () => stet.call("listCaseResults", { projectId, commentId, pageToken }),
      [stet, projectId, commentId, pageToken],
    ),
  );
  return (
    <When loaded={page}>
      {({ results, nextPageToken }) => (
        <>
          {!pageToken && results.length === 0 && <p class="muted">No run has had this case yet.</p>}
          {results.map((result) => (
            <article key={result.runId} class="stack tight case">
              <p class="row">
                {result.verdict && <VerdictBadge verdict={result.verdict} />}
                <strong>{comparisonName(result.baselinePrompt, result.candidatePrompt)}</strong>
                <span class="hint">{ago(result.createdAt)}</span>
              </p>
              <Fold summary="Both replies">
                <Replies {...result} />
                <Why {...result} />
              </Fold>
            </article>
          ))}
          {nextPageToken &&
            (showsMore ? (
              <Results projectId={projectId} commentId={commentId} pageToken={nextPageToken} />
            ) : (
              <Button onClick={() => setShowsMore(true)}>Show more</Button>
            ))}
        </>
      )}
    </When>
  );
}
