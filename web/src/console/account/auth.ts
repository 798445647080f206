import { FirebaseError } from "firebase/app";
import {
  type Auth,
  applyActionCode,
  browserPopupRedirectResolver,
  confirmPasswordReset,
  createUserWithEmailAndPassword,
  GoogleAuthProvider,
  onIdTokenChanged,
  sendEmailVerification,
  sendPasswordResetEmail,
  signInWithEmailAndPassword,
  signInWithPopup,
  type User,
} from "firebase/auth";
import type { Backend } from "../app/backend";
import { forgetDrafts, keepOnlyDraftsOf } from "../hooks/useDraft";

export interface Account {
  uid: string;
  email: string | null;
  emailVerified: boolean;
}

/** The account that the local stack creates, and that the `stet` command uses. */
export const LOCAL_OWNER = { email: "owner@example.com", password: "stet-local" };

const WRONG = "The email address or the password is wrong.";
const ADVICE: Record<string, string> = {
  "auth/invalid-credential": WRONG,
  "auth/wrong-password": WRONG,
  "auth/user-not-found": WRONG,
  "auth/invalid-email": "That is not an email address.",
  "auth/missing-email": "Type your email address first.",
  "auth/email-already-in-use": "That address has an account already. Sign in instead.",
  "auth/weak-password": "Choose a password of at least six characters.",
  "auth/too-many-requests": "There have been too many attempts. Wait a little, and try again.",
  "auth/network-request-failed": "The sign-in service did not answer. Check your connection.",
  "auth/popup-blocked": "The browser blocked the sign-in window. Allow pop-ups for this site.",
  "auth/popup-closed-by-user": "The sign-in window was closed before it finished.",
  "auth/operation-not-allowed": "This way of signing in is off. Turn it on under Authentication in Firebase.",
  "auth/configuration-not-found": "Sign-in is not set up. Set up Authentication in the Firebase console.",
  "auth/unauthorized-domain": "Add this site to the authorised domains under Authentication in Firebase.",
};

async function explained<Result>(attempt: Promise<Result>): Promise<Result> {
  try {
    return await attempt;
  } catch (cause) {
    const advice = cause instanceof FirebaseError && ADVICE[cause.code];
    throw advice ? new Error(advice, { cause }) : cause;
  }
}

export function watchAccount(auth: Auth, next: (account: Account | null) => void): () => void {
  return onIdTokenChanged(auth, async (user) => {
    if (!user) return next(null);
    const { uid, email, emailVerified } = user;
    keepOnlyDraftsOf(uid);
    await renewIfNewlyVerified(user).catch(() => {}); // Offline. The calls that follow will say so.
    if (auth.currentUser === user && user.emailVerified === emailVerified) next({ uid, email, emailVerified });
  });
}

/** The server goes by the ID token, which may be up to an hour older than the verification. */
async function renewIfNewlyVerified(user: User): Promise<void> {
  const { claims } = await user.getIdTokenResult();
  if (user.emailVerified && !claims.email_verified) await user.getIdToken(true);
}

export async function signIn(auth: Auth, email: string, password: string): Promise<void> {
  await explained(signInWithEmailAndPassword(auth, email, password));
}

export async function signInWithGoogle(auth: Auth): Promise<void> {
  await explained(signInWithPopup(auth, new GoogleAuthProvider(), browserPopupRedirectResolver));
}

export async function signUp(backend: Backend, email: string, password: string): Promise<void> {
  await explained(createUserWithEmailAndPassword(backend.auth, email, password));
  await sendVerification(backend);
}

export async function resetPassword(auth: Auth, email: string): Promise<void> {
  await explained(sendPasswordResetEmail(auth, email)).catch((error: Error) => {
    throw error.message === WRONG ? new Error("No account has that address.") : error;
  });
}

/** The emulator sends no email, so on the local stack this follows the link itself. */
export async function replaceLocalPassword(backend: Backend, email: string, password: string): Promise<void> {
  if (email.toLowerCase() === LOCAL_OWNER.email) {
    throw new Error(`The stet command signs in to this account, so its password stays ${LOCAL_OWNER.password}.`);
  }
  await resetPassword(backend.auth, email);
  await explained(confirmPasswordReset(backend.auth, await lastCodeFor(backend, email), password));
  await signIn(backend.auth, email, password);
}

/** Reloads the page, so that nothing of this account stays in memory for the next. */
export async function signOut(auth: Auth): Promise<void> {
  await auth.signOut();
  forgetDrafts();
  location.assign("/");
}

/** The emulator sends no email, so on the local stack this also follows the link. */
export async function sendVerification(backend: Backend): Promise<void> {
  const { auth, authEmulator } = backend;
  const user = auth.currentUser;
  if (!user) return;
  await explained(sendEmailVerification(user));
  if (!authEmulator) return;
  await applyActionCode(auth, await lastCodeFor(backend, user.email ?? ""));
  await checkVerified(auth);
}

export async function checkVerified(auth: Auth): Promise<boolean> {
  await auth.currentUser?.reload();
  return auth.currentUser?.emailVerified ?? false;
}

async function lastCodeFor({ auth, authEmulator }: Backend, address: string): Promise<string> {
  const response = await fetch(`${authEmulator}/emulator/v1/projects/${auth.app.options.projectId}/oobCodes`);
  const { oobCodes } = (await response.json()) as { oobCodes: { email: string; oobCode: string }[] };
  return oobCodes.findLast(({ email }) => email === address.toLowerCase())?.oobCode ?? "";
}
