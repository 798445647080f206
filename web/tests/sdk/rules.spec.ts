import { readFileSync } from "node:fs";
import {
  assertFails,
  assertSucceeds,
  initializeTestEnvironment,
  type RulesTestEnvironment,
} from "@firebase/rules-unit-testing";
import { expect, test } from "@playwright/test";
import { findStack, hostAndPort } from "../support/stack";

const PEOPLE = ["owner", "editor", "tester", "stranger", "signedOut"] as const;
type Person = (typeof PEOPLE)[number];
type Database = ReturnType<ReturnType<RulesTestEnvironment["unauthenticatedContext"]>["firestore"]>;

const EDITORS: Person[] = ["owner", "editor"];
const OWNED = { ownerId: "owner" };
const DOCUMENT = { ...OWNED, text: "One.", title: "", autoAnalyze: false, revision: 1, format: "text" };

/** Each stored path, what it holds, and who may read it. Everyone else is refused. */
const STORED: [path: string, data: object, readers: Person[]][] = [
  ["projects/p", { ...OWNED, editorIds: EDITORS, memberKeys: ["uid:owner", "uid:editor", "uid:tester"] }, EDITORS],
  ["projects/p/comments/owners", OWNED, EDITORS],
  ["projects/p/comments/testers", { ownerId: "tester" }, [...EDITORS, "tester"]],
  ["projects/p/sessions/owners", OWNED, EDITORS],
  ["projects/p/sessions/owners/messages/m", OWNED, EDITORS],
  ["projects/p/sessions/testers", { ownerId: "tester" }, [...EDITORS, "tester"]],
  ["projects/p/sessions/testers/messages/m", { ownerId: "tester" }, [...EDITORS, "tester"]],
  ["projects/p/sessions/testers/memoryRequests/1", { ownerId: "tester" }, []],
  ["profiles/p", OWNED, EDITORS],
  ["profiles/p/versions/1", OWNED, EDITORS],
  ["profiles/p/recommendationSets/s", OWNED, EDITORS],
  ["projects/p/problems/a", { count: 1 }, EDITORS],
  ["projects/p/triage/latest", { createdBy: "tester" }, EDITORS],
  ["projects/p/improvement/latest", { createdBy: "tester" }, EDITORS],
  ["projects/p/improvement/latest/private/search", {}, []],
  ["projects/p/triageRequests/a", {}, []],
  ["profiles/p/runs/r", { createdBy: "tester" }, EDITORS],
  ["profiles/p/runs/r/private/prompts", OWNED, []],
  ["projects/p/comments/testers/results/r", { ownerId: "tester" }, []],
  ["projects/p/comments/testers/results/diagnosis", { ownerId: "tester" }, EDITORS],
  ["modifiedAreas/ofProfile", { ...OWNED, targetType: "profile", targetId: "p" }, EDITORS],
  // The same id as the project's, which must give its editors nothing.
  ["modifiedAreas/ofDocument", { ...OWNED, targetType: "document", targetId: "p" }, ["owner"]],
  ["documents/d", DOCUMENT, ["owner"]],
  ["documents/d/suggestions/s", OWNED, ["owner"]],
  ["documents/d/status/analysis", OWNED, ["owner"]],
  ["documents/d/private/tracking", OWNED, []],
  ["writingDefaults/w", OWNED, ["owner"]],
  ["admin/systemRules", OWNED, []],
  ["allowances/owner", OWNED, []],
  ["usage/shard", OWNED, []],
  ["deletions/d", OWNED, []],
];

/** Each query, as its collection and its filters, and who may run it. */
const QUERIES: [collection: string, filters: Record<string, string>, readers: Person[]][] = [
  ["projects", {}, []],
  ["projects", { ownerId: "owner" }, ["owner"]],
  ["projects", { editorIds: "editor" }, ["editor"]],
  ["projects", { memberKeys: "uid:tester" }, []],
  ["projects/p/comments", {}, EDITORS],
  ["projects/p/comments", { ownerId: "tester" }, [...EDITORS, "tester"]],
  ["projects/p/sessions", {}, EDITORS],
  ["projects/p/sessions", { ownerId: "tester" }, [...EDITORS, "tester"]],
  ["projects/p/sessions/owners/messages", {}, EDITORS],
  ["projects/p/sessions/testers/messages", {}, [...EDITORS, "tester"]],
  ["projects/p/sessions/testers/memoryRequests", {}, []],
  ["profiles", {}, []],
  ["profiles", { ownerId: "owner" }, ["owner"]],
  ["profiles/p/versions", {}, EDITORS],
  ["profiles/p/recommendationSets", {}, EDITORS],
  ["profiles/p/runs", {}, EDITORS],
  ["profiles/p/runs/r/private", {}, []],
  ["projects/p/comments/testers/results", { ownerId: "tester" }, []],
  ["modifiedAreas", {}, []],
  ["modifiedAreas", { ownerId: "owner" }, ["owner"]],
  ["modifiedAreas", { targetType: "profile", targetId: "p" }, EDITORS],
  ["documents", {}, []],
  ["documents", { ownerId: "owner" }, ["owner"]],
  ["documents/d/suggestions", {}, ["owner"]],
  ["documents/d/status", {}, ["owner"]],
  ["documents/d/private", {}, []],
  ["writingDefaults", {}, []],
  ["writingDefaults", { ownerId: "owner" }, ["owner"]],
  ...["admin", "allowances", "usage", "deletions"].map((name): (typeof QUERIES)[number] => [name, OWNED, []]),
];

let environment: RulesTestEnvironment;
let databases: Record<Person, Database>;

test.beforeAll(async () => {
  const [host, port] = hostAndPort((await findStack()).emulators.firestore);
  const rules = readFileSync(new URL("../../../firestore.rules", import.meta.url), "utf8");
  // A project of its own, so that no trigger of the stack sees these documents.
  environment = await initializeTestEnvironment({ projectId: "demo-stet-rules", firestore: { host, port, rules } });
  const contextOf = (person: Person) =>
    person === "signedOut" ? environment.unauthenticatedContext() : environment.authenticatedContext(person);
  databases = Object.fromEntries(PEOPLE.map((person) => [person, contextOf(person).firestore()])) as typeof databases;
  await environment.withSecurityRulesDisabled(async (server) => {
    const database = server.firestore();
    await Promise.all(STORED.map(([path, data]) => database.doc(path).set(data)));
  });
});

test.afterAll(() => environment.cleanup());

async function expectOnly(allowed: Person[], attempt: (database: Database) => Promise<unknown>, what: string) {
  const refusal = (error: { code: string }) => error.code;
  const outcomes = await Promise.all(PEOPLE.map((person) => attempt(databases[person]).then(() => "allowed", refusal)));
  const expected = PEOPLE.map((person) => (allowed.includes(person) ? "allowed" : "permission-denied"));
  expect.soft(outcomes, `${what}, as ${PEOPLE.join(", ")}`).toEqual(expected);
}

test("each document is read by those it is for, and by nobody else", async () => {
  for (const [path, , readers] of STORED) await expectOnly(readers, (database) => database.doc(path).get(), path);
});

test("a query runs only if all that it could return is readable", async () => {
  for (const [path, filters, readers] of QUERIES) {
    const run = (database: Database) => {
      let query = database.collection(path).limit(10);
      for (const [name, value] of Object.entries(filters)) {
        query = query.where(name, name.endsWith("s") ? "array-contains" : "==", value);
      }
      return query.get();
    };
    await expectOnly(readers, run, `${path} ${JSON.stringify(filters)}`);
  }
  for (const group of ["comments", "sessions", "messages", "versions", "suggestions"]) {
    await expectOnly([], (database) => database.collectionGroup(group).get(), `every ${group}`);
  }
});

test("the one write that a client may make is its owner's edit of a document", async () => {
  for (const [path, data] of STORED) {
    const writers: Person[] = path === "documents/d" ? ["owner"] : [];
    await expectOnly(writers, (database) => database.doc(path).update({ text: "Two.", revision: 2 }), `update ${path}`);
    await expectOnly([], (database) => database.doc(`${path}-new`).set(data), `create beside ${path}`);
    await expectOnly([], (database) => database.doc(path).delete(), `delete ${path}`);
  }
});

const EDITS: [rule: string, refused: object, allowed: object][] = [
  ["moves the revision on", { text: "Late.", revision: 1 }, { text: "In time." }],
  ["skips no revision", { revision: 3 }, { revision: 2 }],
  ["keeps the owner", { ownerId: "stranger" }, { ownerId: "owner" }],
  ["adds no field", { extra: true }, { title: "Named" }],
  ["keeps the text a string", { text: 1 }, { text: "" }],
  ["keeps autoAnalyze a boolean", { autoAnalyze: "yes" }, { autoAnalyze: true }],
  ["holds no NUL", { text: "One\n\0" }, { text: "One\r\n\t" }],
  ["is within 200,000 bytes", { text: `${"🚀".repeat(50_000)}!` }, { text: "🚀".repeat(50_000) }],
  ["has a title within 500 bytes", { title: "é".repeat(251) }, { title: "é".repeat(250) }],
];

for (const [rule, refused, allowed] of EDITS) {
  test(`an edit ${rule}`, async () => {
    const path = `documents/${crypto.randomUUID()}`;
    await environment.withSecurityRulesDisabled((server) => server.firestore().doc(path).set(DOCUMENT));
    await assertFails(databases.owner.doc(path).update({ revision: 2, ...refused }));
    await assertSucceeds(databases.owner.doc(path).update({ revision: 2, ...allowed }));
  });
}
