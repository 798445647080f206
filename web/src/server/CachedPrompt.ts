import { isTemporary, type StetError } from "../client/errors";
import type { PromptView } from "../client/schema";
import type { Api } from "./Api";

const RETRY_MS = 5000;

/** The last answer for one label or version. Only the first read waits for the network. */
export class CachedPrompt {
  answer: PromptView | undefined;
  /** Why the last fetch failed, if there has been no answer since. */
  failure: StetError | undefined;
  private etag: string | null = null;
  private refreshAt = 0;
  private fetching: Promise<void> | undefined;

  constructor(
    private readonly api: Api,
    private readonly query: string,
    private readonly cacheMs: number,
    private readonly onError: (error: StetError) => void,
  ) {}

  get isDue(): boolean {
    return Date.now() >= this.refreshAt;
  }

  /** Those who ask together share one fetch. If it fails, `failure` says why. */
  refresh(): Promise<void> {
    if (!this.fetching || this.isDue) {
      // A time, and not only a flag: an edge runtime may drop a fetch for good when its request ends.
      this.refreshAt = Date.now() + this.api.timeoutMs + RETRY_MS;
      this.fetching = this.fetch();
    }
    return this.fetching;
  }

  private async fetch(): Promise<void> {
    try {
      const path = `profile/prompt?${this.query}`;
      const { body, etag } = await this.api.send<PromptView>(path, "version", { etag: this.etag });
      if (body) [this.answer, this.etag] = [body, etag];
      this.failure = undefined;
      this.refreshAt = Date.now() + this.cacheMs;
    } catch (error) {
      const isWorthRetrying = isTemporary(error) || !this.answer;
      this.refreshAt = Date.now() + (isWorthRetrying ? Math.min(this.cacheMs, RETRY_MS) : this.cacheMs);
      this.failure = error as StetError;
      this.onError(this.failure);
    } finally {
      this.fetching = undefined;
    }
  }
}
