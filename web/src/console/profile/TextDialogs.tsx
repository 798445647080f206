import type { ProfileView } from "../../client";
import { useStet } from "../app/context";
import { useDraft } from "../hooks/useDraft";
import { PromptFile } from "../projects/PromptFile";
import { Confirm } from "../ui/Dialog";
import { TextArea, TextField } from "../ui/fields";
import { showToast } from "../ui/toasts";
import { namesOf, titleOf } from "./sections";

interface TextDialogProps {
  projectId: string;
  current: ProfileView;
  onSaved: (profile: ProfileView) => void;
  onClose: () => void;
}

const BLANK = { name: "", text: "" };

export function AddTextDialog({ projectId, current, onSaved, onClose }: TextDialogProps) {
  const stet = useStet();
  const [draft, setDraft] = useDraft(`new text ${projectId}`, BLANK);
  const name = draft.name.trim();

  async function add() {
    const there = current.profile.sections[name]?.content;
    if (namesOf(current.profile).includes(name) && there !== draft.text) {
      throw new Error(`The profile already has a text named ${name}. Choose another name.`);
    }
    const sections = { [name]: draft.text };
    const saved = await stet.call("editProfile", { projectId, sections, baseVersion: current.currentVersion });
    setDraft(() => BLANK);
    onSaved(saved);
    showToast({ text: `Added ${name} as version ${saved.currentVersion}.` });
  }

  const openFile = <PromptFile onRead={(text) => setDraft((old) => ({ ...old, text }))} />;
  return (
    <Confirm title="Add a text" verb="Add" otherAction={openFile} onConfirm={add} onClose={onClose}>
      <TextField
        label="Name"
        hint="Its path in your repository, such as agents/billing.md or tools.json. The ending says how it is read."
        required
        value={draft.name}
        onChange={(name) => setDraft((old) => ({ ...old, name }))}
      />
      <TextArea
        label="Text"
        rows={8}
        required
        value={draft.text}
        onChange={(text) => setDraft((old) => ({ ...old, text }))}
      />
    </Confirm>
  );
}

export function RemoveTextDialog({ projectId, current, name, onSaved, onClose }: TextDialogProps & { name: string }) {
  const stet = useStet();
  const [first, second] = namesOf(current.profile);

  async function remove() {
    const sections = { [name]: null };
    const saved = await stet.call("editProfile", { projectId, sections, baseVersion: current.currentVersion });
    onSaved(saved);
    showToast({ text: `Removed ${titleOf(name)} as version ${saved.currentVersion}.` });
  }

  return (
    <Confirm title={`Remove ${titleOf(name)}?`} verb="Remove" danger onConfirm={remove} onClose={onClose}>
      <p>
        This makes a new version without it, and reopens the comments that its edits answered. A rollback brings it
        back. {name === first && second && `${second} becomes the system prompt.`}
      </p>
    </Confirm>
  );
}
