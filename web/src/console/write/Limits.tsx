import { useCallback } from "preact/hooks";
import type { TypeLimits } from "../../client";
import { useStet } from "../app/context";
import { useLoaded } from "../hooks/useLoaded";
import { When } from "../ui/states";
import { count, duration } from "../ui/wording";

const ROWS: [string, (limits: TypeLimits) => string | number][] = [
  ["Rewrites", ({ maxIterations }) => maxIterations ?? "Any"],
  ["Cooldown", ({ cooldownSeconds }) => duration(cooldownSeconds)],
  ["Confidence", ({ minConfidence }) => `${Math.round(minConfidence * 100)}%`],
  ["Per analysis", ({ maxPerAnalysis }) => maxPerAnalysis ?? "Any"],
];

export function Limits() {
  const stet = useStet();
  const policy = useLoaded(useCallback(() => stet.call("getPolicy", {}), [stet]));
  return (
    <When loaded={policy}>
      {({ clarity, engagement, cleanupDays }) => (
        <>
          <table class="limits">
            <thead>
              <tr>
                <th scope="col">Limit</th>
                <th scope="col">Clarity</th>
                <th scope="col">Engagement</th>
              </tr>
            </thead>
            <tbody>
              {ROWS.map(([name, show]) => (
                <tr key={name}>
                  <th scope="row">{name}</th>
                  <td>{show(clarity)}</td>
                  <td>{show(engagement)}</td>
                </tr>
              ))}
            </tbody>
          </table>
          <p class="hint">Spelling and grammar have no limits. Settled text lasts {count(cleanupDays, "day")}.</p>
        </>
      )}
    </When>
  );
}
