import { asShown } from "../../editors/text/lineEnds";
import { Card } from "../ui/Card";
import type { Caret } from "./caret";
import { outlineOf } from "./outline";
import { isCode, PROMPT, titleOf } from "./sections";

const DEEPEST = 3;

interface OutlineCardProps {
  /** Each section's text as it is typed. */
  texts: [string, string][];
  caret: Caret | undefined;
  onJump: (caret: Caret) => void;
}

export function OutlineCard({ texts, caret, onJump }: OutlineCardProps) {
  const entries = texts.flatMap(([section, text]) => {
    const own = (isCode(section) ? [] : outlineOf(asShown(text))).map((entry) => ({ ...entry, section }));
    if (section === PROMPT && texts.length === 1) return own;
    const under = own.map((entry) => ({ ...entry, depth: entry.depth + 1 }));
    return [{ section, title: titleOf(section), position: 0, depth: 0 }, ...under];
  });
  const current = entries.findLast(({ section, position }) => section === caret?.section && position <= caret.position);

  if (entries.length === 0) return null;
  return (
    <Card title="Outline">
      <ul class="choices outline">
        {entries.map((entry, index) => (
          <li key={index} data-depth={Math.min(entry.depth, DEEPEST)}>
            <button
              type="button"
              aria-current={entry === current}
              onClick={() => onJump({ section: entry.section, position: entry.position, isJump: true })}
            >
              {entry.title}
            </button>
          </li>
        ))}
      </ul>
    </Card>
  );
}
