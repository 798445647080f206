import { X } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Member, ProjectView } from "../../client";
import { useSignedIn } from "../app/context";
import { paths } from "../app/router";
import { useAction } from "../hooks/useAction";
import { useDraft } from "../hooks/useDraft";
import { Badge } from "../ui/Badge";
import { Button, IconButton } from "../ui/Button";
import { Card } from "../ui/Card";
import { Confirm } from "../ui/Dialog";
import { Form } from "../ui/Form";
import { optionsOf, Select, TextField } from "../ui/fields";
import { showToast } from "../ui/toasts";
import { labelFor } from "../ui/wording";

const ROLES = { tester: "Tester", editor: "Editor" };

export function Members({ project, members }: { project: ProjectView; members: Member[] }) {
  const isOwner = project.role === "owner";
  return (
    <Card title="Members" about="Testers chat and comment. Editors also review and edit. The owner manages members.">
      <ul class="lines">
        {members.map((member) => (
          <MemberRow key={member.memberId} projectId={project.projectId} member={member} canManage={isOwner} />
        ))}
      </ul>
      {isOwner && <Invite projectId={project.projectId} />}
    </Card>
  );
}

function MemberRow({ projectId, member, canManage }: { projectId: string; member: Member; canManage: boolean }) {
  const { stet, uid } = useSignedIn();
  const { memberId, role } = member;
  const name = member.email ?? member.uid;
  const [isRemoving, setIsRemoving] = useState(false);

  async function remove() {
    await stet.call("removeMember", { projectId, memberId });
    showToast({ text: `${name} is no longer a member.` });
  }

  return (
    <li class="row spread">
      <span class="row text">
        {name}
        {member.uid === uid && <Badge>You</Badge>}
        {member.status === "invited" && <Badge tone="warning">Invited</Badge>}
      </span>
      <span class="row muted">
        {labelFor({ ...ROLES, owner: "Owner" }, role)}
        {canManage && role !== "owner" && (
          <IconButton icon={X} label={`Remove ${name}`} onClick={() => setIsRemoving(true)} />
        )}
      </span>
      {isRemoving && (
        <Confirm title={`Remove ${name}?`} verb="Remove" danger onConfirm={remove} onClose={() => setIsRemoving(false)}>
          <p>They stop being a member at once. Their comments stay.</p>
        </Confirm>
      )}
    </li>
  );
}

function Invite({ projectId }: { projectId: string }) {
  const { stet, isLocal } = useSignedIn();
  const [email, setEmail] = useDraft(`invitation ${projectId}`, "");
  const [role, setRole] = useState<keyof typeof ROLES>("tester");
  const add = useAction(async () => {
    await stet.call("addMember", { projectId, email, role });
    setEmail((latest) => (latest === email ? "" : latest));
  }, "inline");

  return (
    <Form class="stack tight inset" error={add.error} onSubmit={add.run}>
      <div class="inline-fields">
        <TextField
          label="Email"
          name="email"
          type="email"
          required
          value={email}
          onChange={(typed) => setEmail(() => typed)}
        />
        <Select label="Role" value={role} options={optionsOf(ROLES)} onChange={setRole} />
        <Button type="submit" busy={add.busy}>
          Add
        </Button>
      </div>
      <p class="hint">
        Stet sends no email, so give them this link: <code>{location.origin + paths.invitation}</code>
        {isLocal && " It works only on this computer, until you deploy Stet."} Adding a member again changes their role.
      </p>
    </Form>
  );
}
