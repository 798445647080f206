import { Lock, LockOpen, Plus, ShieldCheck, ShieldOff, Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Label, LiveProject, ProjectLabels } from "../../client";
import { useStet } from "../app/context";
import { useAction } from "../hooks/useAction";
import { Badge } from "../ui/Badge";
import { Button, IconButton } from "../ui/Button";
import { Card } from "../ui/Card";
import { Confirm } from "../ui/Dialog";
import { Select } from "../ui/fields";
import { ago, count } from "../ui/wording";
import type { Move } from "./MoveDialog";

interface LabelsCardProps {
  project: LiveProject;
  isOwner: boolean;
  labels: ProjectLabels;
  nameOf: (uid: string) => string;
  onMove: (move: Move) => void;
}

export function LabelsCard({ project, isOwner, labels: { labels, currentVersion }, nameOf, onMove }: LabelsCardProps) {
  const { projectId } = project;
  const chatLabel = project.chatLabel ?? (labels.some(({ label }) => label === "production") ? "production" : "latest");
  const firstName = isOwner ? "production" : "staging";
  const add = (
    <Button icon={Plus} onClick={() => onMove({ name: labels.length ? "" : firstName, version: currentVersion })}>
      New label
    </Button>
  );
  return (
    <Card title="Labels" about={`The newest version is ${currentVersion}. A labelled version is kept.`} actions={add}>
      {labels.length === 0 ? (
        <p class="muted">
          With no label, every change reaches your users at once. Set one, and let your agent read that instead.
        </p>
      ) : (
        <ul class="lines labels">
          {labels.map((label) => (
            <LabelRow
              key={label.label}
              {...{ project, isOwner, label }}
              isForGuests={label.label === chatLabel}
              behind={currentVersion - label.version}
              movedBy={nameOf(label.movedBy)}
              onMove={() => onMove({ name: label.label, version: currentVersion })}
            />
          ))}
        </ul>
      )}
      {isOwner && labels.length > 0 && <ChatLabel {...{ projectId, chatLabel, labels }} />}
    </Card>
  );
}

interface LabelRowProps extends Pick<LabelsCardProps, "project" | "isOwner"> {
  label: Label;
  isForGuests: boolean;
  behind: number;
  movedBy: string;
  onMove: () => void;
}

function LabelRow({ project, isOwner, label: shown, isForGuests, behind, movedBy, onMove }: LabelRowProps) {
  const { label, version, rollout, movedAt } = shown;
  const stet = useStet();
  const { projectId, protectedLabels, provenLabels } = project;
  const [deleting, setDeleting] = useState(false);
  const isProtected = protectedLabels.includes(label);
  const protect = useAction(() => {
    const others = protectedLabels.filter((each) => each !== label);
    return stet.call("updateProject", { projectId, protectedLabels: isProtected ? others : [...others, label] });
  });
  const isProven = provenLabels.includes(label);
  const prove = useAction(() => {
    const others = provenLabels.filter((each) => each !== label);
    return stet.call("updateProject", { projectId, provenLabels: isProven ? others : [...others, label] });
  });

  return (
    <li class="row spread">
      <div>
        <p class="row text">
          <strong>{label}</strong> Version {version}
          {behind > 0 ? (
            <Badge tone="warning">{count(behind, "version")} behind</Badge>
          ) : (
            <Badge tone="good">Newest</Badge>
          )}
          {rollout && (
            <Badge tone="info">
              Version {rollout.version} for {rollout.percent}%
            </Badge>
          )}
          {isProtected && <Badge>Owner only</Badge>}
          {isProven && <Badge>Needs a check</Badge>}
          {isForGuests && <Badge tone="info">Guests' chat</Badge>}
        </p>
        <p class="hint">
          Moved by {movedBy}, {ago(movedAt)}
        </p>
      </div>
      {(isOwner || !isProtected) && (
        <div class="row">
          <Button small onClick={onMove}>
            Move<span class="visually-hidden"> {label}</span>
          </Button>
          {isOwner && (
            <Button small variant="quiet" icon={isProtected ? LockOpen : Lock} onClick={protect.run}>
              {isProtected ? "Let editors move" : "Let only me move"}
              <span class="visually-hidden"> {label}</span>
            </Button>
          )}
          {isOwner && (
            <Button small variant="quiet" icon={isProven ? ShieldOff : ShieldCheck} onClick={prove.run}>
              {isProven ? "Require no check" : "Require a check"}
              <span class="visually-hidden"> before {label} moves</span>
            </Button>
          )}
          <IconButton icon={Trash2} label={`Delete ${label}`} onClick={() => setDeleting(true)} />
        </div>
      )}
      {deleting && (
        <Confirm
          title={`Delete ${label}?`}
          verb="Delete"
          danger
          onConfirm={() => stet.call("deleteLabel", { projectId, label, expectedVersion: version })}
          onClose={() => setDeleting(false)}
        >
          <p class="muted">An agent that asks for this label will get no prompt, and has to use its own fallback.</p>
        </Confirm>
      )}
    </li>
  );
}

function ChatLabel({ projectId, chatLabel, labels }: { projectId: string; chatLabel: string; labels: Label[] }) {
  const stet = useStet();
  const choose = useAction((label: string) => stet.call("updateProject", { projectId, chatLabel: label }));
  return (
    <div class="inset">
      <Select
        label="Guests chat with"
        hint="For Stet's own chat. Members always get the newest version."
        value={chatLabel}
        options={[["latest", "The newest version"], ...labels.map(({ label }) => [label, label] as const)]}
        onChange={choose.run}
      />
    </div>
  );
}
