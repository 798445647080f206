import type { Profile, ProjectView, Proposal, RecommendationSet } from "../../client";
import { useStet } from "../app/context";
import { useDraft } from "../hooks/useDraft";
import { namesOf, textOf, titleOf } from "../profile/sections";
import { Confirm } from "../ui/Dialog";
import { Fold } from "../ui/Fold";
import { Checkbox, optionsOf, Segments, Select, TextArea } from "../ui/fields";
import { propose } from "./proposing";

const TYPES: Record<Proposal["type"], string> = { add: "Add", modify: "Change", remove: "Remove", move: "Move" };

interface Draft {
  type: Proposal["type"];
  targetSection: string;
  phrase: string;
  text: string;
  after: string;
  atStart: boolean;
  rationale: string;
}

const BLANK: Draft = { type: "add", targetSection: "", phrase: "", text: "", after: "", atStart: false, rationale: "" };

interface ProposeDialogProps {
  project: ProjectView;
  profile: Profile;
  onProposed: (set: RecommendationSet) => void;
  onClose: () => void;
}

export function ProposeDialog({ project, profile, onProposed, onClose }: ProposeDialogProps) {
  const { projectId } = project;
  const stet = useStet();
  const [draft, setDraft] = useDraft(`proposal ${projectId}`, BLANK);
  const bind = <Name extends keyof Draft>(name: Name) => ({
    value: draft[name],
    onChange: (value: Draft[Name]) => setDraft((old) => ({ ...old, [name]: value })),
  });

  const names = namesOf(profile);
  const targetSection = names.find((name) => name === draft.targetSection) ?? names[0] ?? "";
  const isPlaced = project.editsPerSection === "many" && (draft.type === "add" || draft.type === "move");
  const canReshape = project.editsPerSection === "many" && profile.layout === "verbatim";
  const types = optionsOf(TYPES).filter(([type]) => type !== "move" || canReshape);

  async function send() {
    const set = await propose(stet, projectId, toProposal({ ...draft, targetSection }));
    setDraft(() => BLANK);
    onProposed(set);
  }

  return (
    <Confirm title="Propose an edit" verb="Propose" onConfirm={send} onClose={onClose}>
      <p class="muted">It goes through the same checks as the model's edits, and you see it before it is applied.</p>
      {names.length > 1 && (
        <Select
          label={profile.layout === "verbatim" ? "Text" : "Section"}
          options={names.map((key) => [key, titleOf(key)])}
          {...bind("targetSection")}
          value={targetSection}
        />
      )}
      <Fold summary="What it says now">
        <p class="text inset">{textOf(profile, targetSection) || "Nothing."}</p>
      </Fold>
      <Segments label="Kind of edit" options={types} {...bind("type")} />
      {draft.type !== "add" && <TextArea label="Phrase in the text" required {...bind("phrase")} />}
      {(draft.type === "add" || draft.type === "modify") && <TextArea label="New text" required {...bind("text")} />}
      {isPlaced && canReshape && (
        <Checkbox label="Put it at the start" checked={draft.atStart} onChange={bind("atStart").onChange} />
      )}
      {isPlaced && !draft.atStart && (
        <TextArea
          label="After (optional)"
          hint="A few words of the line that it follows. Otherwise it goes at the end."
          rows={1}
          {...bind("after")}
        />
      )}
      <TextArea label="Why (optional)" rows={1} {...bind("rationale")} />
    </Confirm>
  );
}

function toProposal({ phrase, text, after, atStart, ...common }: Draft): Proposal {
  if (common.type === "add") return { ...common, addedContent: text, after, atStart };
  if (common.type === "move") return { ...common, movedContent: phrase, after, atStart };
  if (common.type === "remove") return { ...common, removedContent: phrase };
  return { ...common, modifiedFrom: phrase, modifiedTo: text };
}
