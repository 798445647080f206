import { StetError } from "../client/errors";

const SECRET = /^stet_([A-Za-z0-9_-]+)_[0-9a-f]{48}$/;

export interface Answer<Body> {
  /** Undefined if the `If-None-Match` still holds. */
  body: Body | undefined;
  etag: string | null;
}

/** Requests to one project, with its key. */
export class Api {
  readonly #url: string;
  readonly #base: string;
  readonly #secret: string;

  constructor(
    url: string | undefined,
    secret: string | undefined,
    readonly timeoutMs: number,
  ) {
    const [whole, projectId] = SECRET.exec(secret?.trim() ?? "") ?? [];
    if (!whole) throw new TypeError("secret must be the whole secret of a project's key, which starts with stet_.");
    if (!url || !/^https?:\/\//.test(url)) {
      throw new TypeError("url must be the address of Stet's console or of stet_api, starting with https://.");
    }
    this.#url = url.trim().replace(/(\/api)?\/*$/, "");
    this.#base = `${this.#url}/api/projects/${projectId}/`; // The function answers under /api too.
    this.#secret = whole;
  }

  /** A 304, or a success whose JSON has the `expected` field. */
  async send<Body>(path: string, expected: keyof Body, request: { body?: string; etag?: string | null }) {
    const headers = new Headers({ Authorization: `Bearer ${this.#secret}`, "Content-Type": "application/json" });
    if (request.etag) headers.set("If-None-Match", request.etag);
    let response: Response;
    let text: string;
    try {
      response = await fetch(this.#base + path, {
        method: request.body ? "POST" : "GET",
        body: request.body,
        headers,
        redirect: "manual",
        cache: "no-store", // Next.js would otherwise keep the answer.
        signal: AbortSignal.timeout(this.timeoutMs),
      });
      text = await response.text();
    } catch (cause) {
      throw new StetError(`No answer from ${this.#url}.`, { reason: "network" }, { cause });
    }
    const body = parsed(text);
    if (response.status === 304 || (response.ok && body?.[expected] !== undefined)) {
      return { body, etag: response.headers.get("ETag") } as Answer<Body>;
    }
    if (body?.error?.details?.reason) throw new StetError(body.error.message, body.error.details);
    const message = `${this.#url} answered ${response.status}, and not as Stet does. Check the url.`;
    throw new StetError(message, { reason: "network" });
  }
}

function parsed(text: string) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
