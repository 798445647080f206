import { type Analysis, hasReason, type Stet, type Suggestion } from "../../client";
import type { Range } from "../text/tokens";
import type { Marks } from "./marks";
import type { Saver } from "./Saver";
import { PATIENCE, read } from "./writes";

export interface CheckerHost {
  /** The ranges of this text that must be left alone. */
  keptRanges(text: string): Range[];
  isShown(suggestion: Suggestion): boolean;
  /** These marks are at their offsets in this text. */
  found(marks: Partial<Marks>, text: string): void;
  changed(): void;
}

type Need = "analysis" | "suggestions" | "areas" | "document";

/** An analysis that hangs must not hold up the next for long. Whatever the model answers is kept for that one. */
const ANALYSIS_PATIENCE = { timeoutMs: 180_000 };
const ANALYSIS_ATTEMPTS = 3;

/** Gets the suggestions and the settled areas of the saved text. One request runs at a time, and no save waits for it. */
export class Checker {
  analysis?: Analysis;
  error?: Error;

  private readonly needs = new Set<Need>();
  private isRunning = false;
  private isAnalysing = false;
  private isStopped = false;
  /** The pending suggestions, as the listener has them. Their offsets may be out of date. */
  private published: Suggestion[] = [];
  /** The ids of those decided here, or withdrawn by the server. An answer that was on its way may still list them. */
  private readonly decided = new Set<string>();
  private readonly withdrawn = new Set<string>();
  /** Saves reading the areas after every analysis of a document that has none. An unlisted one may yet resume. */
  private hasHadAreas?: boolean;

  constructor(
    private readonly stet: Stet,
    private readonly saver: Saver,
    private readonly host: CheckerHost,
  ) {}

  get isChecking(): boolean {
    return !this.isStopped && (this.isAnalysing || this.needs.has("analysis"));
  }

  need(need: Need): void {
    this.needs.add(need);
    if (!this.isRunning) void this.run();
  }

  stop(): void {
    this.isStopped = true;
  }

  isPending({ id }: Suggestion): boolean {
    return !this.decided.has(id) && !this.withdrawn.has(id);
  }

  hide({ id }: Suggestion): void {
    this.decided.add(id);
  }

  bringBack({ id }: Suggestion): void {
    this.decided.delete(id);
    this.need("analysis");
  }

  /** Follows what is analysed and decided elsewhere. */
  hear(published: Suggestion[]): void {
    const ids = new Set(published.map(({ id }) => id));
    const withdrawn = this.published.filter((each) => !ids.has(each.id) && this.isPending(each));
    this.published = published;
    for (const { id } of withdrawn) this.withdrawn.add(id);
    for (const id of ids) this.withdrawn.delete(id); // Its words have been typed back.
    if (withdrawn.some(isRewrite)) this.need("areas");
    this.need("suggestions");
  }

  private async run(): Promise<void> {
    this.isRunning = true;
    // A set's iterator also visits what is added meanwhile.
    for (const need of this.needs) {
      if (this.isStopped) break;
      this.needs.delete(need);
      try {
        if (need === "analysis") await this.analyse();
        else if (need === "areas") await this.readAreas();
        else if (need === "document" || this.isOneMissing()) await this.reread();
      } catch (error) {
        this.error = error as Error;
      }
      this.isAnalysing = false;
      this.host.changed();
    }
    this.isRunning = false;
  }

  private isOneMissing(): boolean {
    return this.published.some((each) => this.isPending(each) && !this.host.isShown(each));
  }

  private async analyse(attempt = 1): Promise<void> {
    this.isAnalysing = true;
    this.host.changed();
    await this.saver.save();
    if (this.isStopped) return;
    if (this.hasHadAreas !== false) this.needs.add("areas");
    const earlier = this.analysis;
    const { documentId, text, revision } = this.saver.saved;
    const ignoreRanges = this.host.keptRanges(text);
    // The ranges are right for this revision alone.
    const request = ignoreRanges.length > 0 ? { documentId, ignoreRanges, expectedRevision: revision } : { documentId };
    try {
      this.analysis = await this.stet.call("analyze", request, ANALYSIS_PATIENCE);
    } catch (error) {
      if (!hasReason(error, "stale") || attempt === ANALYSIS_ATTEMPTS) throw error;
      await this.reread();
      return this.analyse(attempt + 1);
    }
    this.error = undefined;
    if (shouldGoOn(earlier, this.analysis)) this.needs.add("analysis");
    const { suggestions, skippedRanges: skipped } = this.analysis;
    const analysed = this.saver.textAt(this.analysis.revision);
    if (analysed === undefined) await this.reread();
    else this.host.found({ suggestions, skipped }, analysed);
  }

  private async reread(): Promise<void> {
    const { suggestions, ...document } = await read(this.stet, this.saver.saved);
    this.saver.receive(document);
    this.host.found({ suggestions }, document.text);
    if (this.hasHadAreas) this.needs.add("areas");
  }

  private async readAreas(): Promise<void> {
    const { documentId } = this.saver.saved;
    const { areas, revision } = await this.stet.call("listModifiedAreas", { documentId }, PATIENCE);
    this.hasHadAreas ||= areas.length > 0;
    if (areas.length > 0 && this.saver.textAt(revision) === undefined) return this.reread();
    this.host.found({ areas }, this.saver.textAt(revision) ?? "");
  }
}

/** One request checks only part of a long text. Another follows, unless this one got no further than the last. */
function shouldGoOn(earlier: Analysis | undefined, { revision, skipped }: Analysis): boolean {
  return Boolean(skipped.budget) && (revision !== earlier?.revision || skipped.budget !== earlier.skipped.budget);
}

/** Accepting one settles its text. */
export function isRewrite({ type }: Suggestion): boolean {
  return type === "clarity" || type === "engagement";
}
