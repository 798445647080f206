import { type FirebaseApp, initializeApp } from "firebase/app";
import { connectAuthEmulator, getAuth, signInWithEmailAndPassword } from "firebase/auth";
import { connectFirestoreEmulator, getFirestore, setLogLevel } from "firebase/firestore";
import { connectFunctionsEmulator, getFunctions } from "firebase/functions";
import { ownStack } from "./workers";

setLogLevel("silent"); // The SDK logs each refusal, and many tests expect one.

// The emulators close a connection after five idle seconds. On a busy machine Node may reuse one just as it closes.
const pooledFetch = globalThis.fetch;
globalThis.fetch = (input, init) => {
  const headers = new Headers(init?.headers);
  headers.set("Connection", "close");
  return pooledFetch(input, { ...init, headers });
};

/**
 * For waiting on a listener in Node. Now and then the emulator garbles its gRPC stream, if a write comes as the listener
 * starts (firebase-tools issue 8654). The SDK then waits for up to 90 seconds before it connects again.
 */
export const UNTIL_HEARD = { timeout: 120_000 };

export interface Stack {
  consoleUrl: string;
  firebase: { projectId: string; apiKey: string };
  emulators: Record<"auth" | "firestore" | "functions", string>;
}

export const PASSWORD = "a test password";

export async function findStack(): Promise<Stack> {
  const { consoleUrl } = ownStack();
  const response = await fetch(`${consoleUrl}/stet-config.json`);
  return { ...((await response.json()) as Stack), consoleUrl };
}

export function hostAndPort(address: string): [host: string, port: number] {
  const [host = "", port] = address.split(":");
  return [host, Number(port)];
}

export function newAddress(role: string): string {
  return `${role}-${crypto.randomUUID().slice(0, 8)}@example.com`;
}

/** A stock Firebase app, signed in to a new and verified account. */
export async function signedInApp({ firebase, emulators }: Stack, email: string): Promise<FirebaseApp> {
  await fetch(`http://${emulators.auth}/identitytoolkit.googleapis.com/v1/projects/${firebase.projectId}/accounts`, {
    method: "POST",
    headers: { Authorization: "Bearer owner", "Content-Type": "application/json" },
    body: JSON.stringify({ email, password: PASSWORD, emailVerified: true }),
  });
  const app = initializeApp(firebase, email);
  connectAuthEmulator(getAuth(app), `http://${emulators.auth}`, { disableWarnings: true });
  connectFunctionsEmulator(getFunctions(app), ...hostAndPort(emulators.functions));
  connectFirestoreEmulator(getFirestore(app), ...hostAndPort(emulators.firestore));
  await signInWithEmailAndPassword(getAuth(app), email, PASSWORD);
  return app;
}
