import { useState } from "preact/hooks";
import type { ProfileView, SentenceNeed } from "../../client";
import { shownOffset } from "../../editors/text/lineEnds";
import { Form } from "../ui/Form";
import { SaveBar } from "../ui/SaveBar";
import { BlameCard } from "./BlameCard";
import { ConflictCard } from "./ConflictCard";
import type { Caret } from "./caret";
import { NoteField } from "./NoteField";
import { testedSentences } from "./needs";
import { OutlineCard } from "./OutlineCard";
import { SectionEditor } from "./SectionEditor";
import { namesOf, textOf } from "./sections";
import { TidyCard } from "./TidyCard";
import { useProfileDraft } from "./useProfileDraft";
import { useProfileSave } from "./useProfileSave";
import { useTidying } from "./useTidying";

interface ProfileEditorProps {
  projectId: string;
  current: ProfileView;
  onRead: (profile: ProfileView) => void;
  onShowVersion: (version: number) => void;
  onRemove: (name: string) => void;
}

export function ProfileEditor({ projectId, current, onRead, onShowVersion, onRemove }: ProfileEditorProps) {
  const { profile } = current;
  const draft = useProfileDraft(projectId, current);
  const names = [...new Set([...namesOf(profile), ...Object.keys(draft.changed)])];
  const save = useProfileSave(projectId, draft, current, onRead);
  const [caret, setCaret] = useState<Caret>();
  const tidying = useTidying(projectId, current.currentVersion);
  const hasUnsaved = Object.keys(draft.changed).length > 0;
  const tested = tidying.last.value?.baseVersion === current.currentVersion ? tidying.last.value : undefined;
  const marked = tested?.tidy?.outOfDate ? [] : testedSentences(tested);
  const jumpTo = ({ section, start }: SentenceNeed) =>
    setCaret({ section, position: shownOffset(textOf(profile, section), start), isJump: true });

  const saveBar = (
    <SaveBar form={{ ...draft, hasConflict: save.conflict !== undefined }} busy={save.busy}>
      <NoteField value={save.note} onChange={save.setNote} />
    </SaveBar>
  );
  return (
    <div class="columns profile">
      <Form error={save.error} actions={saveBar} onSubmit={save.run}>
        {save.conflict && <ConflictCard {...save.conflict} onChoose={save.run} />}
        {names.map((key) => (
          <SectionEditor
            key={key}
            section={key}
            profile={profile}
            draft={draft}
            isSettling={save.busy || save.conflict !== undefined}
            caret={caret?.section === key ? caret : undefined}
            onCaret={setCaret}
            marked={key in draft.changed ? [] : marked.filter(({ section }) => section === key)}
            onRemove={profile.layout === "verbatim" && names.length > 1 ? () => onRemove(key) : undefined}
          />
        ))}
      </Form>
      <div class="stack beside">
        <OutlineCard texts={names.map((key) => [key, draft.texts[key] ?? ""])} caret={caret} onJump={setCaret} />
        <BlameCard
          projectId={projectId}
          current={current}
          caret={caret}
          text={(caret && draft.texts[caret.section]) ?? ""}
          onShowVersion={onShowVersion}
        />
        <TidyCard
          projectId={projectId}
          tidying={tidying}
          hasUnsaved={hasUnsaved}
          onJump={tested && !hasUnsaved ? jumpTo : undefined}
        />
      </div>
    </div>
  );
}
