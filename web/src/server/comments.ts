/** A comment as the body of a request. */

export interface NewComment {
  /** What was wrong. Needed unless there is a `rating`. */
  text?: string;
  rating?: "up" | "down";
  /** In the format of any SDK that Stet reads. */
  messages?: readonly unknown[];
  tools?: readonly unknown[];
  variables?: Record<string, unknown>;
  /** The reply that is meant, from 0. Default: the one that triage finds, and until then the last. */
  messageIndex?: number;
  /** The `version` of the prompt that gave the reply. */
  version?: number | null;
  /** The text that was the system prompt. Default: the first. */
  promptName?: string;
  /** Your own id. Sending it again adds nothing, and another text or rating updates the comment. */
  externalId?: string;
  /** Whose conversation it is, by your app's own id. */
  userId?: string | number | null;
}

const LEAST_MEDIA_CHARACTERS = 10_000;
const BASE64 = /^(data:[^,]{0,200},)?[A-Za-z0-9+/_=\r\n-]+$/;

/** Its `requestId` makes it safe to send again. A misspelt field is passed on, for the server to refuse by name. */
export function commentBody({ messages, tools, variables, version, userId, ...others }: NewComment): string {
  if (!messages && (tools?.length || Object.keys(variables ?? {}).length)) {
    throw new TypeError("tools and variables belong to a conversation. Give its messages too.");
  }
  return JSON.stringify({
    ...others,
    conversation: messages && { messages: JSON.parse(JSON.stringify(messages, withoutMedia)), tools, variables },
    profileVersion: version,
    userId: userId?.toString() || undefined,
    requestId: crypto.randomUUID(),
  });
}

/** Stet keeps only a placeholder for an image, and one photo would pass the limit on a request. */
function withoutMedia(this: Record<string, unknown>, name: string, value: unknown): unknown {
  const given = this[name]; // A Buffer has already become JSON in `value`.
  if (ArrayBuffer.isView(given) || given instanceof ArrayBuffer) return "[data]";
  if (typeof value !== "string" || value.length <= LEAST_MEDIA_CHARACTERS || /signature/i.test(name)) return value;
  const [isEncoded, prefix] = BASE64.exec(value) ?? [];
  return isEncoded && (prefix || !["content", "text"].includes(name)) ? (prefix ?? "[data]") : value;
}
