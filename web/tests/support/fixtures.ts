import { test as base, expect } from "@playwright/test";
import { deleteApp, type FirebaseApp } from "firebase/app";
import { getFirestore } from "firebase/firestore";
import { getFunctions } from "firebase/functions";
import { Stet } from "../../src/client";
import { addDelays } from "./delays";
import { ScriptedModel } from "./model";
import { findStack, newAddress, type Stack, signedInApp } from "./stack";
import { ownStack } from "./workers";

export interface User {
  email: string;
  app: FirebaseApp;
  stet: Stet;
}

export const SECTIONS = {
  identityRole: "You help riders of a bike hire scheme. Greet {{name}} politely.",
  communicationStyle: "Be warm. Open every reply with thanks.",
  contentPriorities: "A day pass is $12. A full station gives 10 extra minutes.",
  engagementApproach: "Ask one question at a time. Always mention the annual pass.",
  keyFramings: "Never promise a refund.",
};

/** Firestore's SDK tries to load this when it loses its connection, and the Content-Security-Policy stops it. */
const CONNECTION_PROBE = "https://www.google.com/images/cleardot.gif";

interface Fixtures {
  model: ScriptedModel;
  newUser: (role: string) => Promise<User>;
  /** A new account for each test, so that none depends on another's data or allowance. */
  owner: User;
  /** A project of the owner's, with SECTIONS. */
  projectId: string;
  /** Another editor of that project. */
  editor: User;
}

export const test = base.extend<Fixtures, { stack: Stack; modelServer: ScriptedModel }>({
  stack: [async ({}, use) => use(await findStack()), { scope: "worker" }],

  modelServer: [
    async ({}, use) => {
      const server = new ScriptedModel();
      await server.listen(ownStack().modelPort);
      await use(server);
      server.close();
    },
    { scope: "worker" },
  ],

  model: [
    async ({ modelServer }, use) => {
      modelServer.reset();
      await use(modelServer);
    },
    { auto: true },
  ],

  newUser: async ({ stack }, use) => {
    const apps: FirebaseApp[] = [];
    await use(async (role) => {
      const email = newAddress(role);
      const app = await signedInApp(stack, email);
      apps.push(app);
      return { email, app, stet: new Stet(getFunctions(app), getFirestore(app)) };
    });
    await Promise.all(apps.map(deleteApp));
  },

  owner: async ({ newUser }, use) => use(await newUser("owner")),

  projectId: async ({ owner }, use) => {
    await use((await owner.stet.call("createProject", { name: "Bike hire", sections: SECTIONS })).projectId);
  },

  editor: async ({ owner, projectId, newUser }, use) => {
    const editor = await newUser("editor");
    await owner.stet.call("addMember", { projectId, email: editor.email, role: "editor" });
    await editor.stet.call("listProjects", {});
    await use(editor);
  },

  context: async ({ context }, use) => {
    await addDelays(context);
    await use(context);
  },

  /** Any test fails if its page throws, breaks the Content-Security-Policy or asks for anything past loopback. */
  page: async ({ page }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
    page.on("request", (request) => new URL(request.url()).hostname !== "127.0.0.1" && faults.push(request.url()));
    await use(page);
    // A call that is still being passed on fails as the page closes.
    if (!page.isClosed()) await page.unrouteAll({ behavior: "ignoreErrors" });
    expect(faults.filter((fault) => !fault.includes(CONNECTION_PROBE))).toEqual([]);
  },
});

export { expect };
