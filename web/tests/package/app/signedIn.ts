import { getAuth, signInWithEmailAndPassword } from "firebase/auth";
import { Stet } from "stet-client";
import { firestore, functions } from "./firebase.js";

const given = Object.fromEntries(new URLSearchParams(location.search));
await signInWithEmailAndPassword(getAuth(), given.email ?? "", given.password ?? "");
document.querySelector(".firebase-emulator-warning")?.remove(); // It is outside any landmark, which axe reports.

export const stet = new Stet(functions, firestore);
export const copy = await stet.call("getDocument", { documentId: given.documentId ?? "" });
export const content = given.content ?? "";
