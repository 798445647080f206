import { Copy, Plus, X } from "lucide-preact";
import { useState } from "preact/hooks";
import type { CreatedKey, Key } from "../../client";
import { useStet } from "../app/context";
import { useAction } from "../hooks/useAction";
import type { Loaded } from "../hooks/useLoaded";
import { Badge } from "../ui/Badge";
import { Button, IconButton } from "../ui/Button";
import { Card } from "../ui/Card";
import { Confirm, Dialog } from "../ui/Dialog";
import { Form } from "../ui/Form";
import { Checkbox, optionsOf, TextField } from "../ui/fields";
import { ErrorNotice, Notice } from "../ui/Notice";
import { When } from "../ui/states";
import { ago } from "../ui/wording";
import { ReadingLines } from "./ReadingLines";

type Scope = Key["scopes"][number];

const SCOPES: Record<Scope, string> = {
  read: "Read the prompt and the labels",
  comment: "Comment and rate, as an outsider",
  edit: "Edit: all that an editor may, as for CI",
};

interface KeysCardProps {
  projectId: string;
  keys: Loaded<Key[]>;
  /** The label that a new key's example reads. */
  label: string;
}

export function KeysCard({ projectId, keys, label }: KeysCardProps) {
  const stet = useStet();
  const [adding, setAdding] = useState(false);
  const [revoking, setRevoking] = useState<Key>();
  const add = (
    <Button icon={Plus} onClick={() => setAdding(true)}>
      New key
    </Button>
  );
  return (
    <Card title="Keys" about="For your own programs." actions={add}>
      <When loaded={keys}>
        {(list) =>
          list.length === 0 ? (
            <p class="muted">There are no keys.</p>
          ) : (
            <ul class="lines">
              {list.map((key) => (
                <li key={key.keyId} class="row spread">
                  <div>
                    <p class="row text">
                      <strong>{key.name}</strong>
                      {key.scopes.map((scope) => (
                        <Badge key={scope}>{scope}</Badge>
                      ))}
                    </p>
                    <p class="hint">
                      <code>{key.keyId}</code> made {ago(key.createdAt)}
                    </p>
                  </div>
                  <IconButton icon={X} label={`Revoke ${key.name}`} onClick={() => setRevoking(key)} />
                </li>
              ))}
            </ul>
          )
        }
      </When>
      {adding && <NewKey {...{ projectId, label }} onMade={keys.reload} onClose={() => setAdding(false)} />}
      {revoking && (
        <Confirm
          title={`Revoke ${revoking.name}?`}
          verb="Revoke"
          danger
          onConfirm={() => stet.call("revokeKey", { projectId, keyId: revoking.keyId }).finally(keys.reload)}
          onClose={() => setRevoking(undefined)}
        >
          <p class="muted">Whatever uses this key is refused from its next request on. That cannot be undone.</p>
        </Confirm>
      )}
    </Card>
  );
}

interface NewKeyProps extends Omit<KeysCardProps, "keys"> {
  onMade: () => void;
  onClose: () => void;
}

function NewKey({ projectId, label: exampleLabel, onMade, onClose }: NewKeyProps) {
  const stet = useStet();
  const [name, setName] = useState("");
  const [scopes, setScopes] = useState<Scope[]>(["read", "comment"]);
  const [made, setMade] = useState<CreatedKey>();
  const create = useAction(async () => {
    // A key whose answer was lost exists all the same, and must be in the list.
    setMade(await stet.call("createKey", { projectId, name, scopes }).finally(onMade));
  }, "inline");

  const button = (
    <div class="row end">
      <Button type="submit" variant="primary" busy={create.busy} disabled={scopes.length === 0}>
        Make the key
      </Button>
    </div>
  );
  return (
    <Dialog title="New key" wide={Boolean(made)} onClose={onClose}>
      {made ? (
        <Secret made={made} label={exampleLabel} onClose={onClose} />
      ) : (
        <Form onSubmit={create.run} error={create.error} actions={button}>
          <TextField label="Name" name="name" placeholder="Website" required value={name} onChange={setName} />
          <div class="stack tight">
            {optionsOf(SCOPES).map(([scope, label]) => (
              <Checkbox
                key={scope}
                label={label}
                checked={scopes.includes(scope)}
                onChange={(on) => setScopes(on ? [...scopes, scope] : scopes.filter((each) => each !== scope))}
              />
            ))}
          </div>
        </Form>
      )}
    </Dialog>
  );
}

function Secret({
  made: { keyId, secret, scopes },
  label,
  onClose,
}: {
  made: CreatedKey;
  label: string;
  onClose: () => void;
}) {
  const [isCopied, setIsCopied] = useState(false);
  const copy = useAction(() => navigator.clipboard.writeText(secret ?? "").then(() => setIsCopied(true)), "inline");
  if (!secret) {
    return (
      <Notice tone="warning">The key was made, but its secret was lost on the way. Revoke it, and make another.</Notice>
    );
  }
  return (
    <>
      <Notice tone="warning">Keep the secret now. Stet stores only its hash, and cannot show it again.</Notice>
      <dl class="inset secret">
        <dt class="eyebrow">Secret (STET_KEY)</dt>
        <dd>{secret}</dd>
        <dt class="eyebrow">Address (STET_URL)</dt>
        <dd>{location.origin}</dd>
        <dt class="eyebrow">Id (the public key, for Langfuse's SDKs)</dt>
        <dd>{keyId}</dd>
      </dl>
      {scopes.some((scope) => scope !== "comment") && <ReadingLines label={label} />}
      <ErrorNotice error={copy.error} />
      <div class="row end">
        <Button icon={Copy} focused onClick={copy.run}>
          {isCopied ? "Copied" : "Copy the secret"}
        </Button>
        <Button variant="primary" onClick={onClose}>
          Done
        </Button>
      </div>
    </>
  );
}
