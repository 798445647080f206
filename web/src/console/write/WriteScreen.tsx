import type { EditorView } from "@codemirror/view";
import { Settings2 } from "lucide-preact";
import { useCallback, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { DocumentView } from "../../client";
import type { Assistant, AssistantState } from "../../editors";
import { useStet } from "../app/context";
import { NoModel } from "../app/NoModel";
import { Link, paths } from "../app/router";
import { useLoaded } from "../hooks/useLoaded";
import { Button } from "../ui/Button";
import { explain, fieldOf } from "../ui/explain";
import { Form } from "../ui/Form";
import { TextField } from "../ui/fields";
import { Notice } from "../ui/Notice";
import { Page } from "../ui/Page";
import { When } from "../ui/states";
import { count } from "../ui/wording";
import { createEditor } from "./editor";
import { GuardCard } from "./GuardCard";
import { SaveStatus } from "./SaveStatus";
import { SettingsDialog } from "./SettingsDialog";
import { SuggestionList } from "./Suggestions";
import { useAssistant } from "./useAssistant";

export function WriteScreen({ documentId }: { documentId: string }) {
  const stet = useStet();
  const opened = useLoaded(useCallback(() => stet.call("getDocument", { documentId }), [stet, documentId]));
  return <When loaded={opened}>{(document) => <Workspace opened={document} />}</When>;
}

function Workspace({ opened }: { opened: DocumentView }) {
  const [assistant, state] = useAssistant(opened);
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView | undefined>(undefined);
  useLayoutEffect(() => {
    view.current = createEditor(assistant, host.current as HTMLElement);
    return () => view.current?.destroy();
  }, [assistant]);
  const focusText = () => view.current?.focus();
  const [isInSettings, setIsInSettings] = useState(false);

  const settingsButton = (
    <Button icon={Settings2} onClick={() => setIsInSettings(true)}>
      Settings
    </Button>
  );
  return (
    <Page title="Write" about={<Link to={paths.documents}>All documents</Link>} actions={settingsButton}>
      <NoModel>Spelling and grammar are checked offline, in English only. Clarity and engagement need a model.</NoModel>
      <div class="columns">
        <div class="card sheet">
          <div class="sheet-bar">
            <SaveStatus assistant={assistant} state={state} />
            <Conflicts assistant={assistant} state={state} onShow={focusText} />
          </div>
          <Title assistant={assistant} state={state} onDone={focusText} />
          <div ref={host} />
        </div>
        <div class="stack beside-sheet">
          <SuggestionList assistant={assistant} state={state} onShow={focusText} />
          <GuardCard assistant={assistant} state={state} />
        </div>
      </div>
      {isInSettings && (
        <SettingsDialog
          document={state.document}
          onSaved={() => assistant.refresh()}
          onClose={() => setIsInSettings(false)}
        />
      )}
    </Page>
  );
}

interface PartProps {
  assistant: Assistant;
  state: AssistantState;
}

function Title({ assistant, state: { document, errors }, onDone }: PartProps & { onDone: () => void }) {
  return (
    <Form class="stack tight" onSubmit={onDone}>
      <TextField
        label="Title"
        hideLabel
        placeholder="Untitled"
        value={document.title}
        onChange={(title) => assistant.configure({ title })}
        onBlur={() => assistant.save()}
      />
      {/* Not the form's own error, which would take the focus from someone who has gone on to the text. */}
      {errors.settings && fieldOf(errors.settings) === "title" && <p class="field-error">{explain(errors.settings)}</p>}
    </Form>
  );
}

function Conflicts({ assistant, state: { conflicts }, onShow }: PartProps & { onShow: () => void }) {
  const [first] = conflicts;
  if (!first) return null;
  const amount = new Set(conflicts.map(({ id }) => id)).size;
  const show = () => {
    onShow();
    assistant.select(first);
  };
  const action = (
    <Button small onClick={show}>
      Choose
    </Button>
  );
  return (
    <Notice tone="warning" action={action}>
      <p role="status">
        {count(amount, "passage")} {amount === 1 ? "was" : "were"} changed in two places at once. Both wordings are kept
        until you choose.
      </p>
    </Notice>
  );
}
