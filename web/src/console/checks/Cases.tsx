import { useCallback, useRef, useState } from "preact/hooks";
import type { Comment, RunCase, RunView } from "../../client";
import { useStet } from "../app/context";
import { useFresh } from "../hooks/useFresh";
import { useComments } from "../review/useComments";
import { Badge } from "../ui/Badge";
import { Button } from "../ui/Button";
import { When } from "../ui/states";
import { showToast } from "../ui/toasts";
import { labelFor } from "../ui/wording";
import { CaseActions } from "./CaseActions";
import { type Overrule, Replies, Why } from "./Replies";
import type { Verdict } from "./runs";

const SOURCES = {
  problem: "Same problem, unseen",
  set: "Open comment",
  pinned: "Pinned",
  addressed: "Addressed earlier",
  thumbsUp: "Thumbs up",
};
const FIRST_CASES = 5;
const MORE_CASES = 20;

interface CasesProps {
  projectId: string;
  run: RunView;
  verdict: Verdict;
  /** For a page after the first: its token, and how many cases come before it. */
  after?: { pageToken: string; shown: number };
}

/** A run's cases of one verdict, a page at a time. A page is read again only when a new result belongs on it. */
export function Cases({ projectId, run, verdict, after }: CasesProps) {
  const stet = useStet();
  const { runId } = run;
  const { pageToken, shown = 0 } = after ?? {};
  const limit = after ? MORE_CASES : FIRST_CASES;
  const [showsMore, setShowsMore] = useState(false);
  const ids = run.results.filter((row) => row.verdict === verdict).map(stateOf);
  const page = useFresh(
    useCallback(
      () => stet.call("listRunCases", { projectId, runId, verdict, limit, pageToken }),
      [stet, projectId, runId, verdict, limit, pageToken],
    ),
    ids.slice(shown, shown + limit + 1).join(),
  );
  const comments = useComments(projectId, page.value?.cases.map(({ commentId }) => commentId) ?? []);

  return (
    <When loaded={page}>
      {({ cases, nextPageToken }) => (
        <>
          {cases.map((each) => (
            <Case
              key={each.commentId}
              {...{ projectId, run }}
              shown={each}
              comment={comments.value?.get(each.commentId)}
            />
          ))}
          {nextPageToken &&
            (showsMore ? (
              <Cases
                {...{ projectId, run, verdict }}
                after={{ pageToken: nextPageToken, shown: shown + cases.length }}
              />
            ) : (
              <Button onClick={() => setShowsMore(true)}>Show more</Button>
            ))}
        </>
      )}
    </When>
  );
}

function stateOf({ commentId, baselineGrades, candidateGrades }: RunView["results"][number]): string {
  return [commentId, baselineGrades, candidateGrades].join(" ");
}

function sourceOf({ askedForEdit, source, pinned, unseen }: RunCase): string {
  if (unseen) return "Kept from the model";
  if (askedForEdit) return "Asked for these edits";
  if (pinned) return "Pinned";
  return source === "pinned" ? "Pinned earlier" : labelFor(SOURCES, source);
}

interface CaseProps extends Pick<CasesProps, "projectId" | "run"> {
  shown: RunCase;
  comment: Comment | null | undefined;
}

function Case({ projectId, run, shown, comment }: CaseProps) {
  // While a run adds cases to the page, their comments are followed afresh. An open dialog must outlast that.
  const known = useRef(comment);
  if (comment !== undefined) known.current = comment;
  const stet = useStet();
  const overrule: Overrule = async (side, sample, grade) => {
    await stet.call("correctGrade", { projectId, runId: run.runId, commentId: shown.commentId, side, sample, grade });
    showToast({ text: `That reply now counts as a ${grade}, in every run.` });
  };
  return (
    <article class="stack tight case">
      <div class="row spread">
        <h3 class="text" dir="auto">
          {shown.question || "A case"}
        </h3>
        <Badge>{sourceOf(shown)}</Badge>
      </div>
      {(shown.comment || shown.rating) && (
        <blockquote class="quoted text" dir="auto">
          {shown.comment || `Thumbs ${shown.rating}`}
        </blockquote>
      )}
      <Replies {...shown} baselinePrompt={run.baseline} candidatePrompt={run.candidate} onOverrule={overrule} />
      <Why {...shown} />
      {known.current && <CaseActions projectId={projectId} comment={known.current} />}
    </article>
  );
}
