import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getFirestore } from "firebase/firestore";
import { getFunctions } from "firebase/functions";
import { type AnalysisStatus, type Comment, type Problem, Stet, StetError } from "../../src/client";
import { expect, test } from "../support/fixtures";
import { UNTIL_HEARD } from "../support/stack";

test("a refusal is a StetError with the server's reason and message", async ({ owner: { stet }, projectId }) => {
  const error = await stet.call("addComment", { projectId, text: "x".repeat(5001) }).catch((failure) => failure);
  expect(error).toBeInstanceOf(StetError);
  expect(error).toMatchObject({ reason: "tooLarge", details: { limit: 5000 }, message: expect.stringMatching(/\.$/) });

  const sending = stet.sendMessage({ projectId, sessionId: "missing", text: "Hello" }, { onDelta() {} });
  await expect(sending).rejects.toMatchObject({ reason: "notFound" });
});

test("undefined leaves a field alone, and null clears it", async ({ owner: { stet }, projectId }) => {
  await stet.call("updateConfig", { projectId, age: 30, gender: "female" });
  const config = await stet.call("updateConfig", { projectId, age: undefined, gender: null });
  expect(config).toMatchObject({ age: 30, gender: null });
});

test("pages and listeners give the same comments", async ({ owner: { stet }, projectId }) => {
  for (const text of ["One", "Two", "Three"]) await stet.call("addComment", { projectId, text });
  const listed: Comment[] = [];
  for await (const page of stet.pages("listComments", { projectId, limit: 2 })) listed.push(...page.comments);
  expect(listed.map(({ text }) => text)).toEqual(["Three", "Two", "One"]);

  const heard = await new Promise<Comment[]>((next, error) => {
    stet.watchComments(projectId, { status: "open", limit: 10 }, { next, error });
  });
  expect(heard).toMatchObject(listed.map((each) => ({ ...each, createdAt: expect.stringMatching(/^\d{4}-.*Z$/) })));
});

test("a listener never shows a merged problem beside the one that has its comments", async ({
  owner: { stet },
  projectId,
}) => {
  async function newProblem(title: string) {
    const { commentId } = await stet.call("addComment", { projectId, text: title });
    return (await stet.call("updateComment", { projectId, commentId, newProblem: title })).problemId ?? "";
  }
  const [problemId, mergeInto] = [await newProblem("Rude"), await newProblem("Curt")];
  const heard: number[][] = [];
  const next = (problems: Problem[]) => heard.push(problems.map(({ count }) => count));
  const stop = stet.watchProblems(projectId, { limit: 10 }, { next, error: console.error });
  await expect.poll(() => heard, UNTIL_HEARD).toEqual([[1, 1]]);

  await stet.call("updateProblem", { projectId, problemId, mergeInto });
  await expect.poll(() => heard.at(-1), UNTIL_HEARD).toEqual([2]);
  expect(heard).toEqual([[1, 1], [2]]);
  stop();
});

test("a direct edit is analysed, and one from an old revision is refused", async ({ owner: { stet } }) => {
  const created = await stet.call("createDocument", { text: "" });
  const statuses: AnalysisStatus[] = [];
  const stop = stet.watchAnalysis(created.documentId, {
    next: (status) => statuses.push(status),
    error: console.error,
  });

  expect(await stet.editDocument(created, { text: "First.", autoAnalyze: true })).toBe(2);
  await expect(stet.editDocument(created, { text: "Late." })).rejects.toMatchObject({ reason: "permissionDenied" });
  await expect.poll(() => statuses.at(-1), UNTIL_HEARD).toMatchObject({ state: "idle", revision: 2 });
  stop();
});

test("a stream that ends with no result fails, where the SDK would wait for ever", async ({ owner: { app } }) => {
  const server = createServer((_, response) => response.end('data: {"message": {"delta": "Half"}}\n\n'));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const functions = getFunctions(app, `http://127.0.0.1:${(server.address() as AddressInfo).port}`);

  const request = { projectId: "p", sessionId: "s", text: "Hello" };
  const sending = new Stet(functions, getFirestore(app)).sendMessage(request, { onDelta() {} });
  await expect(sending).rejects.toMatchObject({ reason: "network" });
  server.close();
});
