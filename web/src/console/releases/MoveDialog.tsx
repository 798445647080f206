import { useCallback, useState } from "preact/hooks";
import { hasReason, type Label, type StetError } from "../../client";
import { useStet } from "../app/context";
import { navigate, paths } from "../app/router";
import { StartDialog } from "../checks/StartDialog";
import { useAction } from "../hooks/useAction";
import { useFresh } from "../hooks/useFresh";
import { useLoaded } from "../hooks/useLoaded";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Diff } from "../ui/Diff";
import { Form } from "../ui/Form";
import { Select, TextField } from "../ui/fields";
import { When } from "../ui/states";
import { showToast } from "../ui/toasts";
import { ago } from "../ui/wording";
import { Unproven } from "./Unproven";

interface MoveDialogProps {
  projectId: string;
  labels: Label[];
  isOwner: boolean;
  newest: number;
  /** The label to move, or the name to suggest for a new one. */
  name: string;
  onClose: () => void;
}

/** Shows what an agent on this label would get, before the label moves. */
export function MoveDialog({ projectId, labels, isOwner, newest, name: given, onClose }: MoveDialogProps) {
  const stet = useStet();
  const versionOf = (name: string) => labels.find(({ label }) => label === name)?.version;
  // Not live: if someone else moves the label, the server refuses, and only then is the new difference shown.
  const [from, setFrom] = useState(versionOf(given));
  const [name, setName] = useState(given);
  const [to, setTo] = useState(newest);
  const [note, setNote] = useState("");
  const [refusal, setRefusal] = useState<{ label: string; version: number; error: StetError }>();
  const [checking, setChecking] = useState(false);
  const label = name.trim();
  const unproven = refusal?.label === label && refusal.version === to ? refusal.error : undefined;

  const versions = useFresh(
    useCallback(() => stet.call("listVersions", { projectId, limit: 200 }), [stet, projectId]),
    newest,
  );
  const texts = useLoaded(
    useCallback(() => {
      const textOf = async (version: number) => (await stet.call("getPrompt", { projectId, version })).text;
      return Promise.all([from ? textOf(from) : "", textOf(to)]);
    }, [stet, projectId, from, to]),
  );

  const move = useAction(async (force: boolean) => {
    try {
      await stet.call("setLabel", {
        projectId,
        label,
        version: to,
        expectedVersion: from ?? 0,
        note: note.trim() || null,
        force,
      });
    } catch (error) {
      if (hasReason(error, "unproven")) return setRefusal({ label, version: to, error });
      if (hasReason(error, "stale")) {
        const now = await stet.call("listLabels", { projectId });
        setFrom(now.labels.find((each) => each.label === label)?.version);
      }
      throw error;
    }
    showToast({ text: `${label} is on version ${to}.` });
    onClose();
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

  const buttons = (
    <div class="row end">
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" variant="primary" busy={move.busy} disabled={!texts.value || to === from}>
        {!from ? "Set on" : to < from ? "Go back to" : "Promote"} version {to}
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
          <TextField label="Note for the history" name="note" value={note} onChange={setNote} />
        </div>
        {unproven && (
          <Unproven
            projectId={projectId}
            refusal={unproven}
            onCheck={() => setChecking(true)}
            onForce={isOwner ? () => move.run(true) : undefined}
          />
        )}
        <When loaded={texts}>
          {([before, after]) => {
            if (!from) return <p class="text inset">{after}</p>;
            if (before === after) return <p class="muted">The text is the same.</p>;
            return <Diff before={before} after={after} labels={[`Now: version ${from}`, `After: version ${to}`]} />;
          }}
        </When>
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
