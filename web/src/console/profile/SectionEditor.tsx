import type { Profile, SentenceNeed } from "../../client";
import { Badge } from "../ui/Badge";
import { Button } from "../ui/Button";
import { Card } from "../ui/Card";
import { Diff } from "../ui/Diff";
import { Fold } from "../ui/Fold";
import { Notice } from "../ui/Notice";
import { ago } from "../ui/wording";
import type { Caret } from "./caret";
import { PromptBox } from "./PromptBox";
import { purposeOf, textOf, titleOf } from "./sections";
import type { ProfileDraft } from "./useProfileDraft";

interface SectionEditorProps {
  section: string;
  profile: Profile;
  draft: ProfileDraft;
  /** A save is under way, or waits for a conflict to be settled. */
  isSettling: boolean;
  caret: Caret | undefined;
  onCaret: (caret: Caret) => void;
  marked: SentenceNeed[];
  onRemove: (() => void) | undefined;
}

export function SectionEditor(props: SectionEditorProps) {
  const { section, profile, draft, isSettling, caret, onCaret, marked, onRemove } = props;
  const [base, theirs] = [draft.base.texts[section] ?? textOf(profile, section), textOf(profile, section)];
  const { editedAt, editSource } = profile.sections[section] ?? {};

  const lastEdit = editedAt && (
    <span class="hint">
      Edited {editSource === "recommendation" ? "from feedback" : "directly"} {ago(editedAt)}
    </span>
  );
  return (
    <Card
      title={titleOf(section)}
      about={purposeOf(profile, section)}
      badges={section in draft.changed && <Badge tone="warning">Not saved</Badge>}
      actions={
        (lastEdit || onRemove) && (
          <>
            {lastEdit}
            {onRemove && (
              <Button small variant="quiet" disabled={section in draft.changed} onClick={onRemove}>
                Remove
              </Button>
            )}
          </>
        )
      }
    >
      {theirs !== base && !isSettling && (
        <Notice>
          <p role="status">
            {section in profile.sections
              ? "Someone else has changed this text. Saving merges their changes with yours, or asks you."
              : "Someone else has removed this text. Saving asks whether to keep yours."}
          </p>
          <Fold summary="Show theirs">
            <Diff before={base} after={theirs} labels={[`Version ${draft.base.version}`, "Now"]} />
          </Fold>
        </Notice>
      )}
      <PromptBox
        section={section}
        value={draft.texts[section] ?? theirs}
        onChange={(text) => draft.type(section, text)}
        caret={caret}
        onCaret={onCaret}
        marked={marked}
      />
    </Card>
  );
}
