import { collection, doc, getDoc, getDocs, getFirestore, setDoc } from "firebase/firestore";
import { getFunctions, httpsCallable } from "firebase/functions";
import { expect, test, type User } from "../support/fixtures";

/** Calls with the stock SDK, and gives "ok" or the error's code. */
function callingAs({ app }: User, projectId: string) {
  const call = httpsCallable(getFunctions(app), "stet_call");
  return (operation: string, fields: object = {}) => outcome(call({ operation, projectId, ...fields }));
}

function outcome(attempt: Promise<unknown>): Promise<string> {
  return attempt.then(
    () => "ok",
    ({ code }) => code.replace("functions/", ""),
  );
}

test("an app's user can do what appAccess grants, and no more", async ({ owner, projectId, newUser }) => {
  await owner.stet.call("setLabel", { projectId, label: "production", version: 1 });
  const { commentId } = await owner.stet.call("addComment", { projectId, text: "Curt." });
  const user = await newUser("customer");
  const [asUser, asOwner] = [callingAs(user, projectId), callingAs(owner, projectId)];
  const granted = async (...appAccess: ("read" | "comment")[]) => {
    await owner.stet.call("updateProject", { projectId, appAccess });
    return [await asUser("getPrompt", { label: "production" }), await asUser("addComment", { rating: "down" })];
  };

  expect(await granted()).toEqual(["not-found", "not-found"]);
  expect(await granted("read")).toEqual(["ok", "not-found"]);
  expect(await granted("comment")).toEqual(["not-found", "ok"]);
  expect(await granted("read", "comment")).toEqual(["ok", "ok"]);

  const refused: [operation: string, fields: object, code: string][] = [
    ["getPrompt", {}, "permission-denied"],
    ["getPrompt", { version: 1 }, "permission-denied"],
    ["addComment", { rating: "up", userId: "another" }, "invalid-argument"],
    ["getProfile", {}, "not-found"],
    ["listComments", {}, "not-found"],
    ["getComment", { commentId }, "not-found"],
    ["createSession", {}, "not-found"],
    ["setLabel", { label: "beta", version: 1 }, "not-found"],
    ["updateProject", { appAccess: ["read", "comment"] }, "not-found"],
    ["exportProject", {}, "not-found"],
  ];
  for (const [operation, fields, code] of refused) {
    expect([await asUser(operation, fields), await asOwner(operation, fields)], operation).toEqual([code, "ok"]);
  }

  const [theirs, owners] = [getFirestore(user.app), getFirestore(owner.app)];
  const comments = `projects/${projectId}/comments`;
  for (const path of [`projects/${projectId}`, `profiles/${projectId}`, `${comments}/${commentId}`]) {
    const read = [await outcome(getDoc(doc(theirs, path))), await outcome(getDoc(doc(owners, path)))];
    expect(read, path).toEqual(["permission-denied", "ok"]);
  }
  expect(await outcome(getDocs(collection(theirs, comments)))).toBe("permission-denied");
  expect(await outcome(getDocs(collection(owners, comments)))).toBe("ok");
  expect(await outcome(setDoc(doc(theirs, `${comments}/own`), { rating: "up" }))).toBe("permission-denied");
});

test("an author reads their comment, and only editors its diagnosis", async ({ owner, projectId, newUser }) => {
  await owner.stet.call("updateProject", { projectId, appAccess: ["comment"] });
  const author = await newUser("customer");
  const { commentId } = await author.stet.call("addComment", { projectId, text: "Curt." });
  await owner.stet.call("updateComment", { projectId, commentId, diagnosis: { fault: "The prompt says so." } });
  const read = ({ app }: User, below = "") =>
    getDoc(doc(getFirestore(app), `projects/${projectId}/comments/${commentId}${below}`));

  const own = JSON.stringify((await read(author)).data());
  expect([own.includes("Curt."), own.includes("The prompt")]).toEqual([true, false]);
  expect(await outcome(read(author, "/results/diagnosis"))).toBe("permission-denied");
  expect((await read(owner, "/results/diagnosis")).data()).toMatchObject({ fault: "The prompt says so." });
});

test("each user has a hundred ratings a day", async ({ owner, projectId, newUser }) => {
  await owner.stet.call("updateProject", { projectId, appAccess: ["comment"] });
  const [keen, other] = [callingAs(await newUser("keen"), projectId), callingAs(await newUser("other"), projectId)];
  for (let count = 0; count < 100; count++) expect(await keen("addComment", { rating: "up" })).toBe("ok");
  expect(await keen("addComment", { rating: "up" })).toBe("resource-exhausted");
  expect(await other("addComment", { rating: "up" })).toBe("ok");
});
