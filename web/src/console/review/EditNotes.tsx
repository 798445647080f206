import type { Recommendation } from "../../client";
import { PROMPT, titleOf } from "../profile/sections";

/** What a diff does not show: where a move goes, and the passage that an edit conflicts with. */
export function EditNotes({ edit: { type, atStart, after, conflict } }: { edit: Recommendation }) {
  return (
    <>
      {type === "move" && (
        <p class="text muted">
          It moves to {after ? "follow " : atStart ? "the start." : "the end."}
          {after && <q dir="auto">{after}</q>}
        </p>
      )}
      {conflict && (
        <p class="text">
          It {conflict.kind}{" "}
          {conflict.section && conflict.section !== PROMPT ? titleOf(conflict.section) : "the prompt"}, which says{" "}
          <q dir="auto">{conflict.quote}</q>
        </p>
      )}
    </>
  );
}
