import type { Suggestion } from "../../client";
import type { Assistant, AssistantState, Editor } from "../Assistant";
import type { Conflict } from "../sync/conflicts";
import type { Range } from "../text/tokens";
import { conflictCard, messageCard, suggestionCard } from "./cards";
import { LABELS, type Labels } from "./labels";
import { adoptStyles } from "./styles";

export interface PluginOptions {
  /** False leaves out the card at the cursor, for an app that draws its own from `assistant.state.active`. */
  card?: boolean;
  /** Your own words for the card, for instance in another language. */
  labels?: Partial<Labels>;
}

/** Only a conflict's may be empty. */
export interface Highlight extends Range {
  className: string;
}

/** What each plugin provides, beyond what the assistant needs. */
export interface Surface extends Editor {
  /** The element that is typed in. The card goes after it, so that Tab reaches the card. */
  dom: HTMLElement;
  isEditable(): boolean;
  focus(): void;
  /** Undefined while text is selected. */
  cursor(): number | undefined;
  rectAt(offset: number): { left: number; top: number; bottom: number } | null;
  draw(highlights: Highlight[]): void;
}

const GAP = 6;

/** What the plugins share: the underlines and the shading, the card at the cursor, and the keys. */
export class Overlay {
  private readonly card = Object.assign(document.createElement("div"), { className: "stet-card", popover: "manual" });
  private readonly ending = new AbortController();
  private readonly labels: Labels;
  private isAttached = false;
  private isDrawDue = false;
  private drawn = "[]";
  private inCard?: string;
  /** The card answers a move of the cursor. It never comes up in the middle of typing. */
  private isCardWanted = false;
  private closedMessage?: Error;
  private hasKeyDecided = false;

  constructor(
    private readonly assistant: Assistant,
    private readonly surface: Surface,
    private readonly options: PluginOptions,
  ) {
    this.labels = { ...LABELS, ...options.labels };
    queueMicrotask(() => this.ending.signal.aborted || this.attach()); // An editor takes no change while it is being made.
  }

  /** To be called after each change of the editor's text or selection. `isMerge` if it came through `mergeIn`. */
  update({ isTextChanged, isMerge = false }: { isTextChanged: boolean; isMerge?: boolean }): void {
    if (!this.isAttached) return;
    if (!isMerge) this.isCardWanted = !isTextChanged;
    if (isTextChanged) {
      this.drawn = this.drawn === "[]" ? this.drawn : "";
      this.assistant.edited(this.surface.text());
    }
    this.assistant.cursorMoved(this.surface.cursor());
    this.drawSoon();
  }

  /** Whether the key was one of Stet's. */
  handleKey(event: KeyboardEvent): boolean {
    const isModEnter = event.key === "Enter" && (event.ctrlKey || event.metaKey);
    // A key that is held down decides once, and its repeats do not reach the editor either.
    if (isModEnter && !event.repeat) this.hasKeyDecided = this.decide(event.shiftKey ? "dismiss" : "accept");
    const isHandled =
      (isModEnter && this.hasKeyDecided) ||
      (event.key === "F8" && this.selectNext(event.shiftKey ? "before" : "after")) ||
      (event.key === "Escape" && this.closeCard());
    if (!isHandled) return false;
    event.preventDefault();
    this.drawSoon();
    return true;
  }

  destroy(): void {
    this.ending.abort();
    this.isAttached = false;
    this.card.remove();
  }

  private attach(): void {
    const { assistant, surface, card } = this;
    const { signal } = this.ending;
    const stops = [assistant.attach(surface), assistant.subscribe(() => this.drawSoon())];
    signal.addEventListener("abort", () => stops.map((stop) => stop()));
    this.isAttached = true;
    this.drawn = "";

    const redraw = () => this.drawSoon();
    for (const type of ["scroll", "resize"]) addEventListener(type, () => this.placeCard(), { signal, capture: true });
    surface.dom.addEventListener("focus", redraw, { signal });
    surface.dom.addEventListener("blur", () => void assistant.save(), { signal });
    surface.dom.addEventListener("click", () => this.update({ isTextChanged: false }), { signal });
    // The next element has the focus only once this event is over.
    for (const each of [surface.dom, card]) each.addEventListener("focusout", () => setTimeout(redraw), { signal });

    card.role = "group";
    card.addEventListener("mousedown", (event) => event.preventDefault()); // The cursor stays in the text.
    card.addEventListener("keydown", (event) => this.handleKey(event));
    card.addEventListener("click", ({ target }) => {
      if (!(target instanceof HTMLButtonElement)) return;
      this.isCardWanted = false; // Or a double click would also decide the suggestion next to this one.
      surface.focus();
    });
  }

  private decide(decision: "accept" | "dismiss"): boolean {
    const { active } = this.assistant.state;
    if (!active || !isSuggestion(active) || !this.isCardWanted || !this.surface.isEditable()) return false;
    this.assistant[decision](active);
    this.isCardWanted = false;
    return true;
  }

  private selectNext(side: "before" | "after"): boolean {
    const { active, suggestions, conflicts } = this.assistant.state;
    // Within a conflict, the card is the conflict's.
    const isClear = (mark: Range) => !conflicts.some(({ start, end }) => start <= mark.start && mark.start <= end);
    const marks = [...suggestions.filter(isClear), ...conflicts].sort((a, b) => a.start - b.start);
    const from = active?.start ?? this.surface.cursor() ?? -1;
    const neighbour = {
      before: marks.findLast(({ start }) => start < from) ?? marks.at(-1),
      after: marks.find(({ start }) => start > from) ?? marks[0],
    };
    const next = active && !this.isCardWanted ? active : neighbour[side];
    if (next) this.assistant.select(next);
    this.isCardWanted = true;
    return next !== undefined;
  }

  private closeCard(): boolean {
    if (!this.inCard) return false;
    this.closedMessage = this.assistant.state.errors.undo;
    this.isCardWanted = false;
    return true;
  }

  /** Not at once, since an editor takes no change while it is reporting one. */
  private drawSoon(): void {
    if (this.isDrawDue) return;
    this.isDrawDue = true;
    queueMicrotask(() => {
      this.isDrawDue = false;
      if (this.isAttached) this.draw(this.assistant.state);
    });
  }

  private draw(state: AssistantState): void {
    const highlights = highlightsOf(state);
    const drawn = JSON.stringify(highlights);
    if (highlights.length > 0) adoptStyles(this.surface.dom);
    if (drawn !== this.drawn) this.surface.draw(highlights);
    this.drawn = drawn;

    const hasFocus = [this.surface.dom, this.card].some((each) => each.matches(":focus-within"));
    const isWanted = this.isCardWanted && hasFocus && this.surface.isEditable();
    const message = state.errors.undo === this.closedMessage ? undefined : state.errors.undo;
    const subject = message ?? (isWanted ? state.active : undefined);
    this.fillCard(this.options.card === false ? undefined : subject);
    this.placeCard();
  }

  private fillCard(subject: Suggestion | Conflict | Error | undefined): void {
    const { assistant, card, labels } = this;
    const identity =
      subject && (isSuggestion(subject) ? subject.id : JSON.stringify([subject, assistant.state.conflicts]));
    if (identity === this.inCard) return;
    this.inCard = identity;
    if (card.matches(":focus-within")) this.surface.focus();
    if (!subject) {
      card.remove();
      return;
    }
    card.dataset.type = isSuggestion(subject) ? subject.type : "conflict";
    card.ariaLabel = isSuggestion(subject) ? labels.suggestion : labels.conflict;
    if (subject instanceof Error) card.replaceChildren(...messageCard(labels.undoRefused));
    else if (isSuggestion(subject)) card.replaceChildren(...suggestionCard(assistant, subject, labels));
    else card.replaceChildren(...conflictCard(assistant, subject, labels));
    this.surface.dom.after(card);
    card.showPopover();
  }

  /** Under the cursor's line, or over it where there is no room. */
  private placeCard(): void {
    const at = this.inCard && this.surface.cursor();
    const line = typeof at === "number" && this.surface.rectAt(at);
    if (!line) return;
    const { offsetWidth: width, offsetHeight: height, style } = this.card;
    const { clientWidth, clientHeight } = document.documentElement;
    const goesAbove = line.bottom + GAP + height > clientHeight && line.top - GAP - height > 0;
    style.top = `${goesAbove ? line.top - GAP - height : line.bottom + GAP}px`;
    style.left = `${Math.max(GAP, Math.min(line.left - 4 * GAP, clientWidth - width - GAP))}px`;
  }
}

function isSuggestion(mark: Suggestion | Conflict | Error): mark is Suggestion {
  return "suggestedText" in mark;
}

function highlightsOf({ areas, conflicts, suggestions, active }: AssistantState): Highlight[] {
  const highlight = (mark: Range, className: string) => ({
    start: mark.start,
    end: mark.end,
    className: mark === active ? `${className} stet-active` : className,
  });
  const spans = [
    ...areas.map((area) => highlight(area, "stet-settled")),
    ...suggestions.map((suggestion) => highlight(suggestion, `stet-suggestion stet-${suggestion.type}`)),
  ].filter(({ start, end }) => start < end);
  return [...conflicts.map((conflict) => highlight(conflict, "stet-conflict")), ...spans];
}
