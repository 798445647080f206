import { FirebaseError } from "firebase/app";
import { FunctionsError } from "firebase/functions";
import { type ErrorDetails, noAnswer, StetError } from "./errors";

/** Translates what the Firebase SDK throws, for calls and listeners alike. */
export function toStetError(cause: unknown): StetError {
  if (cause instanceof StetError) return cause;
  if (cause instanceof FunctionsError && isDetails(cause.details)) {
    const message = cause.message.replace(/ \[\d+\]$/, ""); // The SDK appends the HTTP status.
    return new StetError(message, cause.details, { cause });
  }
  switch (cause instanceof FirebaseError && cause.code.replace("functions/", "")) {
    case "cancelled":
      return new StetError("The request was cancelled.", { reason: "cancelled" }, { cause });
    case "unauthenticated":
      return new StetError("Your sign-in was not accepted. Sign in again.", { reason: "unauthenticated" }, { cause });
    case "permission-denied":
      return new StetError(
        "This no longer exists, or is not shared with you.",
        { reason: "permissionDenied" },
        { cause },
      );
    default:
      return noAnswer(cause);
  }
}

function isDetails(value: unknown): value is ErrorDetails {
  return typeof value === "object" && value !== null && "reason" in value;
}
