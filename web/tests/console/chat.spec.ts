import type { Page } from "@playwright/test";
import type { Stet } from "../../src/client";
import { expect, test } from "../support/fixtures";
import { gate, promptOf } from "../support/model";
import { loseNextAnswer, loseNextRequest } from "../support/network";
import { button, expectAccessible, field, isCall, openAs, screenLink, tabTo } from "../support/pages";

async function say(page: Page, text: string) {
  await field(page, "Message").fill(text);
  await button(page, "Send").click();
}

/** What the user said in each stored turn of the newest session. */
async function storedTurns(stet: Stet, projectId: string): Promise<string[]> {
  const [{ sessionId = "" } = {}] = (await stet.call("listSessions", { projectId })).sessions;
  return (await stet.call("listMessages", { projectId, sessionId })).messages.map(({ text }) => text);
}

test("a reply streams in as Markdown, and a comment stays with it", async ({ page, owner, projectId, model }) => {
  const reply =
    'Try <img src=x onerror="alert(1)"> **now**.\n\n- ![map](https://example.com/a.png)\n- R&amp;D\n\n1. One\n\nThen\n\n2. Two';
  const rest = gate();
  model.scripts.chat = () => reply;
  model.midStream = rest.opened;

  await openAs(page, owner, `/projects/${projectId}/test`);
  await tabTo(field(page, "Message"));
  await page.keyboard.type("The station is full\n");
  const log = page.getByRole("log");
  await expect(log).toContainText("Try");
  await expect(log).not.toContainText("now");
  rest.open();
  await tabTo(button(log, "Comment"), "Enter");
  await expect(log).toContainText('Try <img src=x onerror="alert(1)"> now.');
  await expect(log.getByRole("strong")).toHaveText("now");
  await expect(log.getByRole("listitem")).toHaveText(["map", "R&D", "One", "Two"]);
  expect(await log.locator("ol").evaluateAll((lists: HTMLOListElement[]) => lists.map(({ start }) => start))).toEqual([
    1, 2,
  ]);

  await page.keyboard.type("Say how many minutes.");
  await expectAccessible(page);
  await loseNextRequest(page, "addComment");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("did not answer");
  await page.reload();
  await tabTo(button(page, "Send comment"), "Enter");
  await expect(button(log, "Comment")).toBeFocused();
  const { comments } = await owner.stet.call("listComments", { projectId });
  expect(comments).toMatchObject([{ text: "Say how many minutes.", exchange: { assistant: reply } }]);

  await page.reload();
  await expect(log.getByText("Comment sent. Say how many minutes.")).toHaveCount(1);
  await tabTo(button(page, "Delete this conversation"), "Enter");
  await tabTo(button(page, "Delete"), "Enter");
  await expect(page.getByRole("heading", { name: "Ask what a real user would" })).toBeVisible();
});

test("the comment form opens clear of the composer", async ({ page, owner, projectId, model }) => {
  model.scripts.chat = () => "A line.\n\n".repeat(40);
  await openAs(page, owner, `/projects/${projectId}/test`);
  await say(page, "Go on");
  await button(page, "Comment").click();
  const bottomOf = async (name: string) => (await button(page, name).boundingBox())?.y ?? Number.NaN;
  await expect.poll(async () => (await bottomOf("Send")) - (await bottomOf("Send comment"))).toBeGreaterThan(50);
});

test("each variable has a field, and keeps its value", async ({ page, owner, projectId, model }) => {
  await owner.stet.call("updateConfig", { projectId, behaviorRules: ["Work for {{会社}}."] });
  await openAs(page, owner, `/projects/${projectId}/test`);
  await field(page, "name").fill("Rider");
  await field(page, "会社").fill("x".repeat(201));
  await say(page, "Hello");
  await expect(field(page, "会社")).toHaveAccessibleDescription(/too long/);
  await expectAccessible(page);
  await field(page, "会社").fill("Acme");
  await page.reload();
  await button(page, "Send").click();
  await expect(button(page, "Comment")).toBeVisible();
  expect(promptOf(model.requests[0])).toMatch(/Greet Rider politely.*Work for Acme/s);

  await field(page, "name").fill("Ann");
  await say(page, "Again");
  await expect(button(page, "Comment")).toHaveCount(2);
  expect(promptOf(model.requests[1])).toContain("Greet Ann politely");
  await button(page, "New").click();
  await expect(button(page, "Comment")).toHaveCount(0);
  await expect(field(page, "name")).toHaveValue("Ann");
  await say(page, "Anew");
  await expect(button(page, "Comment")).toHaveCount(1);
  const { sessions } = await owner.stet.call("listSessions", { projectId });
  expect(sessions.map(({ variables }) => variables)).toEqual(Array(2).fill({ name: "Ann", 会社: "Acme" }));
});

test("a failed message keeps its place through the next send and a reload", async ({
  page,
  owner,
  projectId,
  model,
}) => {
  model.scripts.chat = () => new Error("Down");
  await openAs(page, owner, `/projects/${projectId}/test`);
  await say(page, "First");
  await expect(page.getByRole("alert")).toContainText("model");

  model.scripts.chat = () => "Here now.";
  await loseNextAnswer(page, "sendMessage");
  await say(page, "Second");
  await expect(button(page, "Comment")).toBeVisible();
  await page.reload();
  await expect(page.getByRole("article")).toHaveText([/First/, /Second.*Here now\./]);
  await button(page, "Try again").click();
  await expect(button(page, "Comment")).toHaveCount(2);
  await expect(page.getByRole("article")).toHaveCount(2);
  expect(await storedTurns(owner.stet, projectId)).toEqual(["Second", "First"]);

  await loseNextRequest(page, "sendMessage");
  await say(page, "Thrid");
  await button(page, "Edit").click();
  await expect(field(page, "Message")).toHaveValue("Thrid");
});

test("a reply goes on while its reader is elsewhere", async ({ page, owner, projectId, model }) => {
  const rest = gate();
  model.midStream = rest.opened;
  await openAs(page, owner, `/projects/${projectId}/test`);
  await field(page, "Message").fill("Go on");
  await button(page, "Send").dblclick();
  await expect(page.getByRole("log")).toContainText("Hello");
  await screenLink(page, "Profile").click();
  await screenLink(page, "Test").click();
  await expect(page.getByRole("log")).toContainText(/Go on.*Hello/);
  rest.open();
  await expect(button(page, "Comment")).toBeVisible();
  expect(await storedTurns(owner.stet, projectId)).toEqual(["Go on"]);
});

test("a stopped reply is never stored, even if the server never sees its client leave", async ({
  page,
  owner,
  projectId,
  model,
}) => {
  const reply = gate();
  model.scripts.chat = () => reply.opened.then(() => "Too late.");
  await page.addInitScript(() => {
    const usual = Intl.DateTimeFormat().resolvedOptions();
    Intl.DateTimeFormat.prototype.resolvedOptions = () => ({ ...usual, timeZone: "Etc/Unknown" });
  });
  const ending = new Promise<string>((resolve) =>
    page.route(
      /stet_stream/,
      async (route) =>
        isCall(route.request().postData(), "sendMessage") ? resolve((await route.fetch()).text()) : route.fallback(),
      { times: 1 },
    ),
  );
  await openAs(page, owner, `/projects/${projectId}/test`);
  await say(page, "Go on");
  await expect.poll(() => model.requests).toHaveLength(1);
  await button(page, "Stop").click();
  await expect(page.getByRole("alert")).toContainText("You stopped this reply.");
  reply.open();
  expect(await ending).toContain("stopped");
  expect(await storedTurns(owner.stet, projectId)).toEqual([]);

  await button(page, "Try again").click();
  await expect(button(page, "Comment")).toBeVisible();
  expect(await storedTurns(owner.stet, projectId)).toEqual(["Go on"]);
  expect(promptOf(model.requests[1])).not.toContain("Too late.");
});

test("a conversation past the newest twenty can be reached", async ({ page, owner, projectId }) => {
  const { sessionId } = await owner.stet.call("createSession", { projectId, title: "Oldest" });
  await owner.stet.call("sendMessage", { projectId, sessionId, text: "Long ago" });
  for (let made = 0; made < 20; made++) await owner.stet.call("createSession", { projectId });
  await openAs(page, owner, `/projects/${projectId}/test`);
  await button(page, "Older").click();
  await page.getByRole("combobox", { name: "Conversation" }).selectOption("Oldest");
  await page.reload();
  await expect(page.getByRole("log")).toContainText("Long ago");
});

test("two tabs share a conversation, and each keeps what was typed in it", async ({
  page,
  context,
  owner,
  projectId,
}) => {
  await openAs(page, owner, `/projects/${projectId}/test`);
  await say(page, "First");
  await expect(button(page, "Comment")).toBeVisible();
  await field(page, "Message").fill("Third");

  const second = await context.newPage();
  await second.goto(page.url());
  await expect(second.getByRole("log")).toContainText("First");
  await say(second, "Second");
  await expect(button(page, "Comment")).toHaveCount(2);
  await button(page, "Send").click();
  await expect(second.getByRole("article")).toHaveText([/First/, /Second/, /Third/]);
  expect(await storedTurns(owner.stet, projectId)).toEqual(["First", "Second", "Third"]);

  await field(page, "Message").fill("Fourth");
  await button(second, "Delete this conversation").click();
  await button(second, "Delete").click();
  await expect(page.getByText("This conversation was deleted.")).toBeVisible();
  await button(page, "New").click();
  await expect(field(page, "Message")).toHaveValue("Fourth");
});

for (const mishap of ["a reload", "a lost stop"]) {
  test(`a message that is edited after ${mishap} gets one reply`, async ({ page, owner, projectId, model }) => {
    const first = gate();
    model.scripts.chat = () => first.opened.then(() => "To the first.");
    // As behind a proxy, the server never sees its client leave.
    const ending = new Promise<string>((resolve) =>
      page.route(/stet_stream/, async (route) => resolve((await route.fetch()).text()), { times: 1 }),
    );
    await openAs(page, owner, `/projects/${projectId}/test`);
    await say(page, "Is it opne?");
    await expect.poll(() => model.requests).toHaveLength(1);
    if (mishap === "a reload") await page.reload();
    else await loseNextRequest(page, "stopMessage").then(() => button(page, "Stop").click());

    await loseNextRequest(page, "stopMessage");
    await button(page, "Edit").click();
    await expect(field(page, "Message")).toHaveValue("Is it opne?");
    model.scripts.chat = () => "To the second.";
    await say(page, "Is it open?");
    await expect(button(page, "Comment")).toBeVisible();
    first.open();
    expect(await ending).toContain("stopped");
    expect(await storedTurns(owner.stet, projectId)).toEqual(["Is it open?"]);
    await expect(page.getByRole("article")).toHaveCount(1);
  });
}

test("a variable that is added in mid-chat is asked for first", async ({ page, owner, projectId, newUser, model }) => {
  const tester = await newUser("tester");
  await owner.stet.call("addMember", { projectId, email: tester.email, role: "tester" });
  await openAs(page, tester, `/projects/${projectId}/test`);
  await field(page, "name").fill("Ann");
  await say(page, "Hello");
  await expect(button(page, "Comment")).toBeVisible();

  await owner.stet.call("updateConfig", { projectId, behaviorRules: ["The order is {{order_id}}."] });
  await say(page, "Where is it?");
  await expect(field(page, "order_id")).toHaveAccessibleDescription(/Fill it in/);
  await field(page, "order_id").fill("A7");
  await button(page, "Send").click();
  await expect(button(page, "Comment")).toHaveCount(2);
  expect(model.requests.map(promptOf)).toEqual([expect.any(String), expect.stringContaining("The order is A7.")]);
});

test("a tester is not told to check the model's settings", async ({ page, owner, projectId, newUser, model }) => {
  const tester = await newUser("tester");
  await owner.stet.call("addMember", { projectId, email: tester.email, role: "tester" });
  model.scripts.chat = () => new Error("Down");
  await openAs(page, tester, `/projects/${projectId}/test`);
  await say(page, "Hello");
  await expect(page.getByRole("alert")).toContainText("The agent could not reply. Try again, and tell the project's");
});

test("a comment whose answer is lost shows only as sent", async ({ page, owner, projectId }) => {
  await openAs(page, owner, `/projects/${projectId}/test`);
  await say(page, "Hello");
  await button(page, "Comment").click();
  await loseNextAnswer(page, "addComment");
  await page.keyboard.type("Too long.\n");
  await expect(button(page, "Comment")).toBeVisible();
  await expect(page.getByText("Comment sent. Too long.")).toHaveCount(1);
  await button(page, "Comment").click();
  await expect(field(page, "What should be different?")).toHaveValue("");
  await expect(page.getByRole("alert")).toHaveCount(0);
  expect((await owner.stet.call("listComments", { projectId })).comments).toHaveLength(1);
});
