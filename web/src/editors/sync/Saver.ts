/**
 * Keeps a stored document in step with a text that goes on changing.
 *
 * One write is out at a time. It names the revision that it follows, so it cannot land late on top of newer work. While
 * its outcome is unknown, nothing is merged in, since the stored text may or may not hold it:
 *
 * | The answer | The write                                | The stored text is then merged from |
 * |------------|------------------------------------------|-------------------------------------|
 * | Success    | Landed, now or in an earlier attempt     | The text that the write made        |
 * | `stale`    | Did not land, and never will             | The text that was saved before it   |
 * | None       | Is sent again, with the same `requestId` |                                     |
 */
import { hasReason, isTemporary, type LiveDocument, type Stet } from "../../client";
import { distance } from "../text/diff";
import { type Conflict, isSameVersion, mergeVersions, type Version, versionOf, withText } from "./conflicts";
import { type Decision, type Intent, read, type Settings, send, versionAfter, type Write } from "./writes";

/** All that the server may not have yet, as JSON. */
export interface Unsaved {
  saved: LiveDocument;
  text: string;
  conflicts?: Conflict[];
  settings: Settings;
  decisions: Decision[];
  unanswered?: Write;
}

export interface SaverHost {
  /** What was saved elsewhere has been merged into the text, which was `before`. Without this, nothing is merged. */
  merged?(before: string): void;
  decided(decision: Decision, refusal?: Error): void;
  /** Something that the saver shows has changed. */
  changed(): void;
}

const [FIRST_RETRY_MS, LAST_RETRY_MS] = [1000, 30_000];
const KEPT_REVISIONS = 20;
/** The server remembers a `requestId` for 200 changes, and analyses and dismissals count among them. */
const SURELY_REMEMBERED_REVISIONS = 40;

export class Saver {
  /** The stored revision that `text` was edited from. */
  saved: LiveDocument;
  /** Why the last attempt got no answer. Another will follow. */
  outage?: Error;
  /** What the server will not take. It is not sent again until it changes. */
  readonly refusals: { text?: Error; settings?: Error } = {};

  private version: Version;
  private changedSettings: Settings;
  private readonly decisions: Decision[];
  private unanswered?: Write;
  private newest: LiveDocument;
  private readonly revisions = new Map<number, LiveDocument>();
  private running?: Promise<void>;
  private wake?: () => void;
  private wantsText = false;
  private refusedVersion?: Version;

  constructor(
    private readonly stet: Stet,
    from: Unsaved,
    private readonly host: SaverHost,
  ) {
    this.saved = this.newest = { ...from.saved, conflicts: from.saved.conflicts ?? [] }; // JSON may lack them.
    this.version = { text: from.text, conflicts: (host.merged && from.conflicts) ?? [] };
    this.changedSettings = from.settings;
    this.decisions = [...from.decisions];
    this.unanswered = from.unanswered && { ...from.unanswered, isRepeat: true };
    this.note(this.saved);
  }

  get text(): string {
    return this.version.text;
  }

  get conflicts(): Conflict[] {
    return this.version.conflicts;
  }

  /** The document, with the changes to its settings that are on their way. */
  get document(): LiveDocument {
    return { ...this.saved, ...this.changedSettings } as LiveDocument;
  }

  get unsaved(): Unsaved | undefined {
    const { saved, version, changedSettings: settings, decisions, unanswered } = this;
    const isSaved = this.isStored(version) && !unanswered && decisions.length === 0 && isEmpty(settings);
    return isSaved ? undefined : { saved, ...version, settings, decisions, unanswered };
  }

  textAt(revision: number): string | undefined {
    return this.revisions.get(revision)?.text;
  }

  edit(text: string): void {
    this.setVersion(withText(this.version, text));
  }

  endConflict(id: string): void {
    this.setVersion({ ...this.version, conflicts: this.conflicts.filter((each) => each.id !== id) });
  }

  /** Lets what was refused be sent again. */
  forgetRefusals(): void {
    this.refusals.text = this.refusals.settings = this.refusedVersion = undefined;
  }

  configure(settings: Settings): void {
    this.changedSettings = { ...this.changedSettings, ...settings };
    this.refusals.settings = undefined;
  }

  /** Decisions go before the text, so the server makes an accepted change itself and need not recognise it. */
  decide(decision: Decision): void {
    this.decisions.push(decision);
  }

  /** Takes in a revision that a listener or a read has brought. */
  receive(document: LiveDocument): void {
    const isNews = document.revision > this.newest.revision;
    this.note(document);
    if (!this.unanswered) this.catchUp(versionOf(this.saved));
    else if (isNews) this.retry();
  }

  /** Sends all that is unsaved, and resolves when the server has taken or refused it, however long that takes. */
  save(): Promise<void> {
    this.wantsText = true;
    this.retry();
    this.running ??= Promise.resolve().then(() => this.run());
    return this.running;
  }

  /** Cuts short the wait before the next attempt. */
  retry(): void {
    this.wake?.();
  }

  private async run(): Promise<void> {
    let delay = FIRST_RETRY_MS;
    for (let write = this.next(); write; write = this.next()) {
      try {
        await this.attempt(write);
        this.outage = undefined;
        delay = FIRST_RETRY_MS;
      } catch (error) {
        this.outage = error as Error;
        write.isRepeat = true;
      }
      this.host.changed();
      if (!this.outage) continue;
      await this.sleep(delay);
      delay = Math.min(2 * delay, LAST_RETRY_MS);
    }
    this.running = undefined;
  }

  private next(): Write | undefined {
    if (this.unanswered) return this.unanswered;
    const intent = this.nextIntent();
    this.unanswered = intent && { ...intent, requestId: crypto.randomUUID() };
    return this.unanswered;
  }

  private nextIntent(): Intent | undefined {
    if (this.decisions[0]) return this.decisions[0];
    const { wantsText, version, refusedVersion, changedSettings: settings } = this;
    this.wantsText = false; // What is typed from now on waits for its own pause.
    if (wantsText && !this.isStored(version) && !(refusedVersion && isSameVersion(version, refusedVersion))) {
      return { kind: "text", text: version.text, conflicts: this.host.merged && version.conflicts };
    }
    return isEmpty(settings) || this.refusals.settings ? undefined : { kind: "settings", settings };
  }

  /** Throws if the outcome is still unknown. */
  private async attempt(write: Write): Promise<void> {
    const { saved } = this;
    const following = this.revisions.get(saved.revision + 1);
    if (write.kind === "text" && following) {
      const hasLanded = isSameVersion(versionOf(following), versionAfter(write, saved));
      return hasLanded ? this.finish(write) : this.startAgain(versionOf(saved));
    }
    try {
      this.note(await send(this.stet, write, saved));
    } catch (error) {
      return this.afterFailure(write, error as Error);
    }
    this.finish(write);
  }

  private async afterFailure(write: Write, error: Error): Promise<void> {
    // A sign-in that has lapsed says nothing of an earlier attempt.
    if (isTemporary(error) || (write.isRepeat && hasReason(error, "unauthenticated"))) throw error;
    if (hasReason(error, "stale")) this.note(await read(this.stet, this.saved));
    // At the same revision, it is a suggestion that is stale.
    const isOvertaken = hasReason(error, "stale") && this.newest.revision > this.saved.revision;
    if (isOvertaken) this.startAgain(this.baseAfterStale(write));
    else this.finish(write, error);
  }

  /** After very many changes, a write that did land is `stale` too. The stored text then resembles what it made. */
  private baseAfterStale(write: Write): Version {
    const { saved, newest } = this;
    if (newest.revision - saved.revision <= SURELY_REMEMBERED_REVISIONS || !write.isRepeat) return versionOf(saved);
    const { text } = versionAfter(write, saved);
    const hasLanded = distance(text, newest.text) < distance(saved.text, newest.text);
    return withText(versionOf(saved), hasLanded ? text : saved.text);
  }

  private startAgain(base: Version): void {
    this.unanswered = undefined;
    this.wantsText = true;
    this.catchUp(base);
  }

  private finish(write: Write, refusal?: Error): void {
    this.unanswered = undefined;
    const made = versionAfter(write, this.saved);
    if (write.kind === "text")
      [this.refusals.text, this.refusedVersion] = [
        refusal,
        refusal && { text: write.text, conflicts: write.conflicts ?? [] },
      ];
    else if (write.kind === "settings") this.finishSettings(write.settings, refusal);
    else this.decisions.shift();
    this.catchUp(refusal ? versionOf(this.saved) : made);
    if (write.kind === "accept" || write.kind === "dismiss") this.host.decided(write, refusal);
  }

  private finishSettings(sent: Settings, refusal?: Error): void {
    const changedSince = Object.entries(this.changedSettings).filter(
      ([name, value]) => JSON.stringify(value) !== JSON.stringify(sent[name as keyof Settings]),
    );
    if (!refusal) this.changedSettings = Object.fromEntries(changedSince);
    else if (changedSince.length === 0) this.refusals.settings = refusal;
  }

  private note(document: LiveDocument): void {
    if (document.revision >= this.newest.revision) this.newest = document;
    this.revisions.set(document.revision, document);
    for (const revision of [...this.revisions.keys()].slice(0, -KEPT_REVISIONS)) this.revisions.delete(revision);
  }

  private catchUp(base: Version): void {
    this.saved = this.newest;
    const [before, stored] = [this.text, versionOf(this.saved)];
    if (this.host.merged && !isSameVersion(stored, base)) {
      this.setVersion(mergeVersions(base, this.version, stored));
      this.host.merged(before);
    }
    this.host.changed();
  }

  private setVersion(version: Version): void {
    this.version = version;
    if (this.isStored(version)) this.refusals.text = this.refusedVersion = undefined;
  }

  private isStored(version: Version): boolean {
    return this.host.merged ? isSameVersion(version, versionOf(this.saved)) : version.text === this.saved.text;
  }

  private sleep(milliseconds: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, milliseconds);
      this.wake = () => resolve(clearTimeout(timer));
    });
  }
}

function isEmpty(settings: Settings): boolean {
  return Object.keys(settings).length === 0;
}
