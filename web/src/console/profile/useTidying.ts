import { useCallback, useState } from "preact/hooks";
import type { RecommendationSet } from "../../client";
import { useSignedIn } from "../app/context";
import { Store, useStore } from "../hooks/store";
import { useFresh } from "../hooks/useFresh";
import type { Loaded } from "../hooks/useLoaded";

interface Request {
  busy?: boolean;
  error?: Error;
  madeId?: string;
}

export interface Tidying extends Request {
  start: (budget: number) => Promise<void>;
  /** The newest result, or null if there is none. It is read only while it is shown. */
  last: Loaded<RecommendationSet | null>;
  isShown: boolean;
  setShown: (isShown: boolean) => void;
}

/** By person and project. Tidying may take minutes, and goes on while its editor is on another screen. */
const requests = new Store<Record<string, Request>>({});

export function useTidying(projectId: string, version: number): Tidying {
  const { stet, uid } = useSignedIn();
  const key = `${uid} ${projectId}`;
  const request = useStore(requests)[key] ?? {};
  const [choice, setChoice] = useState<{ isShown: boolean; madeId?: string }>({ isShown: false });
  const isShown = choice.isShown || (request.madeId !== undefined && request.madeId !== choice.madeId);
  const last = useFresh(
    useCallback(async () => {
      if (!isShown) return null;
      return (await stet.call("listRecommendationSets", { projectId, purpose: "tidy", limit: 1 })).sets[0] ?? null;
    }, [stet, projectId, isShown]),
    `${version} ${request.madeId}`,
  );

  async function start(budget: number) {
    const { busy, madeId } = requests.state[key] ?? {};
    const report = (state: Request) => requests.set({ ...requests.state, [key]: { madeId, ...state } });
    if (busy) return;
    report({ busy: true });
    try {
      report({ madeId: (await stet.call("generateRecommendations", { projectId, purpose: "tidy", budget })).setId });
    } catch (error) {
      report({ error: error as Error });
    }
  }

  return { ...request, start, last, isShown, setShown: (isShown) => setChoice({ isShown, madeId: request.madeId }) };
}
