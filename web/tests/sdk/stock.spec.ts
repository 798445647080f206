import { collection, doc, getFirestore, onSnapshot, updateDoc } from "firebase/firestore";
import { getFunctions, httpsCallable } from "firebase/functions";
import { expect, test } from "../support/fixtures";
import { suggesting } from "../support/model";
import { UNTIL_HEARD } from "../support/stack";

test("the stock SDK alone signs in, calls, streams, edits and hears suggestions", async ({ owner: { app }, model }) => {
  model.scripts.WritingSuggestions = suggesting(["spelling", "sucess", "success"]);
  const call = httpsCallable<object, Record<string, string>>(getFunctions(app), "stet_call");
  const sections = { identityRole: "You sell tea." };
  const { projectId } = (await call({ operation: "createProject", name: "Tea", sections })).data;
  const { sessionId } = (await call({ operation: "createSession", projectId })).data;

  const streamed = httpsCallable<object, { reply: string }, { delta: string }>(getFunctions(app), "stet_stream");
  const { stream, data } = await streamed.stream({ operation: "sendMessage", projectId, sessionId, text: "Hello" });
  const deltas: string[] = [];
  for await (const { delta } of stream) deltas.push(delta);
  expect(deltas).toEqual(["Hello ", "from ", "the ", "scripted ", "model."]);
  expect((await data).reply).toBe("Hello from the scripted model.");

  await expect(call({ operation: "generateRecommendations", projectId })).rejects.toMatchObject({
    code: "functions/failed-precondition",
    details: { reason: "noComments" },
  });

  const { documentId } = (await call({ operation: "createDocument", text: "", autoAnalyze: true })).data;
  const document = doc(getFirestore(app), `documents/${documentId}`);
  let heard: object[] = [];
  const stop = onSnapshot(collection(document, "suggestions"), ({ docs }) => {
    heard = docs.map((each) => each.data());
  });
  await updateDoc(document, { text: "Launch day 🚀🎉 was a sucess.", revision: 2 });
  await expect
    .poll(() => heard, UNTIL_HEARD)
    .toMatchObject([{ start: 22, end: 28, suggestedText: "success", revision: 2 }]);
  stop();
});
