/** The requests that change a document. Each is plain data, so that one can be sent again, even after a reload. */
import type { LiveDocument, RequestOf, Stet, Suggestion } from "../../client";
import { applyChanges } from "../text/diff";
import { Mapping } from "../text/follow";
import { type Conflict, type Version, versionOf, withText } from "./conflicts";

/** What a document has besides its text, such as its title and its language. */
export type Settings = Omit<
  RequestOf<"saveDocument">,
  "documentId" | "requestId" | "expectedRevision" | "text" | "conflicts"
>;

/** `suggestion` is at its offsets in `text`, which is what the editor held just before the writer accepted. */
export interface Acceptance {
  kind: "accept";
  suggestion: Suggestion;
  text: string;
  replacement: string;
}

export type Decision = Acceptance | { kind: "dismiss"; suggestion: Suggestion; addToDictionary: boolean };

/** A text that comes without `conflicts` leaves the stored ones standing. */
export type Intent =
  Decision | { kind: "text"; text: string; conflicts?: Conflict[] } | { kind: "settings"; settings: Settings };

export type Write = Intent & { requestId: string; isRepeat?: boolean };

/** Long enough for a cold start. Sending a write again does no harm. */
export const PATIENCE = { timeoutMs: 20_000 };

/** Makes the write, provided that `saved` is still the stored revision. Resolves with the document as it then is. */
export async function send(stet: Stet, write: Write, saved: LiveDocument): Promise<LiveDocument> {
  const request = { documentId: saved.documentId, requestId: write.requestId };
  const guarded = { ...request, expectedRevision: saved.revision };
  switch (write.kind) {
    case "text": {
      const conflicts = write.conflicts?.map(({ id, start, end, theirs }) => ({ id, start, end, setAside: theirs }));
      return stet.call("saveDocument", { ...guarded, text: write.text, conflicts }, PATIENCE);
    }
    case "settings":
      return stet.call("saveDocument", { ...guarded, ...write.settings }, PATIENCE);
    case "accept": {
      const accept = { ...guarded, suggestionId: write.suggestion.id, suggestedText: write.replacement };
      const { text, revision } = await stet.call("acceptSuggestion", accept, PATIENCE);
      // The answer does not say where the conflicts are now. A repeat's may be of a later revision, with other settings.
      return revision > saved.revision + 1 || saved.conflicts.length > 0
        ? read(stet, saved)
        : { ...saved, text, revision };
    }
    case "dismiss": {
      const { suggestion, addToDictionary } = write;
      await stet.call("dismissSuggestion", { ...request, suggestionId: suggestion.id, addToDictionary }, PATIENCE);
      return saved;
    }
  }
}

export function read(stet: Stet, { documentId }: { documentId: string }) {
  return stet.call("getDocument", { documentId }, PATIENCE);
}

/** What the write makes of the stored document. */
export function versionAfter(write: Write, saved: LiveDocument): Version {
  const stored = versionOf(saved);
  if (write.kind === "text") return { text: write.text, conflicts: write.conflicts ?? stored.conflicts };
  if (write.kind !== "accept") return stored;
  const places = new Mapping(write.text, stored.text).intact([write.suggestion]);
  const changes = places.map(({ start, end }) => ({ start, end, text: write.replacement }));
  return withText(stored, applyChanges(stored.text, changes));
}
