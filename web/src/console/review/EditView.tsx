import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { ProfileView, Recommendation, RecommendationSet, RunView } from "../../client";
import { CaseVerdict, EditVerdicts } from "../checks/EditVerdicts";
import { Badge } from "../ui/Badge";
import { Diff, InlineDiff } from "../ui/Diff";
import { Fold } from "../ui/Fold";
import { Notice } from "../ui/Notice";
import { labelFor } from "../ui/wording";
import { EditNotes } from "./EditNotes";
import { hasSeveralFiles, surroundingsOf } from "./places";
import { QuotedComments } from "./QuotedComments";
import { HELD_REASONS } from "./reasons";

const CONFIDENCE = { high: "High confidence", medium: "Medium confidence", low: "Low confidence" };
const TYPES = { add: "Addition", modify: "Change", remove: "Removal", move: "Move" };

interface EditViewProps {
  projectId: string;
  current: ProfileView;
  set: RecommendationSet;
  edit: Recommendation;
  /** The latest run of the set. */
  run: RunView | null | undefined;
  /** The controls in its header. */
  children: ComponentChildren;
}

export function EditView({ projectId, current: { profile, currentVersion }, set, edit, run, children }: EditViewProps) {
  const { status, heldReason, previewBefore: before, previewAfter: after, summaryBullets } = edit;
  const isWholeSection = set.editsPerSection === "one";
  // For a verbatim profile the model is asked for no summary and no confidence: the comments explain the edit.
  const isExplained = profile.layout === "sections" || set.purpose === "tidy";
  const around = useMemo(
    () => (isWholeSection ? undefined : surroundingsOf(edit, profile, currentVersion === set.baseVersion)),
    [isWholeSection, edit, profile, currentVersion, set.baseVersion],
  );

  const details = (
    <>
      {isWholeSection ? (
        <Diff
          before={before}
          after={after}
          labels={status === "pending" ? ["Current", "Changed"] : ["Before", "After"]}
        />
      ) : (
        <div class="in-place text" dir="auto">
          {around?.above && <p class="muted">{around.above}</p>}
          <p>
            <InlineDiff before={before} after={after} />
          </p>
          {around?.below && <p class="muted">{around.below}</p>}
        </div>
      )}
      <EditNotes edit={edit} />
      {edit.rationale && (
        <p class="text muted">
          <strong>Why.</strong> {edit.rationale}
        </p>
      )}
      <QuotedComments
        projectId={projectId}
        commentIds={edit.relatedCommentIds}
        below={(commentId) => run?.editIds.includes(edit.id) && <CaseVerdict {...{ projectId, run, commentId }} />}
      />
    </>
  );

  return (
    <article class="stack tight" aria-label={summaryBullets[0]}>
      <header class="card-header">
        <div class="row">
          <span class="eyebrow">
            {labelFor(TYPES, edit.type)}
            {around && `, line ${around.line}`}
          </span>
          {edit.heading && hasSeveralFiles(profile) && <span class="hint">{edit.heading}</span>}
          {isExplained && <Badge>{labelFor(CONFIDENCE, edit.confidence)}</Badge>}
          <Status edit={edit} />
          {set.staleIds.includes(edit.id) && <Badge tone="warning">Out of date</Badge>}
          {run && <EditVerdicts run={run} edit={edit} />}
        </div>
        <div class="row">{children}</div>
      </header>
      {status === "held" && heldReason && (
        <Notice tone="warning">{labelFor(HELD_REASONS, heldReason)} It is skipped unless you include it.</Notice>
      )}
      {isExplained && (
        <ul class="bullets text">
          {summaryBullets.map((bullet) => (
            <li key={bullet}>{bullet}</li>
          ))}
        </ul>
      )}
      {status === "dismissed" ? (
        <Fold summary={isExplained ? "The edit" : (summaryBullets[0] ?? "")}>{details}</Fold>
      ) : (
        details
      )}
    </article>
  );
}

function Status({ edit: { status, inEffect, undoneAt } }: { edit: Recommendation }) {
  if (inEffect) return <Badge tone="good">Applied</Badge>;
  if (status === "pending") return null;
  if (status === "held") return <Badge tone="warning">Held</Badge>;
  if (status === "superseded") return <Badge>Replaced</Badge>;
  if (undoneAt) return <Badge tone="bad">Undone</Badge>;
  return <Badge tone="bad">{status === "applied" ? "No longer in the profile" : "Dismissed"}</Badge>;
}
