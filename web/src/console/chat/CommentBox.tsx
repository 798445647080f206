import { Check, MessageSquarePlus } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { type Comment, hasReason } from "../../client";
import { useStet } from "../app/context";
import { useAction } from "../hooks/useAction";
import { useDraft } from "../hooks/useDraft";
import { Button } from "../ui/Button";
import { Form } from "../ui/Form";
import { TextArea } from "../ui/fields";

interface CommentBoxProps {
  projectId: string;
  about?: { sessionId: string; messageId: string };
  /** This person's comments on the same thing, as a listener has them. */
  stored?: Comment[];
  label: string;
  /** Beside the button. */
  children?: ComponentChildren;
}

export function CommentBox({ projectId, about, stored = [], label, children }: CommentBoxProps) {
  const stet = useStet();
  const draftKey = `comment ${about?.messageId ?? projectId}`;
  const [text, setText] = useDraft(draftKey, "");
  const [form, setForm] = useState<"unused" | "open" | "closed">(text ? "open" : "unused");
  const [answered, setAnswered] = useState<Comment[]>([]);
  const sent = new Map([...answered, ...stored].map((comment) => [comment.commentId, comment.text]));

  /** The comment that is on its way, or whose answer was lost, and those that there were before it. */
  const [unanswered, setUnanswered] = useDraft<{ text: string; earlier: string[] } | null>(`${draftKey} sent`, null);

  function close(sentText: string) {
    setUnanswered(() => null);
    setText((latest) => (latest === sentText ? "" : latest));
    setForm("closed");
  }

  const send = useAction(async () => {
    setUnanswered(() => ({ text, earlier: [...sent.keys()] }));
    const comment = await stet.call("addComment", { projectId, text, ...about });
    setAnswered((others) => [...others, comment]);
    close(text);
  }, "inline");

  useEffect(() => {
    if (!unanswered || send.busy) return;
    const isNew = ({ commentId }: Comment) => !unanswered.earlier.includes(commentId);
    if (stored.some((comment) => isNew(comment) && comment.text.trim() === unanswered.text.trim()))
      close(unanswered.text);
  });
  const error = !unanswered && hasReason(send.error, "network") ? undefined : send.error;

  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (form === "open") box.current?.querySelector("form")?.scrollIntoView({ block: "nearest" });
  }, [form]);

  const buttons = (
    <div class="row end">
      <Button variant="quiet" small onClick={() => setForm("closed")}>
        Cancel
      </Button>
      <Button type="submit" variant="primary" small busy={send.busy}>
        Send comment
      </Button>
    </div>
  );
  return (
    <div ref={box} class="stack tight comment-box">
      {[...sent].map(([commentId, words]) => (
        <p key={commentId} class="sent-comment text">
          <Check />
          <span>
            <strong>Comment sent.</strong> {words}
          </span>
        </p>
      ))}
      {form === "open" ? (
        <Form class="stack tight inset" error={error} actions={buttons} onSubmit={send.run}>
          <TextArea
            label="What should be different?"
            name="text"
            focused
            required
            submitsOnEnter
            value={text}
            onChange={(typed) => setText(() => typed)}
          />
        </Form>
      ) : (
        <div class="row">
          <Button small icon={MessageSquarePlus} focused={form === "closed"} onClick={() => setForm("open")}>
            {label}
          </Button>
          {children}
        </div>
      )}
    </div>
  );
}
