import { type DocumentReference, onSnapshot, type Query, Timestamp } from "firebase/firestore";
import { StetError } from "./errors";
import { toStetError } from "./firebaseErrors";

export interface Observer<Value> {
  next: (value: Value) => void;
  error: (error: StetError) => void;
}

export type Unsubscribe = () => void;

export function watchOne<Value>(reference: DocumentReference, observer: Observer<Value>): Unsubscribe {
  return onSnapshot(
    reference,
    (snapshot) => {
      if (snapshot.exists()) {
        observer.next(asJson(snapshot.data()) as Value);
      } else if (!snapshot.metadata.fromCache) {
        observer.error(new StetError("This no longer exists.", { reason: "notFound" }));
      }
    },
    (error) => observer.error(toStetError(error)),
  );
}

/**
 * Reports only lists that the server has confirmed. One from the SDK's cache may lack rows, or still hold a deleted row
 * beside the changes that were made with its deletion.
 */
export function watchMany<Value>(query: Query, observer: Observer<Value[]>): Unsubscribe {
  let hasNews = true;
  return onSnapshot(
    query,
    { includeMetadataChanges: true },
    (snapshot) => {
      hasNews ||= snapshot.docChanges().length > 0;
      if (!hasNews || snapshot.metadata.fromCache) return;
      hasNews = false;
      observer.next(snapshot.docs.map((found) => asJson(found.data()) as Value));
    },
    (error) => observer.error(toStetError(error)),
  );
}

/** Turns timestamps into ISO 8601, so that a listener's values have the same types as a call's. */
function asJson(value: unknown): unknown {
  if (value instanceof Timestamp) return value.toDate().toISOString();
  if (Array.isArray(value)) return value.map(asJson);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, asJson(field)]));
}
