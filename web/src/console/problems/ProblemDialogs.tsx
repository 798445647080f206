import { useState } from "preact/hooks";
import type { Problem } from "../../client";
import { useStet } from "../app/context";
import { useAction } from "../hooks/useAction";
import { Button } from "../ui/Button";
import { Confirm, Dialog } from "../ui/Dialog";
import { Form } from "../ui/Form";
import { type Options, Select, TextField } from "../ui/fields";
import { count } from "../ui/wording";

interface ProblemDialogProps {
  projectId: string;
  problem: Problem;
  onClose: () => void;
}

export function RenameDialog({ projectId, problem, onClose }: ProblemDialogProps) {
  const stet = useStet();
  const [title, setTitle] = useState(problem.title);
  const save = useAction(async () => {
    await stet.call("updateProblem", { projectId, problemId: problem.problemId, title });
    onClose();
  }, "inline");
  const actions = (
    <div class="row end">
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" variant="primary" busy={save.busy}>
        Rename
      </Button>
    </div>
  );
  return (
    <Dialog title="Rename the problem" onClose={onClose}>
      <Form onSubmit={save.run} error={save.error} actions={actions}>
        <TextField label="Title" name="title" value={title} onChange={setTitle} />
      </Form>
    </Dialog>
  );
}

export function MergeDialog({ projectId, problem, others, onClose }: ProblemDialogProps & { others: Problem[] }) {
  const stet = useStet();
  const [mergeInto, setMergeInto] = useState("");
  return (
    <Confirm
      title="Merge the problem"
      verb="Merge"
      disabled={!mergeInto}
      onConfirm={() => stet.call("updateProblem", { projectId, problemId: problem.problemId, mergeInto })}
      onClose={onClose}
    >
      <p>
        “{problem.title}” is deleted, and the other problem gets its {count(problem.count, "comment")}.
      </p>
      <Select label="Merge into" value={mergeInto} options={problemOptions(others, true)} onChange={setMergeInto} />
    </Confirm>
  );
}

export function problemOptions(problems: Problem[], withNone: boolean): Options<string> {
  const options = problems.map(({ problemId, title }) => [problemId, title] as const);
  return withNone ? [["", "Choose a problem"], ...options] : options;
}
