import { useCallback, useEffect, useState } from "preact/hooks";
import { hasReason, type StetError } from "../../client";
import { useStet } from "../app/context";
import { useFresh } from "../hooks/useFresh";

interface PlannedMove {
  projectId: string;
  label: string;
  version: number;
  percent: number | undefined;
}

/** What a move lacks, if its label needs proof. It asks again when its tab comes back, as after a run in another. */
export function useProof({ projectId, label, version, percent }: PlannedMove, needsProof: boolean) {
  const stet = useStet();
  const [refusals, setRefusals] = useState<Record<string, StetError | undefined>>({});
  const choice = JSON.stringify([label, version, percent]);
  const noteRefusal = useCallback((error?: StetError) => setRefusals((old) => ({ ...old, [choice]: error })), [choice]);

  const answer = useFresh(
    useCallback(async () => {
      try {
        if (needsProof) await stet.call("setLabel", { projectId, label, version, percent, dryRun: true });
        return {};
      } catch (error) {
        if (hasReason(error, "unproven")) return { refusal: error };
        throw error; // Shown only if the move itself meets it.
      }
    }, [stet, projectId, label, version, percent, needsProof]),
  ).value;
  useEffect(() => {
    if (answer) noteRefusal(answer.refusal);
  }, [answer, noteRefusal]);

  return { unproven: refusals[choice], noteRefusal };
}
