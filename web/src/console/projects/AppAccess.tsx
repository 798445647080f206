import type { ProjectView } from "../../client";
import { useStet } from "../app/context";
import { useChanges } from "../hooks/useChanges";
import { useSave } from "../hooks/useSave";
import { Button } from "../ui/Button";
import { Card } from "../ui/Card";
import { Form } from "../ui/Form";
import { optionsOf, Select } from "../ui/fields";
import { showToast } from "../ui/toasts";

const CHOICES = {
  none: "Nothing",
  comment: "Send ratings and comments",
  read: "Read labelled prompts",
  both: "Send ratings and comments, and read labelled prompts",
};
type Choice = keyof typeof CHOICES;
type Scopes = ProjectView["appAccess"];

const SCOPES: Record<Choice, Scopes> = { none: [], comment: ["comment"], read: ["read"], both: ["comment", "read"] };

function choiceOf(scopes: Scopes): Choice {
  return new Set(scopes).size > 1 ? "both" : (scopes[0] ?? "none");
}

export function AppAccess({ project: { projectId, role }, scopes }: { project: ProjectView; scopes: Scopes }) {
  const stet = useStet();
  const form = useChanges(`app access ${projectId}`, { appAccess: choiceOf(scopes) });
  const save = useSave(form, async () => {
    await form.save(({ appAccess }) =>
      stet.call("updateProject", { projectId, appAccess: appAccess && SCOPES[appAccess] }),
    );
    showToast({ text: "Saved." });
  });

  return (
    <Card title="Your app's users" about="Everyone who signs in to this Firebase project, anonymously too.">
      {role === "owner" ? (
        <Form error={save.error} onSubmit={save.run}>
          <Select
            label="What they may do"
            hint="Each has a daily limit on ratings and comments. Whoever may read sees the whole text under any label."
            options={optionsOf(CHOICES)}
            {...form.bind("appAccess")}
          />
          <div class="row">
            <Button type="submit" variant="primary" busy={save.busy} disabled={!form.isChanged || form.hasConflict}>
              Save
            </Button>
          </div>
        </Form>
      ) : (
        <p>What they may do: {CHOICES[choiceOf(scopes)].toLowerCase()}. The owner decides this.</p>
      )}
    </Card>
  );
}
