import type { CaseResult, Label, RunView, Tested } from "../../client";
import type { Tone } from "../ui/Badge";
import { count } from "../ui/wording";

export type Verdict = NonNullable<CaseResult["verdict"]>;

/** With what needs a look first. */
export const VERDICTS: Record<Verdict, { name: string; tone: Tone; meaning: string }> = {
  regressed: { name: "Regressed", tone: "bad", meaning: "These passed before, and kept failing with the change." },
  stillFails: { name: "Still failing", tone: "warning", meaning: "These mostly fail, with and without the change." },
  error: { name: "Not answered", tone: "warning", meaning: "An error kept these from getting a verdict." },
  inconclusive: {
    name: "Inconclusive",
    tone: "neutral",
    meaning: "The replies could not be graded, or differed too little to tell.",
  },
  fixed: { name: "Fixed", tone: "good", meaning: "These failed before, and kept passing with the change." },
  stillPasses: { name: "Still passing", tone: "info", meaning: "These mostly pass, with and without the change." },
};

type Rows = RunView["results"];

/** The verdicts that these cases have, each with its number. */
export function tally(rows: Rows): [Verdict, number][] {
  return (Object.keys(VERDICTS) as Verdict[])
    .map((verdict): [Verdict, number] => [verdict, rows.filter((row) => row.verdict === verdict).length])
    .filter(([, cases]) => cases > 0);
}

export function finishedIn({ results }: RunView): number {
  return results.filter(({ verdict }) => verdict).length;
}

export function promptName({ version, setId, label }: Tested): string {
  if (setId) return `Version ${version} with edits`;
  return label ? `Version ${version} (${label})` : `Version ${version}`;
}

export function comparisonName(baseline: Tested, candidate: Tested): string {
  return `${promptName(candidate)} against ${promptName(baseline).replace("V", "v")}`;
}

/** Why a run's verdicts may no longer hold for a set's pending edits, if there is a reason. */
export function changeSince(run: RunView, pendingIds: string[], version: number): string | undefined {
  if (pendingIds.length === 0) return undefined;
  if (version !== run.candidate.version) return `The profile has moved on to version ${version} since this run.`;
  const added = pendingIds.filter((id) => !run.editIds.includes(id)).length;
  const removed = run.editIds.filter((id) => !pendingIds.includes(id)).length;
  const changes = [added && `${count(added, "edit")} included`, removed && `${count(removed, "edit")} taken out`];
  if (added || removed) return `The pending edits have changed since this run: ${changes.filter(Boolean).join(", ")}.`;
  return undefined;
}

/**
 * What to check a version against: the first of `names` that is a label on another version, or else the kept version
 * before it, or else the one after it. Only a profile's sole version is run against itself.
 */
export function baselineFor(version: number, kept: number[], labels: Label[], names: string[]): number | string {
  const name = names.find((name) => labels.some((each) => each.label === name && each.version !== version));
  const oldestFirst = [...kept].sort((a, b) => a - b);
  return (
    name ?? oldestFirst.filter((each) => each < version).at(-1) ?? oldestFirst.find((each) => each > version) ?? version
  );
}
