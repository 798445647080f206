import type { DocumentView } from "../../src/client";
import { Assistant } from "../../src/editors";
import { expect, test, type User } from "../support/fixtures";
import { suggesting } from "../support/model";
import { Writer } from "./Writer";

const WORDY = "Due to the fact that it rained, we stayed home.";
const PLAIN = "It rained, so we stayed home.";

async function start(owner: User, text: string, options = { syncText: true }) {
  const document = await owner.stet.call("createDocument", { text });
  const { documentId } = document;
  const writer = new Writer(owner, document, options);
  await writer.connection.idle();
  return {
    writer,
    assistant: writer.assistant,
    stored: (): Promise<DocumentView> => owner.stet.call("getDocument", { documentId }),
    saveElsewhere: (text: string) => owner.stet.call("saveDocument", { documentId, text }),
    areas: async () => (await owner.stet.call("listModifiedAreas", { documentId })).areas,
  };
}

test("a suggestion accepted offline, and typed after, settles its text once the connection is back", async ({
  owner,
  model,
}) => {
  model.scripts.WritingSuggestions = suggesting(["clarity", WORDY, PLAIN]);
  const { writer, assistant, stored, saveElsewhere, areas } = await start(owner, `${WORDY}\n\nEnd.`);
  writer.connection.state = "down";
  for (const suggestion of assistant.state.suggestions) assistant.accept(suggestion);
  writer.replace("stayed", "all stayed");
  await saveElsewhere(`Top.\n\n${WORDY}\n\nEnd.`);

  writer.connection.state = "up";
  await assistant.close();
  expect((await stored()).text).toBe("Top.\n\nIt rained, so we all stayed home.\n\nEnd.");
  expect(await areas()).toMatchObject([{ start: 6, end: 39 }]);
});

test("an accepted suggestion whose answer is lost is made once", async ({ owner, model }) => {
  model.scripts.WritingSuggestions = suggesting(["grammar", "went shop", "went to the shop"]);
  const { writer, assistant, stored, saveElsewhere } = await start(owner, "We went shop.");
  writer.connection.state = "losingAnswers";
  for (const suggestion of assistant.state.suggestions) assistant.accept(suggestion);
  await writer.save();
  await saveElsewhere("We went to the old shop.");

  writer.connection.state = "up";
  await assistant.save();
  expect([writer.text, (await stored()).text]).toEqual(["We went to the old shop.", "We went to the old shop."]);
  await assistant.close();
});

test("a save whose answer was lost is not made again after the server has forgotten its id", async ({ owner }) => {
  const { writer, assistant, stored, saveElsewhere } = await start(owner, "One.");
  writer.connection.state = "losingAnswers";
  writer.append(" A second sentence.");
  await writer.save();
  writer.connection.state = "down";
  writer.replace("One", "First");
  for (let count = 0; count <= 200; count++) await saveElsewhere(`One. A second sentence. Then ${count}.`);

  writer.connection.state = "up";
  await assistant.close();
  expect((await stored()).text).toBe("First. A second sentence. Then 200.");
});

test("where the app holds the text, what is saved elsewhere never reaches the editor", async ({ owner }) => {
  const { writer, assistant, stored, saveElsewhere } = await start(owner, "Mine.", { syncText: false });
  await saveElsewhere("Another copy.");
  writer.append(" More.");
  await assistant.save();
  expect([writer.text, (await stored()).text]).toEqual(["Mine. More.", "Mine. More."]);
  await assistant.close();
});

test("undo restores a deleted sentence although one much like it was moved elsewhere", async ({ owner }) => {
  const [cheap, dear, rest] = ["The price is 100 dollars.", "The price is 250 dollars.", "One. Two. Three."];
  const document = await owner.stet.call("createDocument", { text: `${cheap} So. ${dear} ${rest}` });
  const writer = new Writer(owner, document);
  writer.connection.isAnalysing = false;
  writer.replace(`${cheap} `, "");
  await writer.save();
  const { documentId } = document;
  await owner.stet.call("saveDocument", { documentId, text: `So. ${rest} ${dear}` });
  writer.connection.hear(await owner.stet.call("getDocument", { documentId }));
  writer.undo();
  expect(writer.text).toBe(`${cheap} So. ${rest} ${dear}`);
  await writer.assistant.close();
});

test("a conflict that is too large to store is not called saved", async ({ owner }) => {
  const { writer, assistant, saveElsewhere } = await start(owner, "One.");
  for (const [round, letter] of ["a", "b"].entries()) {
    writer.replace(writer.text, `Mine ${round}.`);
    await saveElsewhere(letter.repeat(150_000));
    await assistant.save();
  }
  expect(assistant.state).toMatchObject({ isSaved: false, errors: { text: { reason: "tooLarge" } } });
  for (const conflict of assistant.state.conflicts) assistant.resolve(conflict, "mine");
  await assistant.close();
  expect(assistant.state.isSaved).toBe(true);
});

test("a closed assistant that is given an editor, or an edit, says that it saves nothing", async ({ owner }) => {
  const { writer, assistant } = await start(owner, "One.");
  await assistant.close();
  expect(assistant.state).toMatchObject({ isSaved: true, isChecking: false });
  writer.append(" Two.");
  expect(assistant.state).toMatchObject({ isSaved: false, errors: { closed: expect.any(Error) } });

  const unused = new Assistant(owner.stet, await owner.stet.call("createDocument", { text: "" }));
  await unused.close();
  unused.attach({ text: () => "", keptRanges: () => [], change() {}, moveCursor() {} });
  expect(unused.state).toMatchObject({ isSaved: false, errors: { closed: expect.any(Error) } });
});

test("a text that is refused is sent once, and holds up no rename", async ({ owner }) => {
  const { writer, assistant, stored } = await start(owner, "Short.");
  writer.append("x".repeat(200_000));
  assistant.configure({ title: "Long" });
  await assistant.save();
  await assistant.save();
  expect(writer.connection.calls.filter((call) => call === "saveDocument")).toHaveLength(2);
  expect(assistant.state).toMatchObject({ isSaved: false, errors: { text: { reason: "tooLarge" } } });
  expect(await stored()).toMatchObject({ title: "Long", text: "Short." });
  await expect(assistant.close()).rejects.toMatchObject({ reason: "tooLarge" });
});
