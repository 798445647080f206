import { BrushCleaning } from "lucide-preact";
import { useCallback, useState } from "preact/hooks";
import type { RecommendationSet, SentenceNeed } from "../../client";
import { useSignedIn, useStet } from "../app/context";
import { Link, paths } from "../app/router";
import { useLoaded } from "../hooks/useLoaded";
import { undecidedOf } from "../review/sets";
import { Badge } from "../ui/Badge";
import { Button } from "../ui/Button";
import { Card } from "../ui/Card";
import { Confirm } from "../ui/Dialog";
import { Checkbox } from "../ui/fields";
import { ErrorNotice, Notice } from "../ui/Notice";
import { When } from "../ui/states";
import { ago, count } from "../ui/wording";
import { NEEDS, testedSentences } from "./needs";
import type { Tidying } from "./useTidying";

interface TidyCardProps {
  projectId: string;
  tidying: Tidying;
  hasUnsaved: boolean;
  /** Undefined while the sentences may no longer be where they were. */
  onJump: ((sentence: SentenceNeed) => void) | undefined;
}

export function TidyCard({ projectId, tidying, hasUnsaved, onJump }: TidyCardProps) {
  const { hasModel } = useSignedIn();
  const [isAsking, setAsking] = useState(false);
  const tidy = (
    <Button small icon={BrushCleaning} busy={tidying.busy} disabled={!hasModel} onClick={() => setAsking(true)}>
      Tidy
    </Button>
  );
  return (
    <Card title="Tidying" actions={tidy}>
      <p class="muted" role="status">
        {tidying.busy
          ? "Testing the sentences. This can take a few minutes."
          : "Finds repeats, contradictions and rules that no case needs."}
      </p>
      <ErrorNotice error={tidying.error} />
      <Checkbox label="Show which sentences are needed" checked={tidying.isShown} onChange={tidying.setShown} />
      {tidying.isShown && (
        <When loaded={tidying.last}>
          {(set) =>
            set ? (
              <Result projectId={projectId} set={set} onJump={onJump} />
            ) : (
              <p class="muted">Every sentence is untested until you tidy.</p>
            )
          }
        </When>
      )}
      {isAsking && (
        <StartDialog projectId={projectId} tidying={tidying} hasUnsaved={hasUnsaved} onClose={() => setAsking(false)} />
      )}
    </Card>
  );
}

function StartDialog({ projectId, tidying, hasUnsaved, onClose }: Omit<TidyCardProps, "onJump"> & { onClose(): void }) {
  const stet = useStet();
  const plan = useLoaded(
    useCallback(
      () => stet.call("generateRecommendations", { projectId, purpose: "tidy", dryRun: true }),
      [stet, projectId],
    ),
  );
  const start = async () => void tidying.start(plan.value?.tidy?.budget ?? 0);

  return (
    <Confirm title="Tidy the profile?" verb="Start tidying" disabled={!plan.value} onConfirm={start} onClose={onClose}>
      <p>
        Stet runs the cases that asked for each sentence without it, and has the model look for repeats and
        contradictions. It proposes edits, and nothing changes until you apply them.
      </p>
      <When loaded={plan}>{(set) => <p>{set.analysisSummary.overview}</p>}</When>
      {hasUnsaved && <Notice tone="warning">Save your changes first, or they will make the edits out of date.</Notice>}
    </Confirm>
  );
}

function Result({ projectId, set, onJump }: Pick<TidyCardProps, "projectId" | "onJump"> & { set: RecommendationSet }) {
  const [sentences, open] = [testedSentences(set), undecidedOf(set).length - set.staleIds.length];
  return (
    <>
      <p class="hint">
        Tidied {ago(set.generatedAt)}, on version {set.baseVersion}.{" "}
        <Link to={paths.set(projectId, set.setId)}>{open ? `Review ${count(open, "edit")}` : "See the result"}</Link>
      </p>
      {set.tidy?.outOfDate && <Notice tone="warning">Out of date. {set.tidy.outOfDate}</Notice>}
      {sentences.length > 0 && (
        <ul class="choices needs">
          {sentences.map((sentence) => (
            <li key={`${sentence.section} ${sentence.start}`}>
              <button type="button" disabled={!onJump} onClick={() => onJump?.(sentence)}>
                <Badge tone={NEEDS[sentence.need].tone}>{NEEDS[sentence.need].label}</Badge>
                <q dir="auto">{sentence.text}</q>
                <span class="hint">{sentence.why}</span>
              </button>
            </li>
          ))}
        </ul>
      )}
      <p class="hint">Every {sentences.length > 0 && "other "}sentence is untested, since no comment asked for it.</p>
    </>
  );
}
