import { useCallback, useState } from "preact/hooks";
import type { Comment, Observer, Problem } from "../../client";
import { useStet } from "../app/context";
import { PinButton } from "../checks/PinButton";
import { useAction } from "../hooks/useAction";
import { useGrowing } from "../hooks/useGrowing";
import { CommentView } from "../review/CommentView";
import { Badge } from "../ui/Badge";
import { Button } from "../ui/Button";
import { Fold } from "../ui/Fold";
import { When } from "../ui/states";
import { ago, count } from "../ui/wording";
import { MergeDialog, RenameDialog } from "./ProblemDialogs";
import { VersionChart } from "./VersionChart";

const FIRST_COMMENTS = 5;

interface ProblemRowProps {
  projectId: string;
  problem: Problem;
  all: Problem[];
  currentVersion: number;
}

export function ProblemRow({ projectId, problem, all, currentVersion }: ProblemRowProps) {
  const stet = useStet();
  const { problemId, title, status, addressedInVersion, lastSeen } = problem;
  const [asking, setAsking] = useState<"rename" | "merge">();
  const isOpen = status === "open" || status === "recurred";
  const toggle = useAction(() =>
    stet.call("updateProblem", { projectId, problemId, status: isOpen ? "closed" : "open" }),
  );
  const others = all.filter((other) => other.problemId !== problemId);
  const dialog = { projectId, problem, onClose: () => setAsking(undefined) };

  return (
    <article class="problem" aria-label={title}>
      <p class="problem-count">{problem.count.toLocaleString("en")}</p>
      <div class="row">
        <h3 dir="auto">{title}</h3>
        {status === "recurred" && <Badge tone="bad">Came back after version {addressedInVersion}</Badge>}
        {status === "addressed" && <Badge tone="good">Addressed in version {addressedInVersion}</Badge>}
      </div>
      <VersionChart counts={problem.countsByVersion} currentVersion={currentVersion} />
      <Fold summary={`${count(problem.count, "comment")}, the last ${ago(lastSeen)}`}>
        <div class="row">
          <Button small onClick={() => setAsking("rename")}>
            Rename
          </Button>
          <Button small disabled={others.length === 0} onClick={() => setAsking("merge")}>
            Merge
          </Button>
          <Button small busy={toggle.busy} onClick={toggle.run}>
            {isOpen ? "Close the problem" : "Reopen the problem"}
          </Button>
        </div>
        <ProblemComments projectId={projectId} problemId={problemId} />
      </Fold>
      {asking === "rename" && <RenameDialog {...dialog} />}
      {asking === "merge" && <MergeDialog {...dialog} others={others} />}
    </article>
  );
}

function ProblemComments({ projectId, problemId }: { projectId: string; problemId: string }) {
  const stet = useStet();
  const comments = useGrowing(
    useCallback(
      (limit: number, observer: Observer<Comment[]>) => stet.watchComments(projectId, { problemId, limit }, observer),
      [stet, projectId, problemId],
    ),
    FIRST_COMMENTS,
  );
  return (
    <>
      <When loaded={comments}>
        {(list) => (
          <ul class="lines quoted">
            {list.map((comment) => (
              <li key={comment.commentId}>
                <CommentView
                  projectId={projectId}
                  comment={comment}
                  action={<PinButton projectId={projectId} comment={comment} />}
                />
              </li>
            ))}
          </ul>
        )}
      </When>
      {comments.showMore && <Button onClick={comments.showMore}>Show more</Button>}
    </>
  );
}
