import type { LiveSet, Recommendation } from "../../client";
import { ago } from "../ui/wording";

type Edit = Pick<Recommendation, "status">;
type WithEdits<Each> = Record<"recommendations" | "held", Each[]>;

export function editsOf<Each>(set: WithEdits<Each>): Each[] {
  return [...set.recommendations, ...set.held];
}

export function pendingOf<Each extends Edit>(set: WithEdits<Each>): Each[] {
  return set.recommendations.filter(({ status }) => status === "pending");
}

export function undecidedOf<Each extends Edit>(set: WithEdits<Each>): Each[] {
  return [...pendingOf(set), ...set.held];
}

export function describeSet(set: LiveSet): string {
  const byModel = set.purpose === "tidy" ? "Tidied" : "Recommended";
  const origin = set.engine === "model" ? byModel : set.supersedes ? "Refreshed" : "Proposed";
  const state = set.supersededBy ? "replaced" : `${undecidedOf(set).length} to decide`;
  return `${origin} ${ago(set.generatedAt)} · ${state}`;
}
