import { ThumbsDown, ThumbsUp } from "lucide-preact";
import type { Comment } from "../../client";
import { useStet } from "../app/context";
import { useAction } from "../hooks/useAction";

const THUMBS = [
  ["up", "Good reply", ThumbsUp],
  ["down", "Bad reply", ThumbsDown],
] as const;

interface ThumbsProps {
  projectId: string;
  about: { sessionId: string; messageId: string };
  /** This person's ratings of the reply that have no text, as a listener has them. */
  votes: Comment[];
}

/** One vote for each person. Pressing the other thumb replaces it, and pressing the same one takes it back. */
export function Thumbs({ projectId, about, votes }: ThumbsProps) {
  const stet = useStet();
  const chosen = votes.at(-1)?.rating;
  const vote = useAction(async (rating: "up" | "down") => {
    for (const { commentId } of votes) await stet.call("deleteComment", { projectId, commentId });
    if (rating !== chosen) await stet.call("addComment", { projectId, rating, ...about });
  });

  return (
    <span class="thumbs">
      {THUMBS.map(([rating, label, Icon]) => (
        <button
          key={rating}
          type="button"
          class="icon-button"
          title={label}
          aria-label={label}
          aria-pressed={rating === chosen}
          aria-busy={vote.busy}
          aria-disabled={vote.busy || undefined}
          onClick={() => vote.run(rating)}
        >
          <Icon />
        </button>
      ))}
    </span>
  );
}
