import { useCallback, useEffect, useState } from "preact/hooks";
import { hasReason, type Observer, type RunView, type StetError } from "../../client";
import { useStet } from "../app/context";
import { useLive } from "../hooks/useLoaded";

const RUNS_FOLLOWED = 10;

interface PlannedMove {
  projectId: string;
  label: string;
  version: number;
  percent: number | undefined;
}

/** What a move lacks, if its label needs proof. It asks again when a run ends or is regraded, whoever started it. */
export function useProof({ projectId, label, version, percent }: PlannedMove, needsProof: boolean) {
  const stet = useStet();
  const [refusals, setRefusals] = useState<Record<string, StetError | undefined>>({});
  const choice = JSON.stringify([label, version, percent]);
  const noteRefusal = useCallback((error?: StetError) => setRefusals((old) => ({ ...old, [choice]: error })), [choice]);

  const runs = useLive(
    useCallback(
      (observer: Observer<RunView[]>) =>
        needsProof ? stet.watchRuns(projectId, { limit: RUNS_FOLLOWED }, observer) : () => {},
      [stet, projectId, needsProof],
    ),
  );
  const findings = runs.value?.flatMap(({ runId, status, summary }) => (status === "done" ? [runId, summary] : []));

  // biome-ignore lint/correctness/useExhaustiveDependencies: new findings may change the answer.
  useEffect(() => {
    if (!needsProof) return noteRefusal(undefined);
    let isWanted = true;
    stet.call("setLabel", { projectId, label, version, percent, dryRun: true }).then(
      () => isWanted && noteRefusal(undefined),
      // Any other failure is shown if the move itself meets it.
      (error) => isWanted && hasReason(error, "unproven") && noteRefusal(error),
    );
    return () => {
      isWanted = false;
    };
  }, [stet, projectId, label, version, percent, needsProof, noteRefusal, findings?.join() ?? ""]);

  return { unproven: refusals[choice], noteRefusal };
}
