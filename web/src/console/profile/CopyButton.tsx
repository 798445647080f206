import { Copy } from "lucide-preact";
import type { ProfileView } from "../../client";
import { useAction } from "../hooks/useAction";
import { Button } from "../ui/Button";
import { showToast } from "../ui/toasts";
import { asPrompt, namesOf } from "./sections";
import { useProfileDraft } from "./useProfileDraft";

/** Copies what is on the screen, saved or not. */
export function CopyButton({ projectId, current }: { projectId: string; current: ProfileView }) {
  const { texts, isChanged } = useProfileDraft(projectId, current);
  const isOneOfSeveral = current.profile.layout === "verbatim" && namesOf(current.profile).length > 1;
  const copy = useAction(async () => {
    await navigator.clipboard.writeText(asPrompt(current.profile, texts));
    showToast({
      text: `Copied the ${isOneOfSeveral ? "system prompt" : "profile as one prompt"}${isChanged ? ", with your unsaved changes" : ""}.`,
    });
  });
  return (
    <Button variant="quiet" icon={Copy} busy={copy.busy} onClick={copy.run}>
      Copy as a prompt
    </Button>
  );
}
