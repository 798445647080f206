import { useState } from "preact/hooks";
import { hasReason, type ProfileView, type RequestOf } from "../../client";
import { useStet } from "../app/context";
import { showDiscarded } from "../hooks/useChanges";
import { useDraft } from "../hooks/useDraft";
import { useSave } from "../hooks/useSave";
import { showToast } from "../ui/toasts";
import type { Passage, Side } from "./ConflictCard";
import { textOf } from "./sections";
import type { ProfileDraft } from "./useProfileDraft";

/** A save that the server could not merge. It holds only while the typing and the newest version stay as they were. */
interface Refusal {
  typed: string;
  version: number;
  passages: Passage[];
  isWhole: boolean;
}

type Merging = Pick<RequestOf<"editProfile">, "baseVersion" | "expectedVersion" | "prefer">;

/** Saves a draft with its note. The server merges it, and a person settles whatever the server will not. */
export function useProfileSave(
  projectId: string,
  draft: ProfileDraft,
  { currentVersion }: ProfileView,
  onRead: (profile: ProfileView) => void,
) {
  const stet = useStet();
  const [note, setNote] = useDraft(`note ${projectId}`, "");
  const [refusal, setRefusal] = useState<Refusal>();
  const sections = draft.changed;
  const typed = JSON.stringify(sections);
  const conflict = refusal?.typed === typed && refusal.version === currentVersion ? refusal : undefined;
  const edited = Object.entries(sections);

  function send(merging: Merging): Promise<ProfileView> {
    return draft.save(async () => {
      const saved = await stet.call("editProfile", { projectId, sections, ...merging, note: note.trim() || undefined });
      onRead(saved);
      return saved;
    });
  }

  async function saveMerged(): Promise<void> {
    try {
      const saved = await send({ baseVersion: draft.base.version });
      const isMerged = edited.some(([key, text]) => text !== textOf(saved.profile, key));
      showToast({ text: `Saved as version ${saved.currentVersion}${isMerged ? ", with their changes too" : ""}.` });
    } catch (error) {
      if (!hasReason(error, "stale")) throw error;
      const newest = await stet.call("getProfile", { projectId });
      onRead(newest);
      if (newest.currentVersion !== error.details.currentVersion) throw error;
      const whole = edited.map(([section, yours]) => ({ section, yours, theirs: textOf(newest.profile, section) }));
      const { conflicts } = error.details;
      setRefusal({ typed, version: newest.currentVersion, passages: conflicts ?? whole, isWhole: !conflicts });
    }
  }

  async function settle({ version, isWhole }: Refusal, prefer: Side): Promise<void> {
    const bringBack = draft.remember();
    if (isWhole && prefer === "theirs") return showDiscarded(draft.discard());
    try {
      const saved = await send({
        expectedVersion: version,
        ...(!isWhole && { baseVersion: draft.base.version, prefer }),
      });
      const action = prefer === "theirs" ? { label: "Bring mine back", run: async () => bringBack() } : undefined;
      const text =
        saved.currentVersion > version ? `Saved as version ${saved.currentVersion}.` : `Version ${version} stands.`;
      showToast({ text, action });
    } catch (error) {
      if (!hasReason(error, "stale")) throw error;
      await saveMerged(); // The choice was about a version that is no longer the newest.
    }
  }

  const save = useSave(
    { isChanged: draft.isChanged, hasConflict: false },
    (side?: Side) => (conflict && side ? settle(conflict, side) : saveMerged()),
    () => draft.isChanged || setNote(() => ""),
  );
  return { ...save, conflict, note, setNote: (text: string) => setNote(() => text) };
}
