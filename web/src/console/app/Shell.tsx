import { useEffect, useMemo } from "preact/hooks";
import type { Account } from "../account/auth";
import { useSignOut } from "../account/useSignOut";
import { VerifyEmail } from "../account/VerifyEmail";
import { useLoaded } from "../hooks/useLoaded";
import { useProjects } from "../projects/useProjects";
import { When } from "../ui/states";
import { closeToast } from "../ui/toasts";
import { type Backend, isModelConfigured } from "./backend";
import { ConsoleStet } from "./ConsoleStet";
import { SignedInContext } from "./context";
import { Offline } from "./Offline";
import { Routes } from "./Routes";
import { useSegments } from "./router";
import { Sidebar } from "./Sidebar";

export function Shell({ backend, account }: { backend: Backend; account: Account }) {
  const { uid } = account;
  const stet = useMemo(() => new ConsoleStet(uid, backend.functions, backend.firestore), [uid, backend]);
  const segments = useSegments();
  const projects = useProjects(stet, segments[0] === "projects" ? segments[1] : undefined);
  // Until the answer comes, assume a model: a call that needs one says so itself.
  const hasModel = useLoaded(isModelConfigured).value ?? true;
  const signedIn = useMemo(
    () => ({ stet, uid, isLocal: Boolean(backend.authEmulator), hasModel }),
    [stet, uid, backend, hasModel],
  );
  const [signOut, signOutQuestion] = useSignOut(backend.auth, uid);
  useEffect(() => closeToast, []); // The last notification is not for whoever signs in next.

  return (
    <SignedInContext.Provider value={signedIn}>
      <div class="shell">
        <a class="skip-link" href="#main">
          Skip to the content
        </a>
        <Sidebar projects={projects} email={account.email} onSignOut={signOut} />
        {signOutQuestion}
        <main id="main">
          {account.email && !account.emailVerified && <VerifyEmail backend={backend} email={account.email} />}
          {segments[0] !== "write" && <Offline />}
          <When loaded={projects.all}>{() => <Routes projects={projects} />}</When>
        </main>
      </div>
    </SignedInContext.Provider>
  );
}
