import type { RequestOf } from "../../client";
import { asShown, retyped } from "../../editors/text/lineEnds";
import { useSignedIn } from "../app/context";
import { NoModel } from "../app/NoModel";
import { navigate, paths } from "../app/router";
import { useAction } from "../hooks/useAction";
import { showDiscarded } from "../hooks/useChanges";
import { useDraft } from "../hooks/useDraft";
import { SECTIONS } from "../profile/sections";
import { Button } from "../ui/Button";
import { Form } from "../ui/Form";
import { Checkbox, optionsOf, Segments, TextArea, TextField } from "../ui/fields";
import { Page } from "../ui/Page";
import { showToast } from "../ui/toasts";
import { PromptFile } from "./PromptFile";

const STARTS = { prompt: "Existing prompt", sections: "Five sections", interview: "Interview" };
type Start = keyof typeof STARTS;

interface Question {
  name: string;
  label: string;
  hint?: string;
}

const QUESTIONS: Record<Start, Question[]> = {
  prompt: [
    {
      name: "prompt",
      label: "System prompt",
      hint: "It is kept exactly as it is, with its own headings. No model is called.",
    },
  ],
  sections: SECTIONS.map(({ name, title, purpose }) => ({ name, label: title, hint: purpose })),
  interview: [
    { name: "audience", label: "Who will talk to the agent?" },
    { name: "purpose", label: "What should it help them do?" },
    { name: "tone", label: "How should it sound?" },
    { name: "emphasis", label: "What must it get right, or stress?" },
    { name: "questions", label: "What should it ask people?" },
  ],
};

const SORTED = "The model sorts it by whole paragraphs. No character is lost or reworded.";

interface Draft {
  name: string;
  start: Start;
  sortsPrompt: boolean;
  answers: Record<string, string>;
}

const BLANK: Draft = { name: "", start: "prompt", sortsPrompt: false, answers: {} };

export function NewProject() {
  const { stet, hasModel } = useSignedIn();
  const [draft, setDraft] = useDraft("new project", BLANK);
  const { name, start, sortsPrompt, answers } = draft;

  const answer = (name: string, text: string) =>
    setDraft((old) => ({ ...old, answers: { ...old.answers, [name]: text } }));

  function takeFile(text: string) {
    const typed = answers.prompt;
    answer("prompt", text);
    if (typed && typed !== text) showDiscarded(() => answer("prompt", typed));
  }

  const create = useAction(async () => {
    const { projectId, notice } = await stet.call("createProject", toRequest(draft));
    setDraft(() => BLANK);
    navigate(paths.project(projectId, "test"));
    showToast({ text: notice ?? `${name} is ready to test.` });
  }, "inline");

  const submit = (
    <div class="row end">
      <Button type="submit" variant="primary" busy={create.busy} disabled={start === "interview" && !hasModel}>
        Create project
      </Button>
    </div>
  );
  return (
    <Page
      title="New project"
      about="A project is one agent: its profile, its testers and their comments."
      width="narrow"
    >
      <Form class="card" error={create.error} actions={submit} onSubmit={create.run}>
        <TextField
          label="Name"
          name="name"
          required
          value={name}
          onChange={(name) => setDraft((old) => ({ ...old, name }))}
        />
        <Segments
          label="Start from"
          value={start}
          options={optionsOf(STARTS)}
          onChange={(start) => setDraft((old) => ({ ...old, start }))}
        />
        {start === "interview" && <NoModel>The interview needs one to write the sections.</NoModel>}
        {QUESTIONS[start].map(({ name, ...question }) => (
          <TextArea
            key={name}
            {...question}
            name={start === "prompt" ? name : `${start}.${name}`}
            hint={start === "prompt" && sortsPrompt ? SORTED : question.hint}
            rows={start === "prompt" ? 10 : 2}
            required={start === "prompt"}
            value={asShown(answers[name] ?? "")}
            onChange={(typed) => answer(name, retyped(answers[name] ?? "", typed))}
          />
        ))}
        {start === "prompt" && (
          <div class="row spread">
            <PromptFile onRead={takeFile} />
            {hasModel && (
              <Checkbox
                label="Sort it into five sections"
                checked={sortsPrompt}
                onChange={(sortsPrompt) => setDraft((old) => ({ ...old, sortsPrompt }))}
              />
            )}
          </div>
        )}
      </Form>
    </Page>
  );
}

function toRequest({ name, start, sortsPrompt, answers }: Draft): RequestOf<"createProject"> {
  if (start === "prompt") return { name, prompt: answers.prompt, layout: sortsPrompt ? "sections" : "verbatim" };
  return { name, [start]: Object.fromEntries(QUESTIONS[start].map(({ name }) => [name, answers[name] ?? ""])) };
}
