import { useCallback } from "preact/hooks";
import type { TypeLimits } from "../../client";
import { useStet } from "../app/context";
import { useLoaded } from "../hooks/useLoaded";
import { When } from "../ui/states";
import { count, duration } from "../ui/wording";

export function Limits() {
  const stet = useStet();
  const policy = useLoaded(useCallback(() => stet.call("getPolicy", {}), [stet]));
  return (
    <When loaded={policy}>
      {({ clarity, engagement, cleanupDays }) => (
        <>
          <p class="hint">
            <strong>For clarity</strong>, {inWords(clarity)}
          </p>
          <p class="hint">
            <strong>For engagement</strong>, {inWords(engagement)}
          </p>
          <p class="hint">
            Spelling and grammar are checked everywhere. The shading ends after {count(cleanupDays, "day")}.
          </p>
        </>
      )}
    </When>
  );
}

function inWords({ maxIterations, cooldownSeconds, minConfidence, maxPerAnalysis }: TypeLimits): string {
  const shown = maxPerAnalysis === null ? "rewrites" : `up to ${count(maxPerAnalysis, "rewrite")} at a time`;
  return [
    `Stet shows ${shown}, and only if it is at least ${Math.round(minConfidence * 100)}% sure.`,
    maxIterations !== null &&
      `It leaves a passage alone once you have accepted ${count(maxIterations, "rewrite")} there.`,
    cooldownSeconds > 0 && `It waits ${duration(cooldownSeconds)} before rewriting words that it has just corrected.`,
  ]
    .filter(Boolean)
    .join(" ");
}
