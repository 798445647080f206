import { isTemporary, type StetError } from "../client/errors";
import type { CommentDetails } from "../client/schema";
import { Api } from "./Api";
import { promptFor } from "./arms";
import { CachedPrompt } from "./CachedPrompt";
import { commentBody, type NewComment } from "./comments";
import { Prompt } from "./Prompt";

export interface ClientOptions {
  /** How old a prompt may get before it is fetched again, in the background. Default: 60. */
  cacheSeconds?: number;
  /** For each request. Default: 10. */
  timeoutSeconds?: number;
  /** Told of each failed fetch of a prompt. Default: a warning on the console. */
  onError?: (error: StetError) => void;
}

export interface PromptOptions {
  /** Default: `production`, unless there is a `version`. */
  label?: string | null;
  version?: number | null;
  /** The text to use while nothing has been fetched. */
  fallback?: string | null;
  /** Chooses the arm during a rollout. */
  userId?: string | number | null;
  /** Given each background fetch, for a runtime that would stop it once the response is sent. */
  waitUntil?: (refresh: Promise<void>) => void;
}

const RETRY_PAUSES_MS = [250, 1000];

/** One project, through one of its keys. Make one for the whole process. */
export class Client {
  private readonly api: Api;
  private readonly prompts = new Map<string, CachedPrompt>();

  /** `url` is the console's address, or that of the `stet_api` function. The secret names the project. */
  constructor(
    url: string | undefined,
    secret: string | undefined,
    private readonly options: ClientOptions = {},
  ) {
    this.api = new Api(url, secret, Math.ceil(1000 * (options.timeoutSeconds ?? 10)));
  }

  /**
   * Only the first call waits. Later ones answer from memory, and refresh it in the background once it is older than
   * `cacheSeconds`. If nothing could be fetched yet, this gives the `fallback`, or throws a `StetError` without one.
   */
  async prompt({ label, version, fallback, userId, waitUntil }: PromptOptions = {}): Promise<Prompt> {
    const cached = this.cached(label ?? undefined, version ?? undefined);
    const canAnswer = cached.answer || (cached.failure && typeof fallback === "string");
    if (!canAnswer) await cached.refresh();
    else if (cached.isDue) {
      const refresh = cached.refresh();
      waitUntil?.(refresh);
    }
    if (cached.answer) return promptFor(cached.answer, userId);
    if (typeof fallback !== "string") throw cached.failure;
    return new Prompt(fallback, null);
  }

  /** Sends a comment, a rating or both, and returns it as stored. Throws a `StetError` if it was not taken. */
  async comment(comment: NewComment): Promise<CommentDetails> {
    const body = commentBody(comment);
    const pauses = [...RETRY_PAUSES_MS];
    for (;;) {
      try {
        return (await this.api.send<CommentDetails>("comments", "commentId", { body })).body as CommentDetails;
      } catch (error) {
        if (!isTemporary(error) || pauses.length === 0) throw error;
      }
      await new Promise((resolve) => setTimeout(resolve, pauses.shift()));
    }
  }

  private cached(label: string | undefined, version: number | undefined): CachedPrompt {
    if (label !== undefined && version !== undefined) throw new TypeError("Give a label or a version, not both.");
    const [name, value] = version === undefined ? ["label", label || "production"] : ["version", version];
    const query = `${name}=${encodeURIComponent(value)}`;
    const warn = (error: StetError) => console.warn(`The prompt for ${query} could not be fetched. ${error.message}`);
    const { cacheSeconds = 60, onError = warn } = this.options;
    const cached = this.prompts.get(query) ?? new CachedPrompt(this.api, query, 1000 * cacheSeconds, onError);
    this.prompts.set(query, cached);
    return cached;
  }
}
