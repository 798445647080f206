import { useState } from "preact/hooks";
import type { Backend } from "../app/backend";
import { Logo } from "../app/Logo";
import { useAction } from "../hooks/useAction";
import { Button } from "../ui/Button";
import { Form } from "../ui/Form";
import { TextField } from "../ui/fields";
import { ErrorNotice, Notice } from "../ui/Notice";
import { LOCAL_OWNER, replaceLocalPassword, resetPassword, signIn, signInWithGoogle, signUp } from "./auth";

type Task = "signIn" | "signUp" | "reset";

const TITLES = { signIn: "Sign in to Stet", signUp: "Create your account", reset: "Set a new password" };

export function SignIn({ backend }: { backend: Backend }) {
  const isLocal = Boolean(backend.authEmulator);
  const isInvited = new URLSearchParams(location.search).has("invited");
  const [task, setTask] = useState<Task>(isInvited ? "signUp" : "signIn");
  const [email, setEmail] = useState("");
  const about = isInvited ? "Use the email address that you were invited with." : "The model proposes. You decide.";

  return (
    <main class="sign-in">
      <Logo />
      <div class="card">
        <div>
          <h1>{TITLES[task]}</h1>
          <p class="muted">{about}</p>
        </div>
        {task !== "reset" && !isLocal && <WithGoogle backend={backend} />}
        {task === "signIn" && isLocal && !isInvited && <AsLocalOwner backend={backend} />}
        <WithEmail key={task} backend={backend} task={task} email={email} onEmail={setEmail} />
      </div>
      <div class="row">
        <Button variant="quiet" small onClick={() => setTask(task === "signIn" ? "signUp" : "signIn")}>
          {{ signIn: "I need an account", signUp: "I have an account", reset: "Back to signing in" }[task]}
        </Button>
        {task === "signIn" && (
          <Button variant="quiet" small onClick={() => setTask("reset")}>
            I forgot my password
          </Button>
        )}
      </div>
    </main>
  );
}

function WithGoogle({ backend }: { backend: Backend }) {
  const enter = useAction(() => signInWithGoogle(backend.auth), "inline");
  return (
    <>
      <Button variant="primary" busy={enter.busy} onClick={enter.run}>
        Continue with Google
      </Button>
      <ErrorNotice error={enter.error} />
      <p class="divider">or</p>
    </>
  );
}

function AsLocalOwner({ backend }: { backend: Backend }) {
  const enter = useAction(() => signIn(backend.auth, LOCAL_OWNER.email, LOCAL_OWNER.password), "inline");
  return (
    <>
      <p class="divider">If you started Stet</p>
      <Button busy={enter.busy} onClick={enter.run}>
        Continue as {LOCAL_OWNER.email}
      </Button>
      <ErrorNotice error={enter.error} />
      <p class="divider">If you were invited</p>
    </>
  );
}

interface WithEmailProps {
  backend: Backend;
  task: Task;
  email: string;
  onEmail: (email: string) => void;
}

function WithEmail({ backend, task, email, onEmail }: WithEmailProps) {
  const [password, setPassword] = useState("");
  const [mailedTo, setMailedTo] = useState("");
  const sendsLink = task === "reset" && !backend.authEmulator;

  const submit = useAction(async () => {
    if (task === "signIn") return signIn(backend.auth, email, password);
    if (task === "signUp") return signUp(backend, email, password);
    if (!sendsLink) return replaceLocalPassword(backend, email, password);
    await resetPassword(backend.auth, email);
    setMailedTo(email);
  }, "inline");

  return (
    <Form onSubmit={submit.run}>
      {task === "reset" && !sendsLink && <Notice>A local Stet sends no email, so choose the new password here.</Notice>}
      <TextField label="Email" type="email" autocomplete="email" required value={email} onChange={onEmail} />
      {!sendsLink && (
        <TextField
          label="Password"
          type="password"
          autocomplete={task === "signIn" ? "current-password" : "new-password"}
          required
          value={password}
          onChange={setPassword}
        />
      )}
      <ErrorNotice error={submit.error} />
      {mailedTo && <Notice>If {mailedTo} has an account, a link to set its password is on its way.</Notice>}
      <Button type="submit" busy={submit.busy}>
        {{ signIn: "Sign in", signUp: "Create account", reset: sendsLink ? "Send the link" : "Set the password" }[task]}
      </Button>
    </Form>
  );
}
