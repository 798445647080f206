import { type Reason, StetError } from "../../client";
import { count } from "./wording";

const WORDS: Partial<Record<Reason, string>> = {
  stale: "Someone else changed this a moment ago, so your change was not made. Look at theirs, and try again.",
  notFound: "This no longer exists, or is not shared with you.",
  alreadyApplied: "This has been applied already.",
  nothingToApply: "There is nothing left to apply.",
  noComments: "There are no comments to work from. Comment on a reply in Test first.",
  contended: "Too many changes arrived at once, so yours was not made. Try again.",
  unauthenticated: "Your sign-in was not accepted. Sign out, and sign in again.",
  databaseUnavailable: "Stet could not reach its database. Try again.",
  modelNotConfigured: "This needs a model, and none is configured.",
  modelTimeout: "The model took too long. Try again.",
  stopped: "You stopped this reply.",
};

/** The validator's phrases, and what a person would say instead. */
const PHRASES: [RegExp, string][] = [
  [/^must be (.+ or (less|more)|a whole number)$/, "Use $1"],
  [/^(is required|must not be blank)/, "Fill this in"],
  [/^(must|is|holds|has|needs) /, "This $1 "],
];

/** An error in the screen's words. One that the console made itself, or whose reason is not known here, keeps its own. */
export function explain(error: Error): string {
  if (!(error instanceof StetError)) return error.message;
  const { reason, field, limit = 0, retryAfterSeconds = 0, logId } = error.details;
  switch (reason) {
    case "invalidInput":
      return sentence(error.message.replace(`${field}: `, ""));
    case "tooLarge":
      return /bytes|characters/.test(error.message)
        ? `This is too long. The limit is ${count(limit, "character")}, or fewer with accents or in other scripts.`
        : `There are too many. The limit is ${limit.toLocaleString("en")}.`;
    case "rateLimited":
      return `You have used this hour's allowance. Try again in ${wait(retryAfterSeconds)}.`;
    case "dailyCap":
      return `Today's allowance of model calls is used up. Try again in ${wait(retryAfterSeconds)}.`;
    case "internal":
      return `Stet failed unexpectedly. Try again. If it goes on, give whoever runs Stet this code: ${logId}.`;
    default:
      return WORDS[reason] ?? error.message;
  }
}

/** The field of the request that an error is about, such as `behaviorRules.1`. */
export function fieldOf(error: Error | undefined): string | undefined {
  return error instanceof StetError ? error.details.field : undefined;
}

function sentence(problem: string): string {
  const text = PHRASES.reduce((text, [phrase, plain]) => text.replace(phrase, plain), problem);
  const startsWithPath = /^\S+[./]\w/.test(text);
  return (startsWithPath ? text : text.replace(/^./, (first) => first.toUpperCase())).replace(/\.?$/, ".");
}

function wait(seconds: number): string {
  const minutes = Math.ceil(seconds / 60);
  return minutes > 90 ? count(Math.round(minutes / 60), "hour") : count(minutes, "minute");
}
