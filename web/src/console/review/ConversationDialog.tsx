import { useCallback, useEffect, useRef } from "preact/hooks";
import type { Comment, CommentDetails } from "../../client";
import { useStet } from "../app/context";
import { useLoaded } from "../hooks/useLoaded";
import { CAUSES } from "../problems/CorrectDialog";
import { Dialog } from "../ui/Dialog";
import { Fold } from "../ui/Fold";
import { When } from "../ui/states";
import { count, labelFor } from "../ui/wording";
import { type Call, type Step, stepsOf } from "./transcript";

const SPEAKERS = { user: "User", assistant: "Agent" };
const FOLDED = { system: "System message", tool: "Tool result" };

interface ConversationDialogProps {
  projectId: string;
  comment: Comment;
  onClose: () => void;
}

/** The whole conversation that a comment is about, which is read only when it is asked for. */
export function ConversationDialog({ projectId, comment: { commentId }, onClose }: ConversationDialogProps) {
  const stet = useStet();
  const details = useLoaded(
    useCallback(() => stet.call("getComment", { projectId, commentId, converted: true }), [stet, projectId, commentId]),
  );
  return (
    <Dialog title="Conversation" wide onClose={onClose}>
      <When loaded={details}>{(found) => <Transcript comment={found} />}</When>
    </Dialog>
  );
}

function Transcript({ comment: { conversation, messageIndex, text, rating, diagnosis } }: { comment: CommentDetails }) {
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => list.current?.querySelector("[aria-current]")?.scrollIntoView({ block: "center" }), []);
  if (!conversation) return <p class="muted">The conversation has been deleted.</p>;
  const { messages, tools = [], variables = {} } = conversation;
  const given = { Tools: tools, Variables: variables };

  return (
    <ol ref={list} class="transcript">
      {Object.entries(given).map(
        ([name, value]) =>
          Object.keys(value).length > 0 && (
            <li key={name}>
              <Fold summary={`${name} (${Object.keys(value).length})`}>
                <Data text={JSON.stringify(value, null, 2)} />
              </Fold>
            </li>
          ),
      )}
      {stepsOf(messages).map((step) => (
        <li
          key={step.index}
          class="stack tight"
          data-role={step.role}
          aria-current={step.index === messageIndex || undefined}
        >
          <Message step={step} />
          {step.index === messageIndex && (
            <p class="text inset" dir="auto">
              <strong>{rating ? `Thumbs ${rating}.` : "Comment:"}</strong> {text}
              {diagnosis && (
                <span class="diagnosis">
                  {diagnosis.fault}
                  {diagnosis.expected && `\nExpected: ${diagnosis.expected}`}
                  {`\nCause: ${labelFor(CAUSES, diagnosis.cause)}`}
                </span>
              )}
            </p>
          )}
        </li>
      ))}
    </ol>
  );
}

function Message({ step: { role, text, calls } }: { step: Step }) {
  if (role in FOLDED) {
    return (
      <Fold summary={`${labelFor(FOLDED, role)}, ${count(text.length, "character")}`}>
        <Data text={text} />
      </Fold>
    );
  }
  return (
    <>
      {(text || calls.length === 0) && (
        <div class="spoken">
          <p class="eyebrow">{labelFor(SPEAKERS, role)}</p>
          <p class="text" dir="auto">
            {text || <i class="muted">Nothing</i>}
          </p>
        </div>
      )}
      {calls.map((call, index) => (
        <ToolCall key={index} call={call} />
      ))}
    </>
  );
}

function ToolCall({ call: { name, input, result } }: { call: Call }) {
  return (
    <Fold summary={`Called ${name}`}>
      <p class="eyebrow">Arguments</p>
      <Data text={input} />
      <p class="eyebrow">Result</p>
      {result === undefined ? <p class="hint">None was logged.</p> : <Data text={result} />}
    </Fold>
  );
}

function Data({ text }: { text: string }) {
  return <p class="text inset data">{text || <i class="muted">Nothing</i>}</p>;
}
