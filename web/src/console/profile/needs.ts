import type { RecommendationSet, SentenceNeed } from "../../client";
import type { Tone } from "../ui/Badge";

export const NEEDS: Record<SentenceNeed["need"], { label: string; tone: Tone }> = {
  needed: { label: "Needed", tone: "good" },
  notNeeded: { label: "Not needed", tone: "warning" },
  untested: { label: "Untested", tone: "neutral" },
};

/** The sentences that comments asked for or that cases need. Their places hold only at the version that was tested. */
export function testedSentences(set: RecommendationSet | null | undefined): SentenceNeed[] {
  return set?.tidy?.sentences.filter(({ why }) => why) ?? [];
}
