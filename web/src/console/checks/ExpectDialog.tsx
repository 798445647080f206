import type { Comment } from "../../client";
import { useStet } from "../app/context";
import { useDraft } from "../hooks/useDraft";
import { Confirm } from "../ui/Dialog";
import { Checkbox, TextArea, TextField } from "../ui/fields";
import { showToast } from "../ui/toasts";

interface ExpectDialogProps {
  projectId: string;
  comment: Comment;
  onClose: () => void;
}

export function ExpectDialog({ projectId, comment: { commentId, text, expect }, onClose }: ExpectDialogProps) {
  const stet = useStet();
  const saved = {
    contains: expect?.contains.join("\n") ?? "",
    notContains: expect?.notContains.join("\n") ?? "",
    callsTool: expect?.callsTool ?? "",
    callsNoTool: expect?.callsNoTool ?? false,
  };
  // Only the fields that were typed in, so that the others follow what anyone else saves.
  const [typed, setTyped] = useDraft<Partial<typeof saved>>(`expectations ${commentId}`, {});
  const form = { ...saved, ...typed };
  const type = (change: typeof typed) => setTyped((old) => ({ ...old, ...change }));

  function discard() {
    setTyped(() => ({}));
    onClose();
  }

  async function save() {
    const phrases = (name: "contains" | "notContains") =>
      typed[name]
        ?.split("\n")
        .map((line) => line.trim())
        .filter(Boolean) ?? expect?.[name];
    const changed = await stet.call("updateComment", {
      projectId,
      commentId,
      expect: {
        contains: phrases("contains"),
        notContains: phrases("notContains"),
        callsTool: form.callsTool.trim() || null,
        callsNoTool: form.callsNoTool,
      },
    });
    showToast({
      text: `From the next run, ${changed.expect ? "these expectations grade" : "a model grades"} this case.`,
    });
    setTyped(() => ({}));
  }

  return (
    <Confirm title="Expectations" verb="Save" onConfirm={save} onCancel={discard} onClose={onClose}>
      {text && (
        <blockquote class="quoted text" dir="auto">
          {text}
        </blockquote>
      )}
      <p class="muted">
        Code checks these, with no model call. Leave them all empty, and a model grades each reply against the comment.
      </p>
      <TextArea
        label="Must say"
        name="expect.contains"
        hint="One phrase to a line. Case and spacing do not matter."
        value={form.contains}
        onChange={(contains) => type({ contains })}
      />
      <TextArea
        label="Must not say"
        name="expect.notContains"
        value={form.notContains}
        onChange={(notContains) => type({ notContains })}
      />
      <TextField
        label="Must call this tool"
        name="expect.callsTool"
        value={form.callsTool}
        onChange={(callsTool) => type({ callsTool, callsNoTool: false })}
      />
      <Checkbox
        label="Must call no tool"
        checked={form.callsNoTool}
        onChange={(callsNoTool) => type({ callsNoTool, callsTool: "" })}
      />
    </Confirm>
  );
}
