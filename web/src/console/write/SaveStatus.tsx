import { CircleAlert, CircleCheck, LoaderCircle } from "lucide-preact";
import { hasReason } from "../../client";
import type { Assistant, AssistantState } from "../../editors";
import { Button } from "../ui/Button";
import { explain } from "../ui/explain";

export function SaveStatus({ assistant, state }: { assistant: Assistant; state: AssistantState }) {
  const { isSaved, isChecking } = state;
  const trouble = troubleOf(state);
  if (trouble) {
    return (
      <div class="save-status" data-tone="bad">
        <CircleAlert />
        <p role="alert">
          {!isSaved && <strong>Not saved</strong>} {trouble}
        </p>
        <Button small onClick={() => assistant.refresh()}>
          Try again
        </Button>
      </div>
    );
  }
  if (isSaved && state.conflicts.length > 0) {
    return (
      <div class="save-status" data-tone="warning">
        <CircleAlert />
        <p>Waiting for your choice</p>
      </div>
    );
  }
  return (
    <div class="save-status" data-tone="neutral">
      {isSaved && !isChecking ? <CircleCheck /> : <LoaderCircle class="spin" />}
      <p>{isSaved ? (isChecking ? "Saved, and checking…" : "Saved") : "Saving…"}</p>
    </div>
  );
}

function troubleOf({ errors: { connection, text, settings, listener }, isSaved }: AssistantState): string | undefined {
  const failure = text ?? listener;
  if (hasReason(failure, "notFound", "permissionDenied")) {
    return "This document has been deleted. Copy any text that you want to keep.";
  }
  if (connection && !isSaved) {
    return hasReason(connection, "network") ? "Stet cannot be reached. It keeps trying." : explain(connection);
  }
  if (failure) return explain(failure);
  return settings && "The title or a setting was refused.";
}
