import type { Page } from "@playwright/test";
import { card, editor, expectSettled, listed, openDocument, typeAt, underlines } from "../support/documents";
import { expect, test } from "../support/fixtures";
import { promptOf, suggesting } from "../support/model";
import { button, expectAccessible, field, region } from "../support/pages";

async function openSettings(page: Page) {
  await button(page, "Settings").press("Enter");
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByLabel("Format")).toBeVisible();
  return dialog;
}

test("the settings are stored, reach the model, and leave alone what was changed elsewhere", async ({
  page,
  owner,
  model,
}) => {
  model.scripts.WritingSuggestions = suggesting(
    ["spelling", "Stett", "Stet"],
    ["spelling", "color", "colour"],
    ["engagement", "It was fine.", "What a day!"],
  );
  const { documentId, document } = await openDocument(page, owner, "Stett has color. It was fine.");
  await expect(underlines(page)).toHaveCount(3);

  const dialog = await openSettings(page);
  await dialog.getByLabel("This document's language").selectOption("English (United Kingdom)");
  await dialog.getByLabel("Engagement").press("Space");
  await field(dialog, "This document's dictionary").fill(" Stett \n\nStett\n");
  await owner.stet.call("saveDocument", { documentId, styleGuide: "No exclamation marks." });
  await owner.stet.call("setWritingDefaults", { language: "de", dictionary: ["Elsewhere"] });
  await field(dialog, "My dictionary").fill("x".repeat(101));
  await button(dialog, "Save").click();
  await expect(field(dialog, "My dictionary")).toHaveAccessibleDescription(/This is too long/);
  await expectAccessible(page);
  await field(dialog, "My dictionary").fill("Acme");
  await button(dialog, "Save").press("Enter");

  await expect(dialog).toHaveCount(0);
  await expect(underlines(page)).toHaveText(["color"]);
  await expect.poll(() => promptOf(model.requests.at(-1))).toContain("No exclamation marks.");
  expect(await document()).toMatchObject({
    language: "en-GB",
    types: ["spelling", "grammar", "clarity"],
    dictionary: ["Stett"],
    styleGuide: "No exclamation marks.",
  });
  expect(await owner.stet.call("getWritingDefaults", {})).toMatchObject({
    language: "de",
    dictionary: ["Acme", "Elsewhere"],
  });
});

test("a word that is added to the dictionary is not flagged in any later sentence", async ({ page, owner, model }) => {
  model.scripts.WritingSuggestions = suggesting(["spelling", "Stett", "Stet"], ["spelling", "Acmee", "Acme"]);
  await openDocument(page, owner, "We use Stett at Acmee.");
  await button(listed(page, "Acmee"), "Add to dictionary").click();
  await underlines(page).getByText("Stett").click();
  await button(card(page), "Add to dictionary").click();
  await typeAt(page, "End", "\n\nThey like Stett too.");
  await expect(region(page, "Your decisions")).toContainText("would have changed a word in your dictionary");
  await expectSettled(page);
  await expect(underlines(page)).toHaveCount(0);
  expect((await owner.stet.call("getWritingDefaults", {})).dictionary).toEqual(["Acmee", "Stett"]);
});

test("a word that is taught in one document clears in another that is open", async ({ page, owner, model }) => {
  model.scripts.WritingSuggestions = suggesting(["spelling", "Stett", "Stet"], ["spelling", "teh", "the"]);
  await openDocument(page, owner, "We use Stett.");
  const { documentId } = await owner.stet.call("createDocument", { text: "Stett is teh best." });
  const other = await page.context().newPage();
  await other.goto(`/write/${documentId}`);
  await expect(underlines(other)).toHaveText(["Stett", "teh"]);
  await button(listed(page, "Stett"), "Add to dictionary").click();
  await expect(underlines(other)).toHaveText(["teh"]);
});

test("a usual language holds for every document, and leaves the dictionary alone", async ({ page, owner, model }) => {
  model.scripts.WritingSuggestions = suggesting();
  await owner.stet.call("setWritingDefaults", { dictionary: ["Acme"] });
  const { document } = await openDocument(page, owner, "It has color.");
  await (await openSettings(page)).getByLabel("My usual language").selectOption("English (United Kingdom)");
  await button(page, "Save").click();
  await expect.poll(() => promptOf(model.requests.at(-1))).toContain("en-GB");
  expect(await owner.stet.call("getWritingDefaults", {})).toMatchObject({ language: "en-GB", dictionary: ["Acme"] });
  expect((await document()).language).toBe("");
});

test("an alternative is accepted from the list or from the card", async ({ page, owner, model }) => {
  model.scripts.WritingSuggestions = suggesting(
    ["spelling", "tuch", "touch", "such", "tuck"],
    ["spelling", "wrod", "word", "rod"],
  );
  const { stored } = await openDocument(page, owner, "A tuch and a wrod.");
  await button(listed(page, "tuch"), "Use tuck").click();
  await underlines(page).getByText("wrod").click();
  await expectAccessible(page);
  await button(card(page), "Use rod").click();
  await expectSettled(page);
  expect(await stored()).toBe("A tuck and a rod.");
  await expect(editor(page)).toHaveText("A tuck and a rod.");
});

test("indented prose is checked, and code is said to be left out until the format is plain text", async ({
  page,
  owner,
  model,
}) => {
  model.scripts.WritingSuggestions = suggesting(["spelling", "teh", "the"], ["spelling", "wrod", "word"]);
  const text = "Dear Ann,\n\n    It was teh best day of the year, and we all went home happy.\n\n```\na wrod\n```";
  const { document } = await openDocument(page, owner, text, { format: "markdown" });
  await expect(underlines(page)).toHaveText(["teh"]);
  await button(listed(page, "teh"), "Dismiss").click();
  await expect(region(page, "Suggestions")).toContainText("Not checked: 1 paragraph of code");
  await expect(page.getByText("Nothing to suggest")).toHaveCount(0);
  await page.getByText("Not checked").click();
  await typeAt(page, "Home", "Hi. ");
  await region(page, "Suggestions").getByRole("button", { name: "a wrod" }).click();
  await expectAccessible(page);
  await page.keyboard.type("Here:\n");
  await expect.poll(async () => (await document()).text).toContain("happy.\n\nHere:\n```");

  await (await openSettings(page)).getByLabel("Format").selectOption("Plain text");
  await button(page, "Save").click();
  await expect(underlines(page)).toHaveText(["wrod"]);
  await expect(page.getByText("Not checked")).toHaveCount(0);
  expect((await document()).format).toBe("text");
});

test("a dismissal is listed, and can be taken back", async ({ page, owner, model }) => {
  model.scripts.WritingSuggestions = suggesting(["spelling", "teh", "the"]);
  const { documentId } = await openDocument(page, owner, "It is teh best.");
  await page.getByText("Dismissed", { exact: true }).click();
  await button(listed(page, "teh"), "Dismiss").click();
  await expect(page.getByRole("list", { name: "Dismissed suggestions" })).toContainText("teh");
  await expectAccessible(page);
  await button(page, "Offer again").click();
  await expect(underlines(page)).toHaveText(["teh"]);
  expect((await owner.stet.call("listDismissals", { documentId })).dismissals).toEqual([]);
});

test("a suggestion comes back when its word is changed and then changed back", async ({ page, owner, model }) => {
  model.scripts.WritingSuggestions = suggesting(["spelling", "wrod", "word"]);
  const { stored } = await openDocument(page, owner, "A wrod");
  await expect(underlines(page)).toHaveText(["wrod"]);
  await editor(page).fill("A word");
  await expect.poll(stored).toBe("A word");
  await expectSettled(page);
  await editor(page).fill("A wrod too");
  await expect(underlines(page)).toHaveText(["wrod"]);
});
