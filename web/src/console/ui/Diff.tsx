import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { differences, type Piece } from "./differences";

/** Characters of unchanged text that stay in view on each side of a change. */
const CONTEXT = 120;

interface DiffProps {
  before: string;
  after: string;
  labels: [before: string, after: string];
}

/** Two texts side by side, with the changed words marked and long unchanged stretches folded. */
export function Diff({ before, after, labels }: DiffProps) {
  const [unfolded, setUnfolded] = useState(false);
  const whole = useMemo(() => differences(before, after), [before, after]);
  const folded = whole.map((piece, index) => fold(piece, index === 0, index === whole.length - 1));
  const canFold = folded.some((piece, index) => piece !== whole[index]);
  const pieces = unfolded ? whole : folded;

  const without = (kind: Piece["kind"]) => pieces.filter((piece) => piece.kind !== kind).map(marked);

  return (
    <SideBySide labels={labels} before={before && without("added")} after={after && without("removed")}>
      {canFold && (
        <button type="button" class="diff-toggle" onClick={() => setUnfolded(!unfolded)}>
          {unfolded ? "Fold unchanged text" : "Show unchanged text"}
        </button>
      )}
    </SideBySide>
  );
}

/** One text, with the removed and the added words in line. An arrow parts them, or 50 and 60 would read as 5060. */
export function InlineDiff({ before, after }: Omit<DiffProps, "labels">) {
  const pieces = useMemo(() => differences(before, after), [before, after]);
  const isReplacement = (index: number) => pieces[index]?.kind === "added" && pieces[index - 1]?.kind === "removed";
  return <span class="text">{pieces.flatMap((piece, index) => [isReplacement(index) && " → ", marked(piece)])}</span>;
}

interface SideBySideProps {
  labels: DiffProps["labels"];
  before: ComponentChildren;
  after: ComponentChildren;
  children?: ComponentChildren;
}

export function SideBySide({ labels, before, after, children }: SideBySideProps) {
  return (
    <div class="diff">
      <Side label={labels[0]}>{before}</Side>
      <Side label={labels[1]}>{after}</Side>
      {children}
    </div>
  );
}

function Side({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <div class="diff-side">
      <p class="eyebrow">{label}</p>
      <p class="text" dir="auto">
        {children || <i class="muted">Nothing</i>}
      </p>
    </div>
  );
}

function marked({ kind, text }: Piece) {
  if (kind === "same") return text;
  return kind === "added" ? <ins>{text}</ins> : <del>{text}</del>;
}

function fold(piece: Piece, isFirst: boolean, isLast: boolean): Piece {
  const shortest = (isFirst || isLast ? 2 : 3) * CONTEXT;
  if (piece.kind !== "same" || piece.text.length < shortest) return piece;
  const head = isFirst ? "" : piece.text.slice(0, CONTEXT).replace(/\s\S*$/, " ");
  const tail = isLast ? "" : piece.text.slice(-CONTEXT).replace(/^\S*\s/, " ");
  return { kind: "same", text: `${head}[…]${tail}` };
}
