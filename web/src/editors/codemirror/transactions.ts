import { isolateHistory } from "@codemirror/commands";
import { Text, Transaction, type TransactionSpec } from "@codemirror/state";
import type { Change } from "../text/diff";

/** Whichever line separator the editor is set to. */
function toText(text: string): Text {
  return Text.of(text.split("\n"));
}

/** One step of the writer's history, apart from the typing before and after it. */
export function ownStep(changes: Change[]): TransactionSpec {
  return { changes: changes.map(toSpec), annotations: isolateHistory.of("full"), userEvent: "input.stet" };
}

export function fromElsewhere(changes: Change[]): TransactionSpec {
  const annotations = [Transaction.addToHistory.of(false), Transaction.remote.of(true), isolateHistory.of("full")];
  return { changes: changes.map(toSpec), annotations, filter: false };
}

function toSpec({ start, end, text }: Change) {
  return { from: start, to: end, insert: toText(text) };
}
