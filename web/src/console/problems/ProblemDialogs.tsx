import { useState } from "preact/hooks";
import type { Problem } from "../../client";
import { useStet } from "../app/context";
import { Confirm } from "../ui/Dialog";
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
  const rename = () => stet.call("updateProblem", { projectId, problemId: problem.problemId, title });
  return (
    <Confirm title="Rename the problem" verb="Rename" onConfirm={rename} onClose={onClose}>
      <TextField label="Title" name="title" value={title} onChange={setTitle} />
    </Confirm>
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
