import { Assistant } from "../../src/editors";
import { expect, test, type User } from "../support/fixtures";
import { suggesting } from "../support/model";
import { Writer } from "./Writer";

const [ONE, TWO, THREE, FOUR] = ["One is first.", "Two takes thirty days.", "Three is next.", "Four is last."];
const paragraphs = (...each: string[]) => each.join("\n\n");
const TEXT = paragraphs(ONE, TWO, THREE, FOUR);

async function twoTabs(owner: User, text: string, { isAnalysing = false } = {}) {
  const document = await owner.stet.call("createDocument", { text });
  const stored = () => owner.stet.call("getDocument", { documentId: document.documentId });
  const tabs = [new Writer(owner, document), new Writer(owner, document)] as const;
  for (const { connection } of tabs) connection.isAnalysing = isAnalysing;
  for (const { connection } of tabs) await connection.idle();

  /** Both save, in this order, and hear of each other. Resolves with the text on which they then agree. */
  async function sync(order: readonly Writer[] = tabs): Promise<string> {
    for (const { assistant } of order) await assistant.save();
    const latest = await stored();
    for (const tab of tabs) {
      tab.connection.hear(latest);
      expect([tab.text, tab.assistant.state.conflicts.length]).toEqual([latest.text, latest.conflicts.length]);
    }
    return latest.text;
  }
  return { a: tabs[0], b: tabs[1], stored, sync };
}

const cut = (tab: Writer) => tab.replace(`\n\n${TWO}`, "");
const EDITS: Record<string, { make: (tab: Writer) => void; steps: number }> = {
  "delete a paragraph": { make: cut, steps: 1 },
  "cut and paste a paragraph": {
    make(tab) {
      cut(tab);
      tab.append(`\n\n${TWO}`);
    },
    steps: 2,
  },
};

for (const [what, { make, steps }] of Object.entries(EDITS)) {
  for (const when of ["at once", "in turn"]) {
    test(`two tabs that both ${what}, and undo ${when}, have it once`, async ({ owner }) => {
      const { a, b, sync } = await twoTabs(owner, TEXT);
      for (const tab of [a, b]) make(tab);
      await sync();
      for (const tab of [a, b]) {
        for (let left = steps; left > 0; left--) tab.undo();
        if (when === "in turn") await sync();
      }
      expect([await sync(), a.assistant.state.conflicts]).toEqual([TEXT, []]);
    });
  }
}

test("an undo does not restore a paragraph that another tab has restored and moved", async ({ owner }) => {
  const { a, b, sync } = await twoTabs(owner, TEXT);
  for (const tab of [a, b]) cut(tab);
  await sync();
  a.append(`\n\n${TWO}`);
  await sync();
  b.undo();
  expect(await sync()).toBe(paragraphs(ONE, THREE, FOUR, TWO));
});

test("undoing a move does nothing, and says so, once another tab has changed a word in it", async ({ owner }) => {
  const { a, b, sync } = await twoTabs(owner, TEXT);
  cut(a);
  a.append(`\n\n${TWO}`);
  const moved = await sync();
  b.replace("thirty", "sixty");
  await sync();
  for (let count = 0; count < 3; count++) a.undo();
  expect(a.assistant.state.errors.undo?.message).toContain("Nothing was undone");
  expect(await sync()).toBe(moved.replace("thirty", "sixty"));

  b.undo();
  await sync();
  for (let count = 0; count < 3; count++) a.undo();
  expect([moved, TEXT]).toContain(await sync());
});

test("a move is undone and redone while another tab changes other sentences", async ({ owner }) => {
  const { a, b, sync } = await twoTabs(owner, TEXT);
  cut(a);
  a.append(`\n\n${TWO}`);
  await sync();
  b.replace("first", "on top");
  const moved = await sync();
  for (let count = 0; count < 2; count++) a.undo();
  expect(await sync()).toBe(TEXT.replace("first", "on top"));
  for (let count = 0; count < 2; count++) a.redo();
  expect([await sync(), a.assistant.state.errors.undo]).toEqual([moved, undefined]);
});

test("a redo does not repeat what another tab has typed since", async ({ owner }) => {
  const { a, b, sync } = await twoTabs(owner, ONE);
  a.append(` ${TWO}`);
  a.undo();
  b.append(` ${TWO}`);
  await sync();
  a.redo();
  expect(await sync()).toBe(`${ONE} ${TWO}`);
});

for (const first of ["both fixes", "one fix"]) {
  test(`fixes accepted offline in two tabs are not doubled, when the tab with ${first} saves first`, async ({
    owner,
    model,
  }) => {
    model.scripts.WritingSuggestions = suggesting(["spelling", "recieve", "receive"], ["spelling", "alot", "a lot"]);
    const { a, b, sync, stored } = await twoTabs(owner, "We recieve alot of mail.", { isAnalysing: true });
    for (const [tab, amount] of [[a, 2] as const, [b, 1] as const]) {
      await expect.poll(() => tab.assistant.state.suggestions.length).toBe(2);
      tab.connection.state = "down";
      for (const suggestion of tab.assistant.state.suggestions.slice(0, amount)) tab.assistant.accept(suggestion);
      await tab.save();
    }
    const order = first === "both fixes" ? [a, b] : [b, a];
    for (const { connection, assistant } of order) {
      connection.state = "up";
      await assistant.save();
    }
    const wordings = [await sync(order), ...(await stored()).conflicts.map(({ setAside }) => setAside)];
    expect(wordings.sort()).toEqual(["We receive a lot of mail.", "We receive alot of mail."]);
  });
}

test("a conflict that was never saved outlasts a reload, and keeping this wording ends it everywhere", async ({
  owner,
}) => {
  const { a, b, sync, stored } = await twoTabs(owner, "It takes five days.");
  b.replace("five", "2");
  await b.save();
  a.connection.state = "down";
  a.replace("five", "7");
  a.connection.hear(await stored());
  const unsaved = JSON.parse(JSON.stringify(a.assistant.unsaved));
  const reloaded = new Assistant(owner.stet, await stored(), { syncText: true, unsaved });
  await reloaded.close();
  expect(await stored()).toMatchObject({ text: "It takes 7 days.", conflicts: [{ setAside: "It takes 2 days." }] });

  a.connection.state = "up";
  await sync();
  for (const conflict of b.assistant.state.conflicts) b.assistant.resolve(conflict, "mine");
  a.append(" More.");
  expect([await sync([b, a]), (await stored()).conflicts]).toEqual(["It takes 7 days. More.", []]);
});
