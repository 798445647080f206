import { card, editor, listed, openDocument, secondTab, typeAt, underlines } from "../support/documents";
import { expect, test } from "../support/fixtures";
import { gate, promptOf, suggesting } from "../support/model";
import { recordCalls } from "../support/network";
import { button, expectAccessible, field, isCall, openAs, region } from "../support/pages";

const WORDY = "Due to the fact that it rained, we stayed home.";
const PLAIN = "It rained, so we stayed home.";

test("an accepted rewrite settles its text until it is reopened", async ({ page, owner, model }) => {
  model.scripts.WritingSuggestions = suggesting(
    ["clarity", WORDY, PLAIN],
    ["clarity", PLAIN, "Rain kept us in."],
    ["spelling", "sucess", "success"],
    ["engagement", "It was fine.", "What a day!"],
  );
  const { stored } = await openDocument(page, owner, `Launch 🚀 was a sucess.\r\n\r\n${WORDY}\r\n\r\nIt was fine.`);
  await expect(underlines(page)).toHaveText(["sucess", WORDY, "It was fine."]);

  await button(listed(page, "clarity"), "Accept").click();
  await expect(page.locator(".stet-settled")).toHaveText(PLAIN);
  await expect(region(page, "Your decisions")).toContainText("1 suggestion that would have rewritten text");
  await page.getByText("When Stet suggests a rewrite").click();
  await expect(page.getByText("For clarity").locator("..")).toContainText("It waits 3 minutes");
  await editor(page).press("F8");
  await expect(card(page)).toContainText("success");
  await expectAccessible(page);

  await editor(page).press("ControlOrMeta+Enter");
  await page.keyboard.press("F8");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Tab");
  await expect(button(card(page), "Dismiss")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(editor(page)).toBeFocused();
  await expect(underlines(page)).toHaveCount(0);
  await expect.poll(stored).toBe(`Launch 🚀 was a success.\r\n\r\n${PLAIN}\r\n\r\nIt was fine.`);

  await button(page, "Reopen").click();
  await expect(page.locator(".stet-settled")).toHaveCount(0);
});

test("undoing a rewrite leaves nothing shaded", async ({ page, owner, model }) => {
  model.scripts.WritingSuggestions = suggesting(["clarity", WORDY, "Because it rained, we stayed home."]);
  await openDocument(page, owner, WORDY);
  await button(listed(page, "clarity"), "Accept").click();
  await expect(page.locator(".stet-settled")).toHaveText("Because it rained, we stayed home.");
  await editor(page).press("ControlOrMeta+z");
  await expect(editor(page)).toHaveText(WORDY);
  await expect(page.locator(".stet-settled")).toHaveCount(0);
});

test("the next rewrites come by themselves once those that are shown are dismissed", async ({ page, owner, model }) => {
  const wordy = [1, 2, 3, 4].map((item) => `Item ${item} is, at this point in time, in stock.`);
  const rewrites = wordy.map((each): [string, string, string] => ["clarity", each, `We have item ${each[5]}.`]);
  model.scripts.WritingSuggestions = suggesting(...rewrites.slice(0, 3));
  await openDocument(page, owner, wordy.join("\n\n"));
  await expect(page.getByText("More rewrites may follow")).toBeVisible();
  model.scripts.WritingSuggestions = suggesting(...rewrites.slice(3));
  for (const item of [1, 2, 3]) await button(listed(page, `Item ${item}`), "Dismiss").click();
  await expect(underlines(page)).toHaveText(wordy.slice(3));
});

test("a long text is checked in as many analyses as it takes, but not for ever", async ({ page, owner, model }) => {
  // Only the offline checker leaves paragraphs for later, and this stack has a model. So the answers are made to say it.
  const left = [9, 4, 0, 3, 3];
  await page.route("**/stet_call", async (route) => {
    if (!isCall(route.request().postData(), "analyze")) return route.fallback();
    const response = await route.fetch();
    const { result } = await response.json();
    const budget = left.shift();
    await route.fulfill({ response, json: { result: { ...result, skipped: budget ? { budget } : {} } } });
  });
  model.scripts.WritingSuggestions = suggesting();
  await openDocument(page, owner, "A long text.");
  await expect(page.getByText("Nothing to suggest")).toBeVisible();
  expect(left).toEqual([3, 3]);

  await typeAt(page, "End", " More.");
  await expect(button(page, "Look for more suggestions")).toBeVisible();
  await expect(page.getByText("Not checked: 3 paragraphs")).toBeVisible();
});

test("typing during an analysis is kept, and hides a suggestion that it changes", async ({ page, owner, model }) => {
  const { stored } = await openDocument(page, owner, "");
  const slow = gate();
  const suggest = suggesting(["spelling", "Teh", "The"], ["spelling", "wrnog", "wrong"]);
  model.scripts.WritingSuggestions = (request) => slow.opened.then(() => suggest(request));

  await editor(page).fill("Teh end is wrnog");
  await expect.poll(() => model.requests.map(promptOf).join()).toContain("Teh end");
  await typeAt(page, "Home", "Look. ");
  await expect.poll(stored).toBe("Look. Teh end is wrnog");
  slow.open();
  await expect(underlines(page)).toHaveText(["Teh", "wrnog"]);

  await typeAt(page, "End", "ly");
  expect(await underlines(page).allTextContents()).toEqual(["Teh"]);
  await page.getByRole("link", { name: "All documents" }).click();
  await expect.poll(stored).toBe("Look. Teh end is wrnogly");
});

test("clicking an underline brings its card into view, at the cursor and in the list", async ({
  page,
  owner,
  model,
}) => {
  const words = Array.from({ length: 20 }, (_, index) => `wrod${index}x`);
  model.scripts.WritingSuggestions = suggesting(
    ...words.map((word): [string, string, string] => ["spelling", word, "word"]),
  );
  await openDocument(page, owner, `A list: ${words.join(" and ")}.`);

  await underlines(page).last().click();
  await expect(card(page)).toContainText("wrod19x");
  await expect(card(page)).toBeInViewport({ ratio: 1 });
  await expect(listed(page, "wrod19x")).toBeInViewport({ ratio: 1 });
  await page.keyboard.press("Escape");
  await expect(card(page)).toHaveCount(0);

  await typeAt(page, "Home", "Moved along. ");
  await listed(page, "wrod3x").getByTitle("Show it in the text").click();
  await expect(page.locator(".stet-active")).toHaveText("wrod3x");
});

test("a second tab follows what the first accepts and dismisses, and asks the model nothing", async ({
  page,
  owner,
  model,
}) => {
  model.scripts.WritingSuggestions = suggesting(
    ["clarity", WORDY, PLAIN],
    ["spelling", "Stett", "Stet"],
    ["spelling", "teh", "the"],
  );
  const { document } = await openDocument(page, owner, `${WORDY}\n\nWe use Stett.`);
  const other = await secondTab(page);
  const analysesOfOther = recordCalls(other, "analyze");
  await expect(underlines(other)).toHaveText([WORDY, "Stett"]);

  await button(listed(page, "Stett"), "Dismiss").click();
  await expect(underlines(other)).toHaveText([WORDY]);
  await button(listed(page, "clarity"), "Accept").click();
  await expect(other.locator(".stet-settled")).toHaveText(PLAIN);
  await typeAt(page, "End", "\n\nIt is teh best.");
  await expect(underlines(other)).toHaveText(["teh"]);
  expect((await document()).suggestions).toMatchObject([{ originalText: "teh" }]);
  expect(analysesOfOther).toEqual([]);
});

test("a double click, or a key that is held, accepts one suggestion", async ({ page, owner, model }) => {
  const typos = ["onne", "twoo", "thre", "fouur"];
  model.scripts.WritingSuggestions = suggesting(
    ...typos.map((typo): [string, string, string] => ["spelling", typo, "ok"]),
  );
  const { stored } = await openDocument(page, owner, typos.join(" "));

  await button(listed(page, "onne"), "Accept").dblclick();
  await underlines(page).first().click();
  await button(card(page), "Accept").dblclick();
  await underlines(page).first().click();
  await page.keyboard.down("ControlOrMeta");
  for (let repeat = 0; repeat < 3; repeat++) await page.keyboard.down("Enter");
  await expect.poll(stored).toBe("ok ok ok fouur");
  await expect(editor(page)).toHaveText("ok ok ok fouur");
});

test("a failed analysis is never called nothing to suggest", async ({ page, owner, model }) => {
  model.scripts.WritingSuggestions = () => new Error("The model is down.");
  await openDocument(page, owner, "Teh end.");
  await expect(region(page, "Suggestions")).toContainText("Your latest text has not been checked.");

  model.scripts.WritingSuggestions = suggesting(["spelling", "Teh", "The"]);
  await button(page, "Try again").click();
  await expect(underlines(page)).toHaveText(["Teh"]);
});

test("documents are created, named, told apart without a name, and deleted", async ({ page, owner }) => {
  const titles = async () => (await owner.stet.call("listDocuments", {})).documents.map(({ title }) => title);
  await owner.stet.call("createDocument", { text: "# Milk and eggs\nAlso bread." });
  await openAs(page, owner, "/write");
  await button(page, "New document").dblclick();
  await field(page, "Title").fill("Notes");
  await page.getByRole("link", { name: "All documents" }).click();
  await expect(page.getByRole("main").locator("strong")).toHaveText(["Notes", "Untitled: Milk and eggs"]);
  expect(await titles()).toEqual(["Notes", ""]);

  await button(page, "Delete Notes").click();
  await expectAccessible(page);
  await button(page, "Delete").click();
  await expect.poll(titles).toEqual([""]);
});
