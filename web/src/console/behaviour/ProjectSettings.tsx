import { useState } from "preact/hooks";
import type { ProjectView } from "../../client";
import { useStet } from "../app/context";
import { navigate, paths } from "../app/router";
import { useChanges } from "../hooks/useChanges";
import { useSave } from "../hooks/useSave";
import type { Projects } from "../projects/useProjects";
import { Button } from "../ui/Button";
import { Card } from "../ui/Card";
import { Confirm } from "../ui/Dialog";
import { Form } from "../ui/Form";
import { optionsOf, Select, TextField } from "../ui/fields";
import { showToast } from "../ui/toasts";

const CHAT_ACCESS = { members: "Members only", signedIn: "Anyone who is signed in" };
const EDITS_PER_SECTION = { one: "One", many: "Many, each decided alone" };
const AUTO_TRIAGE = { no: "When an editor asks", yes: "As comments arrive" };
const MASKS = {
  "": "Card numbers and keys",
  email: "Those, and email addresses",
  phone: "Those, and phone numbers",
  "email phone": "Those, email addresses and phone numbers",
};

export function ProjectSettings({ project, projects }: { project: ProjectView; projects: Projects }) {
  const { projectId } = project;
  const stet = useStet();
  const { name, chatAccess, editsPerSection, keepVersions } = project;
  const form = useChanges(`settings ${projectId}`, {
    name,
    chatAccess,
    editsPerSection,
    keepVersions: String(keepVersions),
    autoTriage: (project.autoTriage ? "yes" : "no") as keyof typeof AUTO_TRIAGE,
    mask: [...project.mask].sort().join(" ") as keyof typeof MASKS,
  });
  const [deleting, setDeleting] = useState(false);

  const save = useSave(form, async () => {
    await form.save(async ({ keepVersions: typed, autoTriage, mask, ...changed }) => {
      const request = {
        projectId,
        ...changed,
        keepVersions: typed ? Number(typed) : undefined,
        autoTriage: autoTriage && autoTriage === "yes",
        mask: mask?.split(" ").filter(Boolean) as ProjectView["mask"] | undefined,
      };
      projects.put(await stet.call("updateProject", request));
    });
    showToast({ text: "Saved." });
  });

  async function remove() {
    await stet.call("deleteProject", { projectId });
    projects.remove(projectId);
    navigate(paths.home);
  }

  return (
    <Card title="Project" about={`Its id is ${projectId}.`}>
      <Form error={save.error} onSubmit={save.run}>
        <TextField label="Name" required {...form.bind("name")} />
        <Select
          label="Who may chat"
          hint="Whoever chats spends your tokens, and may get the model to repeat its instructions."
          options={optionsOf(CHAT_ACCESS)}
          {...form.bind("chatAccess")}
        />
        {project.layout === "sections" && (
          <Select
            label="Edits to a section in one set"
            hint="With many, the model is asked a second time if an edit fails a check or a comment gets no answer."
            options={optionsOf(EDITS_PER_SECTION)}
            {...form.bind("editsPerSection")}
          />
        )}
        <TextField
          label="Versions to keep"
          hint="Older ones are deleted for good at the next change. Version 1 and labelled versions always stay."
          type="number"
          required
          min={1}
          max={1000}
          {...form.bind("keepVersions")}
        />
        {project.role === "owner" && (
          <>
            <Select label="Mask in new comments" options={optionsOf(MASKS)} {...form.bind("mask")} />
            <Select
              label="Find problems"
              hint="Finding them as comments arrive spends your own allowance."
              options={optionsOf(AUTO_TRIAGE)}
              {...form.bind("autoTriage")}
            />
          </>
        )}
        <div class="row spread">
          <Button type="submit" variant="primary" busy={save.busy} disabled={!form.isChanged || form.hasConflict}>
            Save
          </Button>
          {project.role === "owner" && (
            <Button variant="quiet" onClick={() => setDeleting(true)}>
              Delete the project
            </Button>
          )}
        </div>
      </Form>
      {deleting && (
        <Confirm
          title={`Delete ${project.name}?`}
          verb="Delete"
          danger
          onConfirm={remove}
          onClose={() => setDeleting(false)}
        >
          <p>Its profile, versions, comments and conversations go with it. This cannot be undone.</p>
          <p>
            To keep a copy, first run <code>stet project export FILE --project {projectId}</code>.
          </p>
        </Confirm>
      )}
    </Card>
  );
}
