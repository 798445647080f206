import { useCallback, useState } from "preact/hooks";
import { hasReason, type Label, StetError } from "../../client";
import { useStet } from "../app/context";
import { navigate, paths } from "../app/router";
import { StartDialog } from "../checks/StartDialog";
import { useAction } from "../hooks/useAction";
import { useFresh } from "../hooks/useFresh";
import { useIsShown } from "../hooks/useIsShown";
import { useLoaded } from "../hooks/useLoaded";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Form } from "../ui/Form";
import { Select, TextField } from "../ui/fields";
import { Notice } from "../ui/Notice";
import { When } from "../ui/states";
import { showToast } from "../ui/toasts";
import { ago } from "../ui/wording";
import { PromptChange } from "./PromptChange";
import { Unproven } from "./Unproven";
import { useProof } from "./useProof";

export const PERCENTS = [1, 5, 10, 25, 50, 75];

export interface Move {
  /** The label to move, or the name to suggest for a new one. */
  name: string;
  version: number;
  /** Without it, everyone gets the version. */
  percent?: number;
}

interface MoveDialogProps {
  projectId: string;
  labels: Label[];
  provenLabels: string[];
  isOwner: boolean;
  newest: number;
  suggested: Move;
  onClose: () => void;
}

/** Shows what an agent on this label would get, and what proof is lacking, before the label moves. */
export function MoveDialog({ projectId, labels, provenLabels, isOwner, newest, suggested, onClose }: MoveDialogProps) {
  const stet = useStet();
  // Not live: if someone else moves the label, the server refuses, and only then is the new difference shown.
  const [seen, setSeen] = useState(labels.find(({ label }) => label === suggested.name));
  const { version: from, rollout } = seen ?? {};
  const [name, setName] = useState(suggested.name);
  const [to, setTo] = useState(suggested.version);
  const [percent, setPercent] = useState(suggested.percent);
  const [note, setNote] = useState("");
  const [checking, setChecking] = useState(false);
  const label = name.trim();
  const { unproven, noteRefusal } = useProof({ projectId, label, version: to, percent }, provenLabels.includes(label));
  const isShown = useIsShown();

  const versions = useFresh(
    useCallback(() => stet.call("listVersions", { projectId, limit: 200 }), [stet, projectId]),
    newest,
  );
  const texts = useLoaded(
    useCallback(() => {
      const promptOf = (version: number) => stet.call("getPrompt", { projectId, version });
      return Promise.all([from ? promptOf(from) : undefined, promptOf(to)]);
    }, [stet, projectId, from, to]),
  );

  const move = useAction(async (force: boolean) => {
    try {
      await stet.call("setLabel", {
        projectId,
        label,
        version: to,
        percent,
        expectedVersion: from ?? 0,
        expectedRolloutVersion: rollout?.version ?? 0,
        note: note.trim() || null,
        force,
      });
    } catch (error) {
      if (hasReason(error, "unproven") && isShown()) return noteRefusal(error);
      if (hasReason(error, "stale") && !from) {
        const taken = "A label with this name exists already. Move that one, or choose another name.";
        throw new StetError(taken, { reason: "invalidInput", field: "label" });
      }
      if (hasReason(error, "stale")) {
        const now = await stet.call("listLabels", { projectId });
        const current = now.labels.find((each) => each.label === label);
        setSeen(current);
        if (!current) setPercent(undefined);
      }
      throw error;
    }
    showToast({ text: percent ? `${percent}% of users get version ${to}.` : `${label} is on version ${to}.` });
    if (isShown()) onClose();
  }, "inline");

  const times = new Map(versions.value?.versions.map(({ version, createdAt }) => [version, ago(createdAt)]));
  const known = new Set([newest, to, ...times.keys(), ...labels.map(({ version }) => version)]);
  const options = [...known]
    .sort((a, b) => b - a)
    .map((version) => {
      const names = labels.filter((each) => each.version === version).map(({ label }) => label);
      const about = [version === newest && "newest", ...names, times.get(version)].filter(Boolean).join(", ");
      return [String(version), `Version ${version} (${about})`] as const;
    });

  const shares = PERCENTS.map((each) => [String(each), `${each}% of users`] as const);
  const isSame = to === from || (to === rollout?.version && percent === rollout.percent);
  const verb = !from ? "Set on" : to < from ? "Go back to" : "Promote";

  const buttons = (
    <div class="row end">
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" variant="primary" busy={move.busy} disabled={!texts.value || isSame}>
        {percent ? `Give version ${to} to ${percent}%` : `${verb} version ${to}`}
      </Button>
    </div>
  );
  return (
    <Dialog title={from ? `Move ${name}` : "New label"} wide onClose={onClose}>
      <Form onSubmit={() => move.run(false)} error={move.error} actions={buttons}>
        <div class="field-grid">
          {!from && (
            <TextField
              label="Name"
              name="label"
              hint="Letters, digits, dots and dashes."
              required
              value={name}
              onChange={setName}
            />
          )}
          <Select label="Version" value={String(to)} options={options} onChange={(chosen) => setTo(Number(chosen))} />
          {from && (
            <Select
              label="Who gets it"
              value={String(percent ?? "")}
              options={[["", "Everyone"], ...shares]}
              onChange={(chosen) => setPercent(Number(chosen) || undefined)}
            />
          )}
          <TextField label="Note for the history" name="note" value={note} onChange={setNote} />
        </div>
        {rollout && rollout.version !== to && to !== from && (
          <Notice tone="warning">This ends the rollout of version {rollout.version}.</Notice>
        )}
        {unproven && (
          <Unproven
            projectId={projectId}
            refusal={unproven}
            onCheck={() => setChecking(true)}
            onForce={isOwner ? () => move.run(true) : undefined}
          />
        )}
        <When loaded={texts}>{([before, after]) => <PromptChange {...{ before, after }} />}</When>
      </Form>
      {checking && (
        <StartDialog
          projectId={projectId}
          subject={{ version: to }}
          against={from ? label : (unproven?.details.baselineVersion ?? undefined)}
          onStarted={(runId) => navigate(paths.run(projectId, runId))}
          onClose={() => setChecking(false)}
        />
      )}
    </Dialog>
  );
}
