import type { ProfileView } from "../../client";
import { useStet } from "../app/context";
import { useAction } from "../hooks/useAction";
import { useDraft } from "../hooks/useDraft";
import { PromptFile } from "../projects/PromptFile";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Form } from "../ui/Form";
import { TextArea, TextField } from "../ui/fields";
import { ErrorNotice } from "../ui/Notice";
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
  const add = useAction(async () => {
    const there = current.profile.sections[name]?.content;
    if (namesOf(current.profile).includes(name) && there !== draft.text) {
      throw new Error(`The profile already has a text named ${name}. Choose another name.`);
    }
    const sections = { [name]: draft.text };
    const saved = await stet.call("editProfile", { projectId, sections, baseVersion: current.currentVersion });
    setDraft(() => BLANK);
    onSaved(saved);
    showToast({ text: `Added ${name} as version ${saved.currentVersion}.` });
    onClose();
  }, "inline");

  return (
    <Dialog title="Add a text" onClose={onClose}>
      <Form onSubmit={add.run}>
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
        <ErrorNotice error={add.error} />
        <div class="row end">
          <PromptFile onRead={(text) => setDraft((old) => ({ ...old, text }))} />
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" busy={add.busy}>
            Add
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}

export function RemoveTextDialog({ projectId, current, name, onSaved, onClose }: TextDialogProps & { name: string }) {
  const stet = useStet();
  const [first, second] = namesOf(current.profile);
  const remove = useAction(async () => {
    const sections = { [name]: null };
    const saved = await stet.call("editProfile", { projectId, sections, baseVersion: current.currentVersion });
    onSaved(saved);
    showToast({ text: `Removed ${titleOf(name)} as version ${saved.currentVersion}.` });
    onClose();
  }, "inline");

  return (
    <Dialog title={`Remove ${titleOf(name)}?`} onClose={onClose}>
      <Form onSubmit={remove.run}>
        <p>
          This makes a new version without it, and reopens the comments that its edits answered. A rollback brings it
          back. {name === first && second && `${second} becomes the system prompt.`}
        </p>
        <ErrorNotice error={remove.error} />
        <div class="row end">
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="danger" busy={remove.busy}>
            Remove
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}
