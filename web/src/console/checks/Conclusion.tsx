import { useCallback } from "preact/hooks";
import type { Comment, Observer, RunView } from "../../client";
import { useStet } from "../app/context";
import { useFresh } from "../hooks/useFresh";
import { useLive } from "../hooks/useLoaded";
import { Badge, type Tone } from "../ui/Badge";
import { Notice } from "../ui/Notice";

type Rates = NonNullable<RunView["passRates"]>;

const CONCLUSIONS: Record<NonNullable<RunView["conclusion"]>, [name: string, tone: Tone]> = {
  better: ["Better", "good"],
  worse: ["Worse", "bad"],
  noClearDifference: ["No clear difference", "neutral"],
};

const percent = (share: number) => `${Math.round(100 * share)}%`;
const place = (share: number) => `${100 * Math.min(1, Math.max(0, share))}%`;

/** What a finished run found. One from an earlier release has only its cases' verdicts. */
export function Conclusion({ run: { summary, passRates, isComparison, blocked } }: { run: RunView }) {
  if (!summary) return null;
  return (
    <>
      <p class="conclusion" data-blocked={blocked}>
        {summary}
      </p>
      {passRates && isComparison && <RatesChart rates={passRates} />}
    </>
  );
}

export function ConclusionBadge({ run: { conclusion, blocked, isComparison } }: { run: RunView }) {
  if (blocked) return <Badge tone="bad">Blocked</Badge>;
  return conclusion && isComparison && <Badge tone={CONCLUSIONS[conclusion][1]}>{CONCLUSIONS[conclusion][0]}</Badge>;
}

/** The sentence above it has the same figures. The difference is clear when the bracket misses the dashed line. */
function RatesChart({ rates: { baseline, candidate, low, high } }: { rates: Rates }) {
  const line = <span class="rates-line" style={{ insetInlineStart: place(baseline) }} />;
  const interval = { insetInlineStart: place(baseline + low), insetInlineEnd: place(1 - baseline - high) };
  return (
    <div class="rates" aria-hidden="true">
      <span>Without</span>
      <span class="rates-track">
        <span class="rates-bar" style={{ width: place(baseline) }} />
        {line}
      </span>
      <b>{percent(baseline)}</b>
      <span>With the change</span>
      <span class="rates-track">
        <span class="rates-bar" data-candidate style={{ width: place(candidate) }} />
        {line}
        <span class="rates-interval" style={interval} title="Where the true rate probably is" />
      </span>
      <b>{percent(candidate)}</b>
    </div>
  );
}

/** Only the server knows what the gate would hold against a run. */
export function OutOfDate({ projectId, runId }: { projectId: string; runId: string }) {
  const stet = useStet();
  const pinned = useLive(
    useCallback(
      (observer: Observer<Comment[]>) => stet.watchComments(projectId, { pinned: true, limit: 10 }, observer),
      [stet, projectId],
    ),
  );
  const signal = JSON.stringify(pinned.value?.map(({ commentId, text, expect }) => [commentId, text, expect]));
  const { value } = useFresh(
    useCallback(() => stet.call("getRun", { projectId, runId }), [stet, projectId, runId]),
    signal,
  );
  return value?.outOfDate ? (
    <Notice tone="warning">
      <strong>This result is out of date.</strong> {value.outOfDate} Run it again before you rely on it.
    </Notice>
  ) : null;
}
