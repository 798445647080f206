import type { Side, Tested } from "../../client";
import { useAction } from "../hooks/useAction";
import { Badge, type Tone } from "../ui/Badge";
import { Button } from "../ui/Button";
import { promptName } from "./runs";

type Grade = NonNullable<Side["grade"]>;
type Sample = Side["samples"][number];
export type Overrule = (side: "baseline" | "candidate", sample: number, grade: Grade) => Promise<unknown>;

const GRADES: Record<Grade, [name: string, tone: Tone]> = {
  pass: ["Passes", "good"],
  fail: ["Fails", "bad"],
  unclear: ["Unclear", "neutral"],
};

interface RepliesProps {
  baseline: Side;
  candidate: Side;
  baselinePrompt: Tested;
  candidatePrompt: Tested;
  onOverrule?: Overrule;
}

/** What each of the two prompts answered, side by side. */
export function Replies({ baseline, candidate, baselinePrompt, candidatePrompt, onOverrule }: RepliesProps) {
  if (baseline.samples.length + candidate.samples.length === 0) return null;
  return (
    <div class="diff">
      <Answers prompt={baselinePrompt} side={baseline} onGrade={onOverrule?.bind(null, "baseline")} />
      <Answers prompt={candidatePrompt} side={candidate} onGrade={onOverrule?.bind(null, "candidate")} />
    </div>
  );
}

interface AnswersProps {
  prompt: Tested;
  side: Side;
  onGrade: ((sample: number, grade: Grade) => Promise<unknown>) | undefined;
}

/** A reply that came several times is shown once. */
function Answers({ prompt, side: { grade, samples, reused }, onGrade }: AnswersProps) {
  const ids = samples.map(({ replyId }) => replyId);
  const distinct = samples.filter(({ replyId }, index) => ids.indexOf(replyId) === index);
  const passed = samples.filter((each) => each.grade === "pass").length;
  return (
    <div class="diff-side stack tight">
      <div class="row">
        <span class="eyebrow">{promptName(prompt)}</span>
        <GradeBadge grade={grade} />
        {samples.length > 1 && <span class="hint">{`${passed} of ${samples.length} passed`}</span>}
        {reused && samples.length === 1 && <span class="hint">From an earlier run</span>}
      </div>
      {samples.length === 0 && <i class="muted">No reply</i>}
      <ol class="lines">
        {distinct.map((sample) => {
          const times = ids.filter((id) => id === sample.replyId).length;
          return (
            <li key={sample.replyId} class="stack tight">
              {distinct.length > 1 && (
                <p class="row hint">
                  <GradeBadge grade={sample.grade} /> {times > 1 && `${times} times`}
                </p>
              )}
              <Said {...sample} />
              {onGrade && <Regrade {...sample} onGrade={(to) => onGrade(ids.indexOf(sample.replyId), to)} />}
            </li>
          );
        })}
      </ol>
    </div>
  );
}

function Said({ content, toolCalls, why }: Sample) {
  return (
    <>
      {(content || toolCalls.length === 0) && (
        <p class="text" dir="auto">
          {content || <i class="muted">Nothing</i>}
        </p>
      )}
      {toolCalls.map((call, index) => (
        <p key={index} class="text">
          Calls <code>{`${call.name}(${call.arguments})`}</code>
        </p>
      ))}
      {why && <p class="text hint">{why}</p>}
    </>
  );
}

function Regrade({ grade, onGrade }: Pick<Sample, "grade"> & { onGrade: (grade: Grade) => Promise<unknown> }) {
  const regrade = useAction(onGrade);
  const others = (["pass", "fail"] as const).filter((each) => each !== grade);
  return (
    <div class="row case-actions">
      {others.map((each) => (
        <Button key={each} variant="quiet" small busy={regrade.busy} onClick={() => regrade.run(each)}>
          Mark as a {each}
        </Button>
      ))}
    </div>
  );
}

function GradeBadge({ grade }: { grade: Grade | null }) {
  return grade && <Badge tone={GRADES[grade][1]}>{GRADES[grade][0]}</Badge>;
}

/** The verdict's reason, unless a reply's own already gives it. */
export function Why({ why, candidate }: { why: string; candidate: Side }) {
  const isShown = candidate.samples.some((sample) => sample.why && why.endsWith(sample.why));
  return why && !isShown ? <p class="text muted">{why}</p> : null;
}
