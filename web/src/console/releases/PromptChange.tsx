import type { PromptView } from "../../client";
import { Diff } from "../ui/Diff";

/** What an agent would get differently, in every text of the profile. */
export function PromptChange({ before, after }: { before: PromptView | undefined; after: PromptView }) {
  if (!before) return <p class="text inset">{after.text}</p>;
  const [old, next] = [textsOf(before), textsOf(after)];
  const names = [...new Set([...old.keys(), ...next.keys()])];
  const changed = names.filter((name) => old.get(name) !== next.get(name));
  if (changed.length === 0) return <p class="muted">The text is the same.</p>;
  return (
    <>
      {changed.map((name) => (
        <div key={name} class="stack tight">
          {names.length > 1 && <h3>{name}</h3>}
          <Diff
            before={old.get(name) ?? ""}
            after={next.get(name) ?? ""}
            labels={[`Now: version ${before.version}`, `After: version ${after.version}`]}
          />
        </div>
      ))}
    </>
  );
}

function textsOf({ layout, text, texts }: PromptView): Map<string, string> {
  return new Map(layout === "verbatim" ? Object.entries(texts) : [["prompt", text]]);
}
