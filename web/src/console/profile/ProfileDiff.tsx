import type { Profile } from "../../client";
import { Diff } from "../ui/Diff";
import { changedNames, PROMPT, textOf, titleOf } from "./sections";

interface ProfileDiffProps {
  before: Profile;
  after: Profile;
  labels: [before: string, after: string];
}

export function ProfileDiff({ before, after, labels }: ProfileDiffProps) {
  const changed = changedNames(before, after);
  if (changed.length === 0) return <p class="muted">The text is the same.</p>;
  return (
    <div class="stack">
      {changed.map((key) => (
        <div key={key} class="stack tight">
          {key !== PROMPT && <h3>{titleOf(key)}</h3>}
          <Diff before={textOf(before, key)} after={textOf(after, key)} labels={labels} />
        </div>
      ))}
    </div>
  );
}
