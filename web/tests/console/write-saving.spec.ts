import type { Page } from "@playwright/test";
import {
  card,
  editor,
  expectSettled,
  goOffline,
  openDocument,
  secondTab,
  shownText,
  typeAt,
} from "../support/documents";
import { expect, test } from "../support/fixtures";
import { gate } from "../support/model";
import { loseNextRequest, recordCalls } from "../support/network";
import { button, expectAccessible, field, isCall, openAs } from "../support/pages";

const [INTRO, PRICE, END] = ["The intro is short.", "The price is 100 dollars. It may rise.", "The end is near."];
const NEW_PRICE = "The price is 250 dollars.";
const paragraphs = (...each: string[]) => each.join("\n\n");
const PASTE = Array.from({ length: 600 }, (_, n) => ["The", "price", "is", `item${n}.`][n % 4]).join(" ");

const conflicts = (page: Page) => page.locator(".stet-conflict");
const notSaved = (page: Page) => page.getByText("Not saved", { exact: true });

test("undo takes back this tab's typing, and never another's", async ({ page, owner }) => {
  const { stored } = await openDocument(page, owner, "Start.");
  const other = await secondTab(page);
  await typeAt(other, "Home", "Oops. ");
  await expect(editor(page)).toHaveText("Oops. Start.");
  await typeAt(page, "End", "\n\nA whole paragraph.");
  await expect(editor(other)).toContainText("A whole paragraph.");

  for (let count = 0; count < 8; count++) await editor(other).press("ControlOrMeta+z");
  await expect.poll(stored).toBe("Start.\n\nA whole paragraph.");
  await expect.poll(() => shownText(page)).toBe("Start.\n\nA whole paragraph.");
});

test("undoing a move does not repeat a paragraph that another tab has moved on", async ({ page, owner }) => {
  const [first, second] = ["One more thing.", "And another thing."];
  const { stored } = await openDocument(page, owner, paragraphs(PRICE, INTRO, first, second, END));
  const other = await secondTab(page);
  for (const key of ["ControlOrMeta+Home", "Shift+ArrowDown", "Shift+ArrowDown", "ControlOrMeta+x"]) {
    await editor(page).press(key);
  }
  for (const key of ["ArrowDown", "ArrowDown", "ControlOrMeta+v"]) await editor(page).press(key);
  await expect.poll(() => shownText(other)).toBe(paragraphs(INTRO, PRICE, first, second, END));
  const movedOn = paragraphs(INTRO, first, second, END, PRICE);
  await editor(other).fill(movedOn);
  await expect.poll(() => shownText(page)).toBe(movedOn);

  for (let count = 0; count < 3; count++) await editor(page).press("ControlOrMeta+z");
  await expect(card(page)).toContainText("Nothing was undone");
  await expectAccessible(page);
  await typeAt(page, "End", " Bye.");
  await expect.poll(stored).toBe(`${movedOn} Bye.`);
  await expect(card(page)).toHaveCount(0);
});

test("an edit made offline stays in place though another tab has typed above it and pasted below", async ({
  page,
  owner,
}) => {
  const rearranged = (price: string) => paragraphs(`Hello. ${INTRO}`, price, END, PASTE);
  const { stored } = await openDocument(page, owner, paragraphs(INTRO, PRICE, END));
  const other = await secondTab(page);
  const reconnect = await goOffline(page);
  await editor(page).fill(paragraphs(INTRO, NEW_PRICE, END));
  await expect(notSaved(page)).toBeVisible();
  await editor(other).fill(rearranged(PRICE));
  await expect.poll(stored).toBe(rearranged(PRICE));

  await reconnect();
  await expect.poll(stored).toBe(rearranged(NEW_PRICE));
  await expect(editor(other)).toContainText(NEW_PRICE);
});

test("a conflict stays marked in every tab, through typing and a reload, until someone chooses", async ({
  page,
  owner,
}) => {
  const { stored } = await openDocument(page, owner, "It takes five days.");
  const other = await secondTab(page);
  const reconnect = await goOffline(page);
  await editor(page).fill("It takes 7 days.");
  await editor(other).fill("It takes 2 days.");
  await expect.poll(stored).toBe("It takes 2 days.");
  await reconnect();
  await expect(conflicts(other)).toHaveText("It takes 7 days.");
  await typeAt(other, "Home", "Hello.\n");
  await expect.poll(stored).toBe("Hello.\nIt takes 7 days.");

  await page.reload();
  for (const tab of [page, other]) {
    await expect(conflicts(tab)).toHaveText("It takes 7 days.");
    await expect(tab.getByText("Waiting for your choice")).toBeVisible();
    await expect(tab.getByText("Saved", { exact: true })).toHaveCount(0);
  }
  await button(page, "Choose").click();
  await expect(card(page)).toContainText("In the text: It takes 7 days.Set aside: It takes 2 days.");
  await expectAccessible(page);
  await button(card(page), "Use the other").click();
  await expect.poll(stored).toBe("Hello.\nIt takes 2 days.");
  for (const tab of [page, other]) await expectSettled(tab);
  await expect(conflicts(other)).toHaveCount(0);
});

test("an edit to a paragraph that was moved elsewhere is one conflict, marked at both places", async ({
  page,
  owner,
}) => {
  const [edited, moved] = [paragraphs(NEW_PRICE, INTRO, END), paragraphs(INTRO, END, "The price is 100 dollars.")];
  const { documentId, stored } = await openDocument(page, owner, edited.replace("250", "100"));
  const reconnect = await goOffline(page);
  await editor(page).fill(edited);
  await owner.stet.call("saveDocument", { documentId, text: moved });
  await reconnect();
  await expect(page.getByText("1 passage was changed in two places")).toBeVisible();
  await expect.poll(stored).toBe(edited);

  await page.locator(".stet-empty").click();
  await button(card(page), "Use the other").click();
  await expect.poll(stored).toBe(moved);
  await expectSettled(page);
});

test("a conflict keeps its place when an app writes straight to Firestore", async ({ page, owner }) => {
  const { documentId } = await openDocument(page, owner, "");
  const reconnect = await goOffline(page);
  const days = [{ id: "days", start: 0, end: 7, setAside: "2 days." }];
  const saved = await owner.stet.call("saveDocument", { documentId, text: "7 days.", conflicts: days });
  await owner.stet.editDocument(saved, { text: "How long? 7 days." });
  await reconnect();
  await expect(editor(page)).toHaveText("How long? 7 days.");
  await expect(conflicts(page)).toHaveText("7 days.");
});

for (const [name, end] of Object.entries({ Unix: "\n", Windows: "\r\n" })) {
  test(`a document with ${name} line ends keeps them, whatever is pasted or typed`, async ({ page, owner }) => {
    const { stored } = await openDocument(page, owner, `One${end}Two${end}`);
    await editor(page).press("ControlOrMeta+End");
    await editor(page).evaluate((element) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", "Three\r\nFour\rFive");
      element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    });
    const keys = ["ArrowUp", "End", "4", "ArrowUp", "End", "3", "ControlOrMeta+Home", "End", "Delete", "Enter", "2"];
    for (const key of keys) await page.keyboard.press(key);
    await expect.poll(stored).toBe(["One", "2Two", "Three3", "Four4", "Five"].join(end));
  });
}

test("signing out saves first, and asks if something would be lost", async ({ page, owner }) => {
  const { stored } = await openDocument(page, owner, "One.");
  const reconnect = await goOffline(page);
  await typeAt(page, "End", " Two.");
  await page.getByRole("link", { name: "All documents" }).click();
  await button(page, "Sign out").click();
  await expect(page.getByRole("dialog")).toContainText("Not saved yet: edits to a document");
  await expectAccessible(page);
  await button(page, "Cancel").click();

  await reconnect();
  await expect.poll(stored).toBe("One. Two.");
  await page.goBack();
  await typeAt(page, "End", " Three.");
  await button(page, "Sign out").click();
  await expect(button(page, "Sign in")).toBeVisible();
  expect(await stored()).toBe("One. Two. Three.");
});

test("signing out asks about a message that was not sent, and then forgets it", async ({ page, owner, projectId }) => {
  await openAs(page, owner, `/projects/${projectId}/test`);
  await field(page, "Message").fill("A private thought");
  await button(page, "Sign out").click();
  await button(page, "Sign out anyway").click();
  await expect(button(page, "Sign in")).toBeVisible();
  expect(await page.evaluate(() => JSON.stringify(sessionStorage))).not.toContain("private");
});

test("a save whose answer is lost while another tab types is there once, even after a reload", async ({
  page,
  owner,
}) => {
  const { stored } = await openDocument(page, owner, "One.");
  const other = await secondTab(page);
  await page.route("**/Listen/**", (route) => route.abort());
  await page.route("**/stet_call", async (route) => {
    if (!isCall(route.request().postData(), "saveDocument")) return route.fallback();
    await route.fetch();
    await route.abort();
  });
  await page.reload();
  await typeAt(page, "End", " Two.");
  await expect(editor(other)).toHaveText("One. Two.");
  await typeAt(other, "End", " Three.");
  await expect.poll(stored).toBe("One. Two. Three.");
  await typeAt(page, "Home", "Zero. ");
  await expect(notSaved(page)).toBeVisible();

  page.on("dialog", (dialog) => dialog.accept());
  await page.reload();
  await expect(editor(page)).toContainText("Zero.");
  await page.unrouteAll({ behavior: "wait" });
  await expectSettled(page);
  expect([await stored(), await shownText(page)]).toEqual(["Zero. One. Two. Three.", "Zero. One. Two. Three."]);
});

test("a title is stored by the time the screen says so, offline too, and in order", async ({ page, owner }) => {
  const { document } = await openDocument(page, owner, "Text.");
  const title = async () => (await document()).title;
  const rename = async (to: string) => {
    await field(page, "Title").fill(to);
    await field(page, "Title").press("Enter");
  };
  await rename("First");
  await expect(editor(page)).toBeFocused();
  await expectSettled(page);
  expect(await title()).toBe("First");

  const reconnect = await goOffline(page);
  await rename("Second");
  await expect(notSaved(page)).toBeVisible();
  await reconnect();
  await expect.poll(title).toBe("Second");

  const [held, late] = [gate(), gate()];
  await page.route(
    "**/stet_call",
    async (route) => {
      await held.opened;
      await route.fulfill({ response: await route.fetch() });
      late.open();
    },
    { times: 1 },
  );
  await rename("Third");
  await rename("Fourth");
  held.open();
  await late.opened;
  await expectSettled(page);
  expect(await title()).toBe("Fourth");
  await expect(field(await secondTab(page), "Title")).toHaveValue("Fourth");
});

test("a failed save shows at the end of a long document, and is tried again", async ({ page, owner }) => {
  const long = "A line.\n".repeat(200);
  const { stored } = await openDocument(page, owner, long);
  await page.route("**/stet_call", (route) => route.abort());
  await typeAt(page, "End", "More.");
  await expect(notSaved(page)).toBeInViewport();
  await expectAccessible(page);
  await page.unrouteAll();
  await expect.poll(stored).toBe(`${long}More.`);

  await loseNextRequest(page, "saveDocument");
  await typeAt(page, "End", " Last.");
  await page.getByRole("link", { name: "All documents" }).click();
  await expect.poll(stored).toBe(`${long}More. Last.`);
});

test("a save that hangs is given up, and cannot land late on newer text", async ({ page, owner }) => {
  await page.clock.install();
  const { stored } = await openDocument(page, owner, "One.");
  const [hung, released, landed] = [gate(), gate(), gate()];
  await page.route(
    "**/stet_call",
    async (route) => {
      hung.open();
      await released.opened;
      await route.fetch();
      landed.open();
    },
    { times: 1 },
  );
  await typeAt(page, "End", " Two.");
  await hung.opened;
  await typeAt(page, "End", " Three.");
  await page.clock.fastForward(21_000);
  await expect.poll(stored).toBe("One. Two. Three.");
  released.open();
  await landed.opened;
  expect(await stored()).toBe("One. Two. Three.");
});

test("steady typing is saved without a pause", async ({ page, owner }) => {
  await page.clock.install();
  const { stored } = await openDocument(page, owner, "");
  await page.clock.pauseAt(Date.now() + 60_000);
  const analyses = recordCalls(page, "analyze");
  for (const letter of "abcdefg") {
    await editor(page).press(letter);
    await page.clock.runFor(900);
  }
  await expect.poll(stored).toBe("abcdef");
  expect(analyses).toEqual([]);
});

test("a title or a text that is too long is refused in plain words, and nothing is lost", async ({ page, owner }) => {
  const { document } = await openDocument(page, owner, "word ".repeat(39_999));
  await field(page, "Title").fill("x".repeat(501));
  await expect(page.getByText("This is too long. The limit is 500 characters")).toBeVisible();
  await field(page, "Title").fill("Short");
  await typeAt(page, "Home", "Too much. ");
  await expect(page.getByText("Not saved This is too long. The limit is 200,000 characters")).toBeVisible();

  await page.getByRole("link", { name: "All documents" }).click();
  await button(page, "Go back to them").click();
  await expect(editor(page)).toContainText("Too much. word");
  await editor(page).press("ControlOrMeta+End");
  for (let count = 0; count < 5; count++) await page.keyboard.press("Backspace");
  await expect.poll(async () => (await document()).text.slice(0, 14)).toBe("Too much. word");
  expect((await document()).title).toBe("Short");
});
