import { useCallback } from "preact/hooks";
import type { Comment, Observer } from "../../client";
import { useStet } from "../app/context";
import { useGrowing } from "../hooks/useGrowing";
import { Button } from "../ui/Button";
import { Card } from "../ui/Card";
import { When } from "../ui/states";
import { CaseActions } from "./CaseActions";

const FIRST_CASES = 10;

export function PinnedCard({ projectId }: { projectId: string }) {
  const stet = useStet();
  const pinned = useGrowing(
    useCallback(
      (limit: number, observer: Observer<Comment[]>) =>
        stet.watchComments(projectId, { pinned: true, limit }, observer),
      [stet, projectId],
    ),
    FIRST_CASES,
  );
  return (
    <Card title="Pinned cases" about="Every run has these. A change that breaks one is always blocked.">
      <When loaded={pinned}>
        {(comments) =>
          comments.length === 0 ? (
            <p class="muted">None yet. Pin a comment in Review, or a case of a run.</p>
          ) : (
            comments.map((comment) => (
              <article key={comment.commentId} class="stack tight case">
                <p class="text" dir="auto">
                  {comment.text || `Thumbs ${comment.rating}`}
                </p>
                {comment.exchange && (
                  <p class="hint one-line" dir="auto">
                    {comment.exchange.user}
                  </p>
                )}
                <CaseActions projectId={projectId} comment={comment} />
              </article>
            ))
          )
        }
      </When>
      {pinned.showMore && <Button onClick={pinned.showMore}>Show more</Button>}
    </Card>
  );
}
