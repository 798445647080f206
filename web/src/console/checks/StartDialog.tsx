import { useCallback, useState } from "preact/hooks";
import { hasReason, type Label, type LiveSet, type Observer, type StartedRun } from "../../client";
import { useStet } from "../app/context";
import { useAction } from "../hooks/useAction";
import { useIsShown } from "../hooks/useIsShown";
import { type Loaded, useLive, useLoaded } from "../hooks/useLoaded";
import { describeSet, pendingOf } from "../review/sets";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Form } from "../ui/Form";
import { Select } from "../ui/fields";
import { Notice } from "../ui/Notice";
import { When } from "../ui/states";
import { showToast } from "../ui/toasts";
import { count } from "../ui/wording";
import { leftOut, SameText } from "./RunProgress";
import { baselineFor } from "./runs";

type Subject = { setId: string; version?: undefined } | { version: number; setId?: undefined };

const SAMPLES = [1, 3, 5].map((replies) => [String(replies), String(replies)] as const);
const SETS_OFFERED = 10;

interface StartDialogProps {
  projectId: string;
  /** What to check. With none, the person chooses. */
  subject?: Subject;
  /** A label or a version, if the run is for a move. */
  against?: string | number;
  onStarted: (runId: string) => void;
  onClose: () => void;
}

/** Counts a run's cases and calls, and starts it only after showing them. */
export function StartDialog(props: StartDialogProps) {
  const { projectId, subject, onClose } = props;
  const stet = useStet();
  const isChosen = subject !== undefined;
  const kept = useLoaded(
    useCallback(async () => {
      const [{ versions }, { labels, currentVersion }] = await Promise.all([
        stet.call("listVersions", { projectId, limit: 200 }),
        stet.call("listLabels", { projectId }),
      ]);
      const numbers = new Set([currentVersion, ...[...versions, ...labels].map(({ version }) => version)]);
      return { currentVersion, labels, versions: [...numbers].sort((a, b) => b - a) };
    }, [stet, projectId]),
  );
  const sets = useLive(
    useCallback(
      (observer: Observer<LiveSet[]>) => {
        if (!isChosen) return stet.watchSets(projectId, { limit: SETS_OFFERED }, observer);
        observer.next([]);
        return () => {};
      },
      [stet, projectId, isChosen],
    ),
  );
  const title = !subject ? "New run" : subject.setId ? "Check the pending edits" : `Check version ${subject.version}`;
  return (
    <Dialog title={title} onClose={onClose}>
      <When loaded={kept}>
        {(found) => (
          <When loaded={sets}>
            {(all) => <StartForm {...props} {...found} sets={all.filter((set) => pendingOf(set).length > 0)} />}
          </When>
        )}
      </When>
    </Dialog>
  );
}

interface StartFormProps extends StartDialogProps {
  currentVersion: number;
  versions: number[];
  labels: Label[];
  sets: LiveSet[];
}

function StartForm({
  projectId,
  currentVersion,
  versions,
  labels,
  sets,
  onStarted,
  onClose,
  ...given
}: StartFormProps) {
  const stet = useStet();
  const [{ setId, version }, setSubject] = useState<Subject>(
    given.subject ?? (sets[0] ? { setId: sets[0].setId } : { version: currentVersion }),
  );
  const [chosenBaseline, setBaseline] = useState<number | string>();
  const [samples, setSamples] = useState(1);
  const usual = given.against ?? (version ? baselineFor(version, versions, labels, ["production"]) : currentVersion);
  const baseline = chosenBaseline ?? usual;

  const send = useCallback(
    (dryRun: boolean) => stet.call("startRun", { projectId, setId, version, baseline, samples, dryRun }),
    [stet, projectId, setId, version, baseline, samples],
  );
  const plan = useLoaded(useCallback(() => send(true), [send]));
  const isShown = useIsShown();
  const start = useAction(async () => {
    const { runId } = await send(false);
    if (!isShown()) return showToast({ text: "The run has started. It is in Checks." });
    onClose();
    if (runId) onStarted(runId);
  }, "inline");

  // An option's value is JSON, which tells a version from a label or a set.
  const option = (value: unknown, text: string) => [JSON.stringify(value), text] as const;
  const nameOf = (each: number) => `Version ${each}${each === currentVersion ? " (newest)" : ""}`;
  const buttons = (
    <div class="row end">
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" variant="primary" busy={start.busy} disabled={!plan.value}>
        Start the run
      </Button>
    </div>
  );
  return (
    <Form onSubmit={start.run} error={start.error} actions={buttons}>
      {!given.subject && (
        <Select
          label="Check"
          value={JSON.stringify({ setId, version })}
          options={[
            ...sets.map((set) => option({ setId: set.setId }, `Pending edits: ${describeSet(set)}`)),
            ...versions.map((each) => option({ version: each }, nameOf(each))),
          ]}
          onChange={(chosen) => {
            setSubject(JSON.parse(chosen));
            setBaseline(undefined);
          }}
        />
      )}
      <div class="field-grid">
        <Select
          label="Against"
          value={JSON.stringify(baseline)}
          options={[
            ...labels.map(({ label, version }) => option(label, `${label} (version ${version})`)),
            ...versions.map((each) => option(each, nameOf(each))),
          ]}
          onChange={(chosen) => setBaseline(JSON.parse(chosen))}
        />
        <Select
          label="Replies from each"
          hint="To start with. A case in doubt gets more."
          value={String(samples)}
          options={SAMPLES}
          onChange={(chosen) => setSamples(Number(chosen))}
        />
      </div>
      <div class="stack tight" role="status">
        <Plan plan={plan} />
      </div>
    </Form>
  );
}

function Plan({ plan }: { plan: Loaded<StartedRun> }) {
  if (hasReason(plan.error, "noComments")) return <Notice>{plan.error.message}</Notice>;
  return (
    <When loaded={plan}>
      {({ total, plannedCalls, callsLeft, isComparison, ...rest }) => (
        <>
          <p class="inset">
            <strong>
              {count(total, "case")}, and {count(plannedCalls, "model call")} for their first replies.
            </strong>{" "}
            A case in doubt is asked again. You have {callsLeft.toLocaleString("en")} calls left today.
            {leftOut(rest)}
          </p>
          {plannedCalls > callsLeft && (
            <Notice tone="warning">If today's calls run out, the run stops, and keeps the verdicts that it has.</Notice>
          )}
          {!isComparison && <SameText />}
        </>
      )}
    </When>
  );
}
