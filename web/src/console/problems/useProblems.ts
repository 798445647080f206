import { useCallback } from "preact/hooks";
import type { Observer, Problem, TriageView } from "../../client";
import { useStet } from "../app/context";
import { type Loaded, useLive } from "../hooks/useLoaded";

const MOST_PROBLEMS = 200;

export function useProblems(projectId: string): Loaded<Problem[]> {
  const stet = useStet();
  return useLive(
    useCallback(
      (observer: Observer<Problem[]>) => stet.watchProblems(projectId, { limit: MOST_PROBLEMS }, observer),
      [stet, projectId],
    ),
  );
}

/** The project's last triage, whoever started it, or null if it has had none. */
export function useTriage(projectId: string): Loaded<TriageView | null> {
  const stet = useStet();
  return useLive(
    useCallback((observer: Observer<TriageView | null>) => stet.watchTriage(projectId, observer), [stet, projectId]),
  );
}
