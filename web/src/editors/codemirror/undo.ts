/**
 * CodeMirror's history knows places, not passages. If another tab has changed, moved or restored a passage, undoing a
 * step there would repeat it or tear it apart. So an undo is treated as one more merge: of the text before the step
 * with the text as it is now. It stands only if that merge has no conflict, and gives the same text. So does a redo.
 */
import { invertedEffects, redo, undo } from "@codemirror/commands";
import { type StateCommand, StateEffect, type Text, type Transaction } from "@codemirror/state";
import { merge } from "../text/merge";

/** The history keeps these with each step, the newest keystroke first, and hands them to the step's undo. */
const keystroke = StateEffect.define<{ before: Text; after: Text }>();
/** What a refused undo took off the history, to be put back as it was. */
const refused = StateEffect.define<readonly StateEffect<unknown>[]>();

export const rememberSteps = invertedEffects.of((transaction) => {
  const { effects, docChanged, startState, newDoc } = transaction;
  const putBack = effects.find((effect) => effect.is(refused));
  if (putBack) return putBack.value;
  if (isRefused(transaction)) return [refused.of(effects)];
  return docChanged ? [keystroke.of({ before: startState.doc, after: newDoc })] : [];
});

/** An undo cannot be filtered out, so one that may not stand is reversed at once, by this command. */
export function reversalOf(transaction: Transaction): StateCommand | undefined {
  if (!isRefused(transaction)) return undefined;
  return transaction.isUserEvent("undo") ? redo : undo;
}

function isRefused({ effects, startState: { doc }, newDoc }: Transaction): boolean {
  const step = effects.flatMap((effect) => (effect.is(keystroke) ? effect.value : []));
  const [after, before] = [step[0]?.after, step.at(-1)?.before];
  if (!after || !before || (after.eq(doc) && before.eq(newDoc))) return false;
  const { text, conflicts } = merge(after.toString(), before.toString(), doc.toString());
  return conflicts.length > 0 || text !== newDoc.toString() || (newDoc.eq(doc) && !before.eq(after));
}
