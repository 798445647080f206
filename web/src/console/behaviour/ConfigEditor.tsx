import { type ConfigView, hasReason, type LiveProject } from "../../client";
import { useStet } from "../app/context";
import { useChanges } from "../hooks/useChanges";
import { useSave } from "../hooks/useSave";
import { Form } from "../ui/Form";
import { SaveBar } from "../ui/SaveBar";
import { showToast } from "../ui/toasts";
import { AdvancedCard } from "./AdvancedCard";
import { type ConfigForm, toChanges, toForm } from "./configForm";
import { mergeRules, textsOf } from "./mergeRules";
import { PersonaCard } from "./PersonaCard";
import { RulesCard } from "./RulesCard";

interface ConfigEditorProps {
  projectId: string;
  config: LiveProject["config"];
  revision: number;
  onRead: (config: LiveProject["config"], revision: number) => void;
}

export function ConfigEditor({ projectId, config, revision, onRead }: ConfigEditorProps) {
  const stet = useStet();
  const form = useChanges(`behaviour ${projectId}`, toForm(config), {
    behaviorRules: { merge: mergeRules, stored: textsOf },
  });

  /** An answer has the layout in effect, whether or not the project chose it. */
  function read({ revision, ...answer }: ConfigView, messageLayout = config.messageLayout) {
    onRead({ ...answer, messageLayout }, revision);
  }

  async function send(changed: Partial<ConfigForm>) {
    const changes = toChanges(changed);
    try {
      read(
        await stet.call("updateConfig", { projectId, ...changes, expectedRevision: revision }),
        changes.messageLayout,
      );
    } catch (error) {
      if (hasReason(error, "stale")) read(await stet.call("getConfig", { projectId }));
      throw error;
    }
  }

  const save = useSave(form, async () => {
    await form.save(send);
    showToast({ text: "Saved. The next message uses these settings." });
  });

  return (
    <Form error={save.error} actions={<SaveBar form={form} busy={save.busy} />} onSubmit={save.run}>
      <RulesCard bind={form.bind} merged={form.changed.behaviorRules} />
      <PersonaCard bind={form.bind} />
      <AdvancedCard bind={form.bind} />
    </Form>
  );
}
