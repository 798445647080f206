import {
  type Analysis,
  type DocumentView,
  hasReason,
  type LiveDocument,
  type ModifiedArea,
  type Stet,
  type Suggestion,
} from "../client";
import { Checker, isRewrite } from "./sync/Checker";
import { areConflictsPlaced, type Conflict, changesToKeep, versionOf } from "./sync/conflicts";
import { follow, type Marks, NO_MARKS } from "./sync/marks";
import { Saver, type Unsaved } from "./sync/Saver";
import { type Decision, PATIENCE, type Settings } from "./sync/writes";
import { applyChanges, type Change, changesBetween } from "./text/diff";
import { Mapping } from "./text/follow";
import { changesToReplace } from "./text/replace";
import type { Range } from "./text/tokens";
import { LABELS } from "./ui/labels";

/** What an assistant needs of an editor. Offsets are into the editor's plain text, in UTF-16 code units. */
export interface Editor {
  text(): string;
  /** What no suggestion may change, such as code and mentions, in order. */
  keptRanges(): Range[];
  /** Makes the changes as one step that the writer can undo. */
  change(changes: Change[]): void;
  /** Makes changes that came from elsewhere, which the writer's undo must pass over. Needed for `syncText`. */
  mergeIn?(changes: Change[]): void;
  /** Puts the cursor there, and brings it into view. */
  moveCursor(offset: number): void;
}

export interface AssistantOptions {
  /**
   * Stet holds the text: the editor starts from it, and edits and decisions made elsewhere are merged in. Without this
   * your app holds the text, and Stet has a copy that never flows back.
   */
  syncText?: boolean;
  /** An earlier assistant's `unsaved`, to go on from. */
  unsaved?: Unsaved;
}

/** The marks are at their offsets in `text`, which is the editor's. */
export interface AssistantState extends Marks {
  text: string;
  /** Those that nobody has resolved yet, here or elsewhere. Only with `syncText`. */
  conflicts: Conflict[];
  /** As stored, with any settings that are on their way. */
  document: LiveDocument;
  /** The suggestion or the conflict at the cursor. */
  active?: Suggestion | Conflict;
  isSaved: boolean;
  isChecking: boolean;
  analysis?: Analysis;
  /** `connection` and `undo` pass by themselves. The others last until their cause is put right, or `refresh` is called. */
  errors: Partial<Record<"connection" | "text" | "settings" | "analysis" | OwnError, Error>>;
}

type OwnError = "decision" | "listener" | "undo" | "closed";

const CLOSED = "This assistant is closed, so nothing is checked or saved. Make a new Assistant for each editor.";

const PAUSE_MS = 1200;
const LONGEST_UNSAVED_MS = 5000;

/** Saves and analyses an editor's text, keeps the marks on their words, and carries out the writer's decisions. */
export class Assistant {
  state: AssistantState;

  private readonly saver: Saver;
  private readonly checker: Checker;
  private readonly listeners = new Set<(state: AssistantState) => void>();
  private readonly closing = new AbortController();
  private editor?: Editor;
  private marks = NO_MARKS;
  private kept = "[]";
  private cursor?: number;
  private errors: Pick<AssistantState["errors"], OwnError> = {};
  private timers: Partial<Record<"pause" | "longest", ReturnType<typeof setTimeout>>> = {};
  private isStarted = false;
  private stopListening?: () => void;

  constructor(
    private readonly stet: Stet,
    { suggestions, ...document }: DocumentView,
    readonly options: AssistantOptions = {},
  ) {
    const changed = () => this.publish();
    this.saver = new Saver(
      stet,
      options.unsaved ?? { saved: document, ...versionOf(document), settings: {}, decisions: [] },
      {
        merged: options.syncText ? (before) => this.showMerged(before) : undefined,
        decided: (decision, refusal) => this.afterDecision(decision, refusal),
        changed,
      },
    );
    this.checker = new Checker(stet, this.saver, {
      keptRanges: (text) => new Mapping(this.saver.text, text).ranges(this.editor?.keptRanges() ?? []),
      isShown: ({ id }) => this.marks.suggestions.some((each) => each.id === id),
      found: (marks, text) => this.place(marks, text),
      changed,
    });
    this.state = this.currentState();
    this.saver.receive(document);
    this.place({ suggestions }, document.text);
  }

  /** What the server may not have yet, as JSON, or undefined if all is saved. */
  get unsaved(): Unsaved | undefined {
    return this.saver.unsaved;
  }

  /** Calls `listener` now and after every change. Returns the way to stop. */
  subscribe(listener: (state: AssistantState) => void): () => void {
    this.listeners.add(listener);
    listener(this.state);
    return () => this.listeners.delete(listener);
  }

  /** For a plugin: starts work on this editor. Returns the way to let go of it. */
  attach(editor: Editor): () => void {
    if (this.options.syncText && !editor.mergeIn) {
      throw new Error("This editor cannot take its text from Stet, which stores no formatting. Leave out syncText.");
    }
    if (this.closing.signal.aborted) {
      this.reportClosed();
      return () => {};
    }
    this.editor = editor;
    if (this.options.syncText) this.showText();
    else this.edited(editor.text());
    if (!this.isStarted) this.start();
    return () => {
      if (this.editor === editor) this.editor = undefined;
    };
  }

  /** For a plugin: the editor now has this text. Formatting words as code changes only what is kept. */
  edited(text: string): void {
    if (this.closing.signal.aborted) {
      if (text !== this.saver.text) this.reportClosed();
      return;
    }
    const kept = JSON.stringify(this.editor?.keptRanges() ?? []);
    if (text === this.saver.text && kept === this.kept) return;
    this.kept = kept;
    this.errors.undo = undefined;
    this.marks = follow(this.marks, this.saver.text, text);
    this.saver.edit(text);
    clearTimeout(this.timers.pause);
    this.timers.pause = setTimeout(() => this.check(), PAUSE_MS);
    this.timers.longest ??= setTimeout(() => this.save(), LONGEST_UNSAVED_MS);
    this.publish();
  }

  /** For a plugin: the cursor is now here. */
  cursorMoved(offset: number | undefined): void {
    if (offset !== this.cursor) this.errors.undo = undefined;
    this.cursor = offset;
    if (this.activeMark() !== this.state.active || this.errors.undo !== this.state.errors.undo) this.publish();
  }

  /** For a plugin: an undo or a redo did nothing, since it would have touched what was changed elsewhere. */
  undoRefused(): void {
    this.errors.undo = new Error(LABELS.undoRefused);
    this.publish();
  }

  /** Changes the editor's text at once, as a step that the writer can undo. `replacement` may be an alternative. */
  accept({ id }: Suggestion, replacement?: string): void {
    const suggestion = this.state.suggestions.find((each) => each.id === id);
    if (!suggestion || !this.editor) return;
    const acceptance = { suggestion, text: this.saver.text, replacement: replacement ?? suggestion.suggestedText };
    this.change(changesToReplace(acceptance.text, suggestion, acceptance.replacement, this.editor.keptRanges()));
    // An editor may refuse a change, for instance in a part that is locked.
    if (this.saver.text !== acceptance.text) this.decide({ kind: "accept", ...acceptance });
  }

  dismiss(suggestion: Suggestion, { addToDictionary = false } = {}): void {
    if (this.checker.isPending(suggestion)) this.decide({ kind: "dismiss", suggestion, addToDictionary });
  }

  /** Keeps the wording that is in the text, the one that is set aside, or both. This ends the conflict everywhere. */
  resolve({ id }: Conflict, keep: "mine" | "theirs" | "both"): void {
    const ends = this.saver.conflicts.filter((each) => each.id === id);
    if (ends.length === 0 || !this.editor) return;
    if (keep !== "mine") {
      const [before, changes] = [this.saver.text, changesToKeep(ends, keep)];
      this.change(changes);
      if (this.saver.text === before && applyChanges(before, changes) !== before) return; // The editor refused.
    }
    this.saver.endConflict(id);
    void this.save();
    this.publish();
  }

  /** Allows rewrites of settled text again. */
  async release({ id }: ModifiedArea): Promise<void> {
    await this.stet.call("releaseArea", { documentId: this.saver.saved.documentId, areaId: id }, PATIENCE);
    this.place({ areas: this.marks.areas.filter((area) => area.id !== id) }, this.saver.text);
    this.check();
  }

  /** Changes the title, the language or any other field of `saveDocument`. It is saved like typing. */
  configure(settings: Settings): void {
    this.saver.configure(settings);
    if (Object.keys(settings).some((name) => name !== "title")) this.check();
    else this.timers.longest ??= setTimeout(() => this.save(), PAUSE_MS);
    this.publish();
  }

  /** Puts the cursor at a mark. One from an earlier state is found by its id, since it may have moved. */
  select(mark: Range & { id?: string }): void {
    const { suggestions, areas } = this.marks;
    const all = [...suggestions, ...areas, ...this.saver.conflicts];
    const current =
      mark.id === undefined ? mark : (all.find((each) => each === mark) ?? all.find(({ id }) => id === mark.id));
    if (current) this.editor?.moveCursor(current.start);
  }

  /** Saves without waiting for a pause. Resolves when the server has taken or refused everything. */
  save(): Promise<void> {
    clearTimeout(this.timers.longest);
    this.timers.longest = undefined;
    return this.saver.save();
  }

  /** Saves and analyses now, and tries again whatever has failed. */
  refresh(): void {
    if (this.errors.listener) this.listen();
    this.errors = { closed: this.errors.closed };
    this.saver.forgetRefusals();
    this.check();
    this.publish();
  }

  /** Stops listening and analysing. Saving goes on, through any outage, and this rejects if it is refused. */
  async close(): Promise<void> {
    this.closing.abort();
    this.stopListening?.();
    this.checker.stop();
    [this.editor, this.marks] = [undefined, NO_MARKS];
    this.publish();
    clearTimeout(this.timers.pause);
    this.saver.forgetRefusals();
    await this.save();
    const refusal = this.saver.refusals.text ?? this.saver.refusals.settings;
    if (refusal) throw refusal;
  }

  private start(): void {
    this.isStarted = true;
    const reconnected = () => (this.checker.error ? this.check() : this.saver.retry());
    globalThis.addEventListener?.("online", reconnected, { signal: this.closing.signal });
    this.listen();
    this.checker.need("areas");
    this.check();
  }

  private listen(): void {
    if (!this.options.syncText) return;
    const { documentId } = this.saver.saved;
    const error = (listener: Error) => {
      this.errors.listener = listener;
      this.publish();
    };
    const next = (document: LiveDocument) =>
      areConflictsPlaced(document) ? this.saver.receive(document) : this.checker.need("document");
    this.stopListening?.();
    const stops = [
      this.stet.watchDocument(documentId, { next, error }),
      this.stet.watchSuggestions(documentId, { next: (suggestions) => this.checker.hear(suggestions), error }),
    ];
    this.stopListening = () => stops.map((stop) => stop());
  }

  private check(): void {
    clearTimeout(this.timers.pause);
    void this.save();
    this.checker.need("analysis");
  }

  private decide(decision: Decision): void {
    this.errors.decision = undefined;
    this.checker.hide(decision.suggestion);
    this.saver.decide(decision);
    void this.save();
    this.publish();
  }

  private afterDecision(decision: Decision, refusal?: Error): void {
    // A suggestion that is out of date needs no decision. If it was accepted, its words are saved as the writer's own.
    if (refusal && !hasReason(refusal, "stale", "withheld", "alreadyApplied")) {
      this.errors.decision = refusal;
      if (decision.kind === "dismiss") this.checker.bringBack(decision.suggestion);
    } else if (decision.kind === "accept") {
      if (isRewrite(decision.suggestion)) this.checker.need("areas");
    } else if (decision.addToDictionary || this.isNextRoundDue(decision.suggestion)) {
      this.check();
    }
  }

  /** The model holds back further rewrites until the writer has decided on those that are shown. */
  private isNextRoundDue(dismissed: Suggestion): boolean {
    const isWaiting = Boolean(this.checker.analysis?.skipped.laterRound);
    return isWaiting && isRewrite(dismissed) && !this.marks.suggestions.some(isRewrite);
  }

  /** The app may be showing another assistant's state, or none, so this goes to the console too. */
  private reportClosed(): void {
    if (this.errors.closed) return;
    this.errors.closed = new Error(CLOSED);
    console.error(this.errors.closed);
    this.publish();
  }

  private change(changes: Change[]): void {
    if (!this.editor) return;
    this.editor.change(changes);
    this.edited(this.editor.text());
  }

  private showMerged(before: string): void {
    const { areas } = this.marks;
    this.marks = follow(this.marks, before, this.saver.text);
    if (this.marks.areas.length < areas.length) this.checker.need("areas"); // Their text may only have moved.
    this.showText();
  }

  private showText(): void {
    const changes = this.editor ? changesBetween(this.editor.text(), this.saver.text) : [];
    if (changes.length > 0) this.editor?.mergeIn?.(changes);
  }

  private place(found: Partial<Marks>, text: string): void {
    if (this.closing.signal.aborted) return;
    const placed = follow({ ...NO_MARKS, ...found }, text, this.saver.text);
    this.marks = {
      suggestions: (found.suggestions ? placed : this.marks).suggestions,
      areas: (found.areas ? placed : this.marks).areas,
      skipped: (found.skipped ? placed : this.marks).skipped,
    };
    this.publish();
  }

  private activeMark(): Suggestion | Conflict | undefined {
    const { cursor = -1, marks, saver } = this;
    const isAtCursor = ({ start, end }: Range) => start <= cursor && cursor <= end;
    return saver.conflicts.findLast(isAtCursor) ?? marks.suggestions.findLast(isAtCursor);
  }

  private currentState(): AssistantState {
    const { saver, checker } = this;
    return {
      ...this.marks,
      text: saver.text,
      conflicts: saver.conflicts,
      document: saver.document,
      active: this.activeMark(),
      isSaved: !saver.unsaved && !this.errors.closed,
      isChecking: checker.isChecking || !(this.isStarted || this.closing.signal.aborted),
      analysis: checker.analysis,
      errors: { ...this.errors, ...saver.refusals, connection: saver.outage, analysis: checker.error },
    };
  }

  private publish(): void {
    this.marks = { ...this.marks, suggestions: this.marks.suggestions.filter((each) => this.checker.isPending(each)) };
    this.state = this.currentState();
    for (const listener of this.listeners) listener(this.state);
  }
}
