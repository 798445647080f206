import type { Auth } from "firebase/auth";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useAction } from "../hooks/useAction";
import { draftKeys } from "../hooks/useDraft";
import { Confirm } from "../ui/Dialog";
import { atWork, saveDocuments } from "../write/unsaved";
import { signOut } from "./auth";

/** The drafts that hold someone's words, by the start of their key. The others only say what is open or chosen. */
const WRITTEN = {
  "document ": "edits to a document",
  "profile ": "changes to a profile",
  "behaviour ": "changes to an agent's behaviour",
  "expectations ": "a case's expectations",
  "settings ": "changes to settings",
  "new project": "a new project",
  "proposal ": "a proposed edit",
  "comment ": "a comment",
  "message ": "a message",
};

/** Signing out forgets whatever is unsaved, so it asks first. Returns the way to start, and the question to show. */
export function useSignOut(auth: Auth, uid: string): [start: () => void, question: ComponentChildren] {
  const [unsaved, setUnsaved] = useState<string[]>([]);

  const start = useAction(async () => {
    const keys = (await saveDocuments()) ? draftKeys(uid) : ["document ", ...draftKeys(uid)];
    const found = Object.entries(WRITTEN).filter(([start]) => keys.some((key) => key.startsWith(start)));
    if (found.length > 0) setUnsaved(found.map(([, what]) => what));
    else await signOut(auth);
  });

  function giveUp() {
    atWork.clear();
    return signOut(auth);
  }

  const question = unsaved.length > 0 && (
    <Confirm
      title="Sign out without saving?"
      verb="Sign out anyway"
      danger
      onConfirm={giveUp}
      onClose={() => setUnsaved([])}
    >
      <p>Not saved yet: {new Intl.ListFormat("en").format(unsaved)}. Signing out now loses that.</p>
    </Confirm>
  );
  return [start.run, question];
}
