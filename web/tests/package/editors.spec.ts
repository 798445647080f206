import type { Page } from "@playwright/test";
import type { EditorState } from "prosemirror-state";
import type { Assistant } from "../../src/editors";
import { card, underlines } from "../support/documents";
import { expect, type User } from "../support/fixtures";
import { gate, promptOf, suggesting } from "../support/model";
import { button, expectAccessible, field } from "../support/pages";
import { PASSWORD } from "../support/stack";
import { test } from "./installed";

/** What app/notes.ts leaves on the window. */
declare const editor: { state: EditorState; getHTML(): string; setEditable(isEditable: boolean): void };
declare const assistant: Assistant;

const MENTION = '<span data-type="mention" data-id="jsmth"></span>';

async function openNote(page: Page, appUrl: string, owner: User, content: string, more = {}) {
  const { documentId } = await owner.stet.call("createDocument", { text: "" });
  const given = { email: owner.email, password: PASSWORD, documentId, content, ...more };
  await page.goto(`${appUrl}?${new URLSearchParams(given)}`);
  return {
    documentId,
    note: field(page, "Note"),
    stored: () => owner.stet.call("getDocument", { documentId }),
    html: async () =>
      (await page.evaluate(() => editor.getHTML())).replaceAll(/<span data-type="mention".*?>|<\/span>/g, ""),
  };
}

const spellings = (...typos: string[]) =>
  suggesting(...typos.map((typo): [string, string, string] => ["spelling", typo, "right"]));

/** The editor hears of a new selection in a later event. Its paragraph is given with the selection in brackets. */
async function expectSelection(page: Page, marked: string): Promise<void> {
  const selection = () =>
    page.evaluate(() => {
      const { $from, $to } = editor.state.selection;
      const [text, from, to] = [$from.parent.textContent, $from.parentOffset, $to.parentOffset];
      return `${text.slice(0, from)}[${text.slice(from, to)}]${text.slice(to)}`;
    });
  await expect.poll(selection).toBe(marked);
}

async function typeBefore(page: Page, words: string, text: string): Promise<void> {
  await page.getByText(words).click({ position: { x: 1, y: 5 } });
  await expectSelection(page, `[]${words}`);
  await page.keyboard.insertText(text); // In one piece, which is one step of undo however slow the machine is.
}

test("underlines sit on their words in every kind of node, while typing goes on", async ({
  page,
  appUrl,
  owner,
  model,
}) => {
  const typos = ["misteak", "recieve", "plann", "innner", "aftter", "nestted", "tabel", "finnal"];
  const slow = gate();
  const suggest = spellings(...typos, "jsmth", "inlin", "blok");
  model.scripts.WritingSuggestions = (request) => slow.opened.then(() => suggest(request));
  const { stored, html } = await openNote(
    page,
    appUrl,
    owner,
    `<h2>Heading</h2><p>One line<br>and a misteak.</p><p></p><hr>
    <p>👩‍👩‍👧 🚀 We recieve it.</p>
    <p>Ask ${MENTION} about the plann.</p>
    <p>See <small>an innner remark</small> and aftter it <code>an inlin call</code>.</p>
    <pre><code>a blok of code</code></pre>
    <ul><li><p>Outer</p><ol><li><p>A nestted item</p></li></ol></li></ul>
    <table><tr><th>Name</th><th>Kind</th></tr><tr><td>Oak</td><td>A tabel cell</td></tr></table>
    <blockquote><p>The finnal word.</p></blockquote>`,
  );

  await expect.poll(() => model.requests.length).toBeGreaterThan(0);
  expect(promptOf(model.requests[0])).not.toContain("blok");
  await typeBefore(page, "Heading", "New 🎉 ");
  await typeBefore(page, "Oak", "Old ");
  slow.open();
  await expect(underlines(page)).toHaveText(typos);

  await typeBefore(page, "Outer", "");
  for (const key of ["A", "Shift+Enter", "b", "Enter", "c", "Backspace"]) {
    await page.keyboard.press(key);
    expect(await underlines(page).allTextContents()).toEqual(typos);
  }

  for (const typo of typos) {
    await underlines(page).getByText(typo).click();
    await expect(card(page)).toContainText(typo);
    await button(card(page), "Accept").click();
  }
  expect(await html()).toContain("<p>See <small>an right remark</small> and right it <code>an inlin call</code>.</p>");
  await expect
    .poll(async () => (await stored()).text.split("\n\n"))
    .toEqual([
      "New 🎉 Heading",
      "One line\nand a right.",
      "👩‍👩‍👧 🚀 We right it.",
      "Ask @jsmth about the right.",
      "See an right remark and right it an inlin call.",
      ...["A\nb", "Outer", "A right item", "Name", "Kind", "Old Oak", "A right cell", "The right word."],
    ]);
});

test("an accepted rewrite keeps its formatting, is shaded, and is one step of undo", async ({
  page,
  appUrl,
  owner,
  model,
}) => {
  const plain = "Because it rained, @jsmth stayed at home.";
  model.scripts.WritingSuggestions = suggesting(
    ["clarity", "Due to the fact that it rained, @jsmth remained at home.", plain],
    ["clarity", plain, "Rain kept @jsmth in."],
  );
  const { documentId, note, stored, html } = await openNote(
    page,
    appUrl,
    owner,
    `<p>Due to the fact that it <em>rained</em>, ${MENTION} <strong>remained</strong> at home.</p><p>End</p>`,
  );
  const before = "<p>Due to the fact that it <em>rained</em>, @jsmth <strong>remained</strong> at home.</p>";
  const after = "<p>Because it <em>rained</em>, @jsmth <strong>stayed</strong> at home.</p>";
  await expect(underlines(page).first()).toBeVisible();
  await typeBefore(page, "End", "The ");
  await page.keyboard.press("F8");
  await expect(card(page)).toContainText("Because");
  await expectAccessible(page);
  await page.keyboard.press("ControlOrMeta+Enter");
  expect(await html()).toBe(`${after}<p>The End</p>`);
  await expect(note.locator('[data-type="mention"]')).toHaveCount(1);

  await expect.poll(async () => (await page.locator(".stet-settled").allTextContents()).join("")).toContain("stayed");
  await expect.poll(() => page.evaluate(() => assistant.state.analysis?.filtered)).toEqual({ iterationLimit: 1 });
  expect((await owner.stet.call("listModifiedAreas", { documentId })).areas).toHaveLength(1);

  await page.keyboard.press("ControlOrMeta+z");
  expect(await html()).toBe(`${before}<p>The End</p>`);
  await expect.poll(() => page.evaluate(() => assistant.state.analysis?.filtered)).toEqual({ dismissed: 1 });
  expect(await stored()).toMatchObject({ text: expect.stringContaining("Due to"), suggestions: [] });
  await page.keyboard.press("ControlOrMeta+z");
  expect(await html()).toBe(`${before}<p>End</p>`);
});

test("a dismissal outlasts a reload, and an editor that is read-only changes nothing", async ({
  page,
  appUrl,
  owner,
  model,
}) => {
  model.scripts.WritingSuggestions = spellings("Stett", "wrnog");
  const { stored, html } = await openNote(page, appUrl, owner, "<p>We use Stett, and it is <u>wr</u>nog.</p>");
  await underlines(page).first().click();
  await button(card(page), "Dismiss").click();
  await expect.poll(async () => (await stored()).suggestions).toMatchObject([{ originalText: "wrnog" }]);
  await page.reload();
  await expect(underlines(page)).toHaveText(["wr", "nog"]);

  await page.evaluate(() => {
    editor.setEditable(false);
    for (const suggestion of assistant.state.suggestions) assistant.accept(suggestion);
    return assistant.save();
  });
  expect(await html()).toBe("<p>We use Stett, and it is <u>wr</u>nog.</p>");
  expect((await stored()).text).toBe("We use Stett, and it is wrnog.");
});

test("a word that is formatted as code loses its suggestion", async ({ page, appUrl, owner, model }) => {
  model.scripts.WritingSuggestions = spellings("fsck", "wrnog");
  const { stored } = await openNote(page, appUrl, owner, "<p>Run fsck if it goes wrnog.</p>");
  await underlines(page).getByText("fsck").dblclick();
  await expectSelection(page, "Run [fsck] if it goes wrnog.");
  await expect(card(page)).toHaveCount(0);
  await page.keyboard.press("ControlOrMeta+e");
  await expect(underlines(page)).toHaveText(["wrnog"]);
  await expect.poll(async () => (await stored()).suggestions).toMatchObject([{ originalText: "wrnog" }]);
});

test("the docs' React component checks and saves in StrictMode, and when it is shown again", async ({
  page,
  appUrl,
  owner,
  model,
}) => {
  model.scripts.WritingSuggestions = suggesting(["spelling", "recieve", "receive"]);
  const { stored } = await openNote(page, appUrl, owner, "<p>You will recieve it.</p>", { strict: "yes" });
  await expect(page.getByText("Effects run: 2")).toBeVisible();
  await underlines(page).click();
  await button(card(page), "Accept").click();
  await expect.poll(async () => (await stored()).text).toBe("You will receive it.");
  await expect(page.getByRole("status")).toHaveText("Saved");

  await page.keyboard.press("End");
  await page.keyboard.type(" Soon.");
  await button(page, "Close").click();
  await expect.poll(async () => (await stored()).text).toBe("You will receive it. Soon.");
  await button(page, "Open").click();
  await expect.poll(async () => (await stored()).text).toBe("You will recieve it.");
  await expect(page.getByRole("status")).toHaveText("Saved");
});

test("the examples in the docs run", async ({ page, appUrl, model }) => {
  model.scripts.WritingSuggestions = suggesting(
    ["spelling", "recieve", "receive"],
    ["spelling", "teh", "the"],
    ["spelling", "fsck", "flick"],
  );
  await page.goto(`${appUrl}?examples`);
  await expect(underlines(page)).toHaveText(["recieve", "teh"]);
  await expect(page.locator("#status")).toHaveText("Suggestions: 1");

  for (const typo of ["teh", "recieve"]) {
    await underlines(page).getByText(typo).click();
    await button(card(page), "Accept").click();
  }
  await expect(page.locator("#note strong")).toHaveText("receive");
  await expect(page.locator("#source")).toContainText("Run `fsck` in the shell.");
  await expect(page.locator("#status")).toHaveText("Suggestions: 0");
});
