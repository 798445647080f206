/** The server may add reasons, so keep a default branch. `network` and `cancelled` come from this client. */
export type Reason =
  | "invalidInput"
  | "tooLarge"
  | "noComments"
  | "nothingToApply"
  | "modelNotConfigured"
  | "unauthenticated"
  | "permissionDenied"
  | "notFound"
  | "alreadyApplied"
  | "stale"
  | "withheld"
  | "contended"
  | "stopped"
  | "unproven"
  | "rateLimited"
  | "dailyCap"
  | "modelUnavailable"
  | "modelQuota"
  | "modelAuth"
  | "modelBadReply"
  | "modelContextTooSmall"
  | "modelTimeout"
  | "databaseUnavailable"
  | "databaseDenied"
  | "authUnavailable"
  | "queueUnavailable"
  | "internal"
  | "network"
  | "cancelled"
  | (string & {});

export interface ErrorDetails {
  reason: Reason;
  field?: string;
  limit?: number;
  retryAfterSeconds?: number;
  logId?: string;
  /** With `unproven`: the run that stands in the way, if the text has had one. */
  runId?: string | null;
  /** With `unproven`: what the gate lacks, and the version that a run must compare the text with. */
  lacks?: string;
  baselineVersion?: number | null;
  /** With `stale`, from a change to a profile. */
  currentVersion?: number;
  /** With `stale`, from a save that could not be merged. */
  conflicts?: MergeConflict[];
}

/** A passage that two people changed in different ways. `line`, `start` and `end` are in the text that both began from. */
export interface MergeConflict {
  section: string;
  line: number;
  start: number;
  end: number;
  base: string;
  yours: string;
  theirs: string;
}

/** A refusal or a failure. Branch on `reason`, and show `message`: it names the cause and what to do. */
export class StetError extends Error {
  override readonly name = "StetError";
  readonly reason: Reason;
  readonly details: ErrorDetails;

  constructor(message: string, details: ErrorDetails, options?: ErrorOptions) {
    super(message, options);
    this.reason = details.reason;
    this.details = details;
  }
}

export function hasReason(error: unknown, ...reasons: Reason[]): error is StetError {
  return error instanceof StetError && reasons.includes(error.reason);
}

/** Whether the same request may work a moment later. A change may have landed, so keep its `requestId`. */
export function isTemporary(error: unknown): error is StetError {
  return hasReason(error, "network", "databaseUnavailable", "contended", "internal");
}

export function noAnswer(cause?: unknown): StetError {
  return new StetError("Stet did not answer. Check your connection and try again.", { reason: "network" }, { cause });
}
