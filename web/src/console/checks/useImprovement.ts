import { useCallback, useEffect, useRef } from "preact/hooks";
import type { ImprovementView, Observer } from "../../client";
import { useStet } from "../app/context";
import { type Loaded, useLive } from "../hooks/useLoaded";

/** The project's last improvement, whoever started it. `onSet` hears of the set that it makes while it is watched. */
export function useImprovement(
  projectId: string,
  onSet: (set: { setId: string }) => void,
): Loaded<ImprovementView | null> {
  const stet = useStet();
  const latest = useLive(
    useCallback(
      (observer: Observer<ImprovementView | null>) => stet.watchImprovement(projectId, observer),
      [stet, projectId],
    ),
  );
  const setId = latest.value === undefined ? undefined : (latest.value?.setId ?? null);
  const known = useRef(setId);
  useEffect(() => {
    if (setId && known.current !== undefined && known.current !== setId) onSet({ setId });
    known.current = setId;
  });
  return latest;
}
