import { useCallback, useState } from "preact/hooks";
import type { CommentDetails, Diagnosis, Problem } from "../../client";
import { useStet } from "../app/context";
import { useLoaded } from "../hooks/useLoaded";
import { stepsOf } from "../review/transcript";
import { ConfirmForm, Dialog } from "../ui/Dialog";
import { optionsOf, Select, TextArea, TextField } from "../ui/fields";
import { When } from "../ui/states";
import { problemOptions } from "./ProblemDialogs";
import { useProblems } from "./useProblems";

export const CAUSES: Record<Diagnosis["cause"], string> = {
  instructions: "The instructions",
  tool: "A tool",
  user: "The user",
  unknown: "Unknown",
};

const NEW = "+";

interface CorrectDialogProps {
  projectId: string;
  commentId: string;
  onClose: () => void;
}

/** Corrects what the model found in a comment, or moves the comment to another problem. */
export function CorrectDialog({ projectId, commentId, onClose }: CorrectDialogProps) {
  const stet = useStet();
  const problems = useProblems(projectId);
  const details = useLoaded(
    useCallback(() => stet.call("getComment", { projectId, commentId, converted: true }), [stet, projectId, commentId]),
  );
  return (
    <Dialog title="Correct or move" onClose={onClose}>
      <When loaded={details}>
        {(comment) => (
          <When loaded={problems}>
            {(all) => <Correction projectId={projectId} comment={comment} problems={all} onClose={onClose} />}
          </When>
        )}
      </When>
    </Dialog>
  );
}

interface CorrectionProps {
  projectId: string;
  comment: CommentDetails;
  problems: Problem[];
  onClose: () => void;
}

function Correction({ projectId, comment, problems, onClose }: CorrectionProps) {
  const stet = useStet();
  const { commentId, conversation } = comment;
  const [problemId, setProblemId] = useState(comment.problemId ?? "");
  const [title, setTitle] = useState("");
  // Only what was changed is sent, so another editor's correction of another field stands.
  const [changes, setChanges] = useState<Partial<Diagnosis>>({});
  const { fault = "", expected = "", cause = "unknown", messageIndex } = { ...comment.diagnosis, ...changes };
  const change = (fields: Partial<Diagnosis>) => setChanges((earlier) => ({ ...earlier, ...fields }));

  const save = () =>
    stet.call("updateComment", {
      projectId,
      commentId,
      diagnosis: Object.keys(changes).length > 0 ? changes : undefined,
      problemId: ["", NEW, comment.problemId].includes(problemId) ? undefined : problemId,
      newProblem: problemId === NEW ? title : undefined,
    });

  const replies = stepsOf(conversation?.messages ?? [])
    .filter(({ role }) => role === "assistant")
    .map(({ index, text, calls }) => {
      const said = text || `Called ${calls.map(({ name }) => name).join(", ")}`;
      return [String(index), `${index}: ${said.slice(0, 70)}`] as const;
    });
  return (
    <ConfirmForm verb="Save" onConfirm={save} onClose={onClose}>
      <Select
        label="Problem"
        value={problemId}
        options={[...problemOptions(problems, !problemId), [NEW, "A new problem"]]}
        onChange={setProblemId}
      />
      {problemId === NEW && (
        <TextField label="Its title" name="newProblem" required value={title} onChange={setTitle} />
      )}
      {replies.length > 1 && (
        <Select
          label="The reply at fault"
          value={String(messageIndex)}
          options={replies}
          onChange={(index) => change({ messageIndex: Number(index) })}
        />
      )}
      <TextArea label="What went wrong" name="diagnosis.fault" value={fault} onChange={(fault) => change({ fault })} />
      <TextArea
        label="What it should have done"
        hint="Checks grade a new reply by this, unless the comment has words of its own."
        name="diagnosis.expected"
        value={expected}
        onChange={(expected) => change({ expected })}
      />
      <Select label="Cause" value={cause} options={optionsOf(CAUSES)} onChange={(cause) => change({ cause })} />
    </ConfirmForm>
  );
}
