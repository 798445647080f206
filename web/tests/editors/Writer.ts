import { history, isolateHistory, redo, undo } from "@codemirror/commands";
import { EditorState, type StateCommand, type Transaction, type TransactionSpec } from "@codemirror/state";
import { getFirestore } from "firebase/firestore";
import { getFunctions } from "firebase/functions";
import {
  type DocumentView,
  type LiveDocument,
  type Observer,
  type Operation,
  type RequestOf,
  type ResponseOf,
  Stet,
  StetError,
} from "../../src/client";
import { Assistant, type AssistantOptions, type Change } from "../../src/editors";
import { fromElsewhere, ownStep } from "../../src/editors/codemirror/transactions";
import { rememberSteps, reversalOf } from "../../src/editors/codemirror/undo";
import type { User } from "../support/fixtures";

/** The real client and server, over a connection that the test controls. */
export class Connection extends Stet {
  state: "up" | "down" | "losingAnswers" = "up";
  /** Analyses are most of the cost of a test that does not need them. */
  isAnalysing = true;
  readonly calls: Operation[] = [];
  private readonly running = new Set<Promise<unknown>>();
  private listener?: Observer<LiveDocument>;

  override async call<Name extends Operation>(operation: Name, request: RequestOf<Name>): Promise<ResponseOf<Name>> {
    const { state } = this;
    const lost = new StetError("No answer.", { reason: "network" });
    if (state === "down" || (!this.isAnalysing && /analyze|Areas/.test(operation))) throw lost;
    this.calls.push(operation);
    const answer = super.call(operation, request);
    this.running.add(answer);
    const [outcome] = await Promise.allSettled([answer]);
    this.running.delete(answer);
    if (state === "losingAnswers") throw lost;
    if (outcome.status === "rejected") throw outcome.reason;
    return outcome.value;
  }

  override watchDocument(_: string, observer: Observer<LiveDocument>) {
    this.listener = observer;
    return () => {};
  }

  override watchSuggestions() {
    return () => {};
  }

  /** A real listener may be late and may skip revisions, so the test says what this one hears, and when. */
  hear(document: LiveDocument): void {
    this.listener?.next(document);
  }

  async idle(): Promise<void> {
    do {
      await Promise.allSettled(this.running);
      await new Promise(setImmediate);
    } while (this.running.size > 0);
  }
}

/** An assistant on CodeMirror's own state and history, with no page around it. */
export class Writer {
  readonly connection: Connection;
  readonly assistant: Assistant;
  private state: EditorState;

  constructor({ app }: User, document: DocumentView, options: AssistantOptions = { syncText: true }) {
    this.connection = new Connection(getFunctions(app), getFirestore(app));
    this.assistant = new Assistant(this.connection, document, options);
    this.state = EditorState.create({ doc: document.text, extensions: [history(), rememberSteps] });
    this.assistant.attach({
      text: () => this.text,
      keptRanges: () => [],
      change: (changes) => this.dispatch(ownStep(changes)),
      mergeIn: (changes) => this.dispatch(fromElsewhere(changes)),
      moveCursor: () => {},
    });
  }

  get text(): string {
    return this.state.doc.toString();
  }

  edit(changes: Change[]): void {
    const specs = changes.map(({ start, end, text }) => ({ from: start, to: end, insert: text }));
    this.dispatch({ changes: specs, annotations: isolateHistory.of("full") });
  }

  replace(old: string, text: string): void {
    const start = this.text.indexOf(old);
    this.edit([{ start, end: start + old.length, text }]);
  }

  append(text: string): void {
    this.edit([{ start: this.text.length, end: this.text.length, text }]);
  }

  undo(): void {
    this.run(undo);
  }

  redo(): void {
    this.run(redo);
  }

  /** Makes one attempt at whatever is unsaved. */
  async save(): Promise<void> {
    void this.assistant.save();
    await this.connection.idle();
  }

  private run(command: StateCommand): void {
    const dispatch = (transaction: Transaction) => {
      this.state = transaction.state;
      if (reversalOf(transaction)?.({ state: this.state, dispatch })) this.assistant.undoRefused();
      else this.assistant.edited(this.text);
    };
    command({ state: this.state, dispatch });
  }

  private dispatch(spec: TransactionSpec): void {
    this.state = this.state.update(spec).state;
    this.assistant.edited(this.text);
  }
}
