/** What the card at the cursor holds. Every text goes in as a text node. */
import type { Suggestion } from "../../client";
import type { Assistant } from "../Assistant";
import type { Conflict } from "../sync/conflicts";
import { wordChanges } from "../text/diff";
import type { Labels } from "./labels";

export function suggestionCard(assistant: Assistant, suggestion: Suggestion, labels: Labels): Node[] {
  const { type, originalText, suggestedText, explanation, alternatives } = suggestion;
  const others = alternatives.map((other) => {
    const choice = button(other, () => assistant.accept(suggestion, other));
    choice.ariaLabel = `${labels.use} ${other}`;
    return choice;
  });
  return [
    element("p", "stet-heading", labels[type] ?? type),
    element("p", "stet-wording", ...marked(originalText, suggestedText, asReplacement)),
    element("p", "stet-note", explanation),
    element("div", "stet-choices stet-alternatives", ...others),
    element(
      "div",
      "stet-choices",
      button(labels.accept, () => assistant.accept(suggestion), "stet-primary"),
      button(labels.dismiss, () => assistant.dismiss(suggestion)),
      ...(fitsDictionary(suggestion)
        ? [button(labels.addToDictionary, () => assistant.dismiss(suggestion, { addToDictionary: true }))]
        : []),
    ),
  ];
}

export function conflictCard(assistant: Assistant, conflict: Conflict, labels: Labels): Node[] {
  const ends = assistant.state.conflicts.filter(({ id }) => id === conflict.id);
  const wording = (label: string, own: string, other: string) =>
    element(
      "p",
      "stet-wording",
      element("span", "stet-note", `${label}: `),
      ...(own.trim() ? marked(own.trim(), other.trim(), (words) => [element("mark", "", words)]) : [labels.deleted]),
    );
  const choice = (label: string, keep: "mine" | "theirs" | "both") =>
    button(label, () => assistant.resolve(conflict, keep));
  const canKeepBoth = ends.length === 1 && conflict.mine.trim() && conflict.theirs.trim();
  return [
    element("p", "stet-heading", labels.conflict),
    ...(ends.length > 1 ? [element("p", "stet-note", labels.severalPlaces)] : []),
    ...ends.map(({ mine, theirs }) =>
      element("div", "stet-wordings", wording(labels.mine, mine, theirs), wording(labels.theirs, theirs, mine)),
    ),
    element(
      "div",
      "stet-choices",
      choice(labels.keepMine, "mine"),
      choice(labels.keepTheirs, "theirs"),
      ...(canKeepBoth ? [choice(labels.keepBoth, "both")] : []),
    ),
  ];
}

export function messageCard(message: string): Node[] {
  return [Object.assign(element("p", "", message), { role: "alert" })];
}

/** Whether it flags the spelling of one word. */
export function fitsDictionary({ type, originalText }: Suggestion): boolean {
  return type === "spelling" && /^\S+$/.test(originalText);
}

function asReplacement(removed: string, added: string): Node[] {
  return [element("del", "", removed), element("ins", "", added)];
}

/** `before`, with the words that differ in `after` as `show` draws them. */
function marked(before: string, after: string, show: typeof asReplacement): (Node | string)[] {
  const changes = wordChanges(before, after);
  const pieces = changes.flatMap(({ start, end, text }, index) => [
    before.slice(changes[index - 1]?.end ?? 0, start),
    ...show(before.slice(start, end), text),
  ]);
  return [...pieces, before.slice(changes.at(-1)?.end ?? 0)];
}

function button(label: string, act: () => void, className = ""): HTMLElement {
  const made = element("button", className, label);
  made.type = "button";
  made.addEventListener("click", act);
  return made;
}

function element<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, className: string, ...children: (Node | string)[]) {
  const made = Object.assign(document.createElement(tag), { className });
  if (tag === "p") made.dir = "auto";
  made.append(...children.filter(Boolean));
  return made;
}
