import { agent, test } from "../support/cases";
import { expect, type User } from "../support/fixtures";
import { expectTabOrder } from "../support/keyboard";
import { gate, ToolCall } from "../support/model";
import { holdCalls, loseNextAnswer, recordCalls } from "../support/network";
import { button, expectAccessible, field, openAs, region, screenLink, tabTo } from "../support/pages";
import { BOX, DAYS, FEE, POLICY } from "../support/policy";

test("a case is pinned, run, given expectations and followed across runs, by keyboard", async ({
  page,
  owner,
  projectId,
  model,
  shop,
}) => {
  const returns = await shop.addCase("Returns take how long?", "30 days");
  await shop.addCase("Delivery costs what?", "$5");
  const conversation = {
    messages: [
      { role: "user", content: "Order 7 is where?" },
      { role: "assistant", content: "No idea." },
    ],
    tools: [{ type: "function", function: { name: "get_order" } }],
  };
  const { commentId } = await owner.stet.call("addComment", { projectId, text: "get_order", conversation });
  await owner.stet.call("updateComment", { projectId, commentId, pinned: true, status: "closed" });
  await owner.stet.call("addComment", { projectId, text: "Nice in general." });
  await shop.propose({ ...DAYS, relatedCommentIds: [returns] }, FEE);
  model.scripts.chat = (request) =>
    request.messages.at(-1)?.content.startsWith("Order")
      ? new ToolCall("get_order", { id: "<b>7</b>" })
      : agent(request);

  await openAs(page, owner, "/");
  const comments = region(page, "Comments").getByRole("listitem");
  await tabTo(button(comments.filter({ hasText: "$5" }), "Pin"), "Enter");
  await expect(comments.getByRole("button", { pressed: true })).toHaveCount(1);
  await expect(button(comments.filter({ hasText: "Nice in general" }), "Pin")).toHaveCount(0);

  await tabTo(screenLink(page, "Checks"), "Enter");
  await expect(page.getByText("No runs yet")).toBeVisible();
  await tabTo(button(page, "New run"), "Enter");
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText("3 cases, and 12 model calls for their first replies.");
  await expectAccessible(page);
  expect(model.requests).toEqual([]);
  await tabTo(button(dialog, "Start the run"), "Enter");

  await expect(region(page, "Version 1 with edits against version 1")).toContainText(
    /No clear difference: 67% of replies pass.*1 case regressed, which blocks it.*Checked 3 cases/,
  );
  await expect(region(page, "Fixed")).toContainText(/Asked for.*0 of 3 passed.*14 days.*3 of 3 passed.*30 days/);
  const regressed = region(page, "Regressed");
  await expect(regressed).toContainText(/Pinned.*Passes.*costs \$5.*Fails.*costs \$7.*It lacks \$5/);
  await tabTo(region(page, "Still passing").locator("summary"), "Enter");
  await expect(region(page, "Still passing").getByRole("code")).toHaveText(
    Array(2).fill('get_order({"id":"<b>7</b>"})'),
  );
  await expectAccessible(page);
  await expectTabOrder(page);

  await tabTo(button(regressed, "Expectations"), "Enter");
  await field(dialog, "Must say").fill("weekdays\n\ncosts ");
  await field(dialog, "Must not say").fill("weekdays");
  await tabTo(button(dialog, "Save"), "Enter");
  await expect(field(dialog, "Must not say")).toHaveAccessibleDescription(/so nothing could pass/);
  await expectAccessible(page);
  await field(dialog, "Must not say").fill("free");
  await tabTo(button(dialog, "Save"), "Enter");
  await expect(region(page, "Pinned cases")).toContainText("must say “weekdays”, say “costs”, and not say “free”.");

  await expect(page.getByText("This result is out of date.")).toBeVisible();

  await tabTo(button(page, "New run"), "Enter");
  await dialog.getByLabel("Replies from each").selectOption("3");
  await expect(dialog).toContainText("3 cases, and 20 model calls");
  await tabTo(button(dialog, "Start the run"), "Enter");
  await expect(region(page, "Runs").getByRole("link")).toHaveText([/1 fixed2 still passing/, /1 regressed1 fixed/]);
  await expect(page.getByText("This result is out of date.")).toHaveCount(0);
  await tabTo(button(region(page, "Fixed"), "Mark as a fail"), "Enter");
  await expect(region(page, "Still failing")).toContainText("A person gave this grade.");

  const delivery = region(page, "Pinned cases").getByRole("article").filter({ hasText: "$5" });
  await tabTo(button(delivery, "History"), "Enter");
  await expect(dialog.getByRole("article")).toHaveText([/^Still passing/, /^Regressed/]);
  await tabTo(dialog.locator("summary").last(), "Enter");
  await expect(dialog).toContainText("It lacks $5.");
  await expectAccessible(page);
  await page.keyboard.press("Escape");

  await button(delivery, "Expectations").click();
  await field(dialog, "Must say").clear();
  await field(dialog, "Must not say").clear();
  await button(dialog, "Save").click();
  await expect(delivery).not.toContainText("A reply must");
});

test("a run is followed live, starts once on a bad network, and keeps its verdicts when another editor cancels it", async ({
  page,
  owner,
  editor,
  projectId,
  model,
  shop,
}) => {
  await shop.addCase("Delivery costs what?", "$5", { pinned: true });
  for (let number = 1; number <= 7; number++) await shop.addCase(`Returns ${number}?`, "days", { pinned: true });
  await owner.stet.call("setLabel", { projectId, label: "production", version: 1 });
  for (const edit of [BOX, DAYS]) await owner.stet.call("applyAll", { projectId, setId: await shop.propose(edit) });
  const held = gate();
  model.scripts.chat = async (request) => {
    if (request.messages.at(-1)?.content.startsWith("Delivery")) await held.opened;
    return agent(request);
  };

  await page.clock.install();
  const reminders = recordCalls(page, "getRun");
  await openAs(page, owner, `/projects/${projectId}/checks`);
  await button(page, "New run").click();
  await expect(page.getByText("8 cases, and 32")).toBeVisible();
  await loseNextAnswer(page, "startRun");
  await button(page, "Start the run").click();
  await expect(page.getByRole("alert")).toContainText("Stet did not answer");
  await button(page, "Start the run").click();

  const summary = region(page, "Version 3 against version 1 (production)");
  await expect(summary).toContainText("7 of 8 cases7 still passing");
  const passing = region(page, "Still passing");
  await passing.locator("summary").click();
  await expect(page.getByRole("progressbar")).toHaveAttribute("value", "7");
  await expect(passing.getByRole("article")).toHaveCount(5);
  await button(passing, "Show more").click();
  await expect(passing.getByRole("article")).toHaveCount(7);
  await expectAccessible(page);
  await page.clock.fastForward(61_000);
  await expect.poll(() => reminders.length).toBeGreaterThan(0);

  const { runs } = await editor.stet.call("listRuns", { projectId });
  expect(runs).toHaveLength(1);
  await editor.stet.call("cancelRun", { projectId, runId: runs[0]?.runId ?? "" });
  await expect(summary).toContainText("This run stopped early. An editor cancelled it. 1 case got no verdict.");
  await expect(passing.getByRole("article")).toHaveCount(7);
  held.open();
});

test("Review shows each edit's own verdicts and the set's regressions, until the edits change", async ({
  page,
  owner,
  projectId,
  shop,
  stored,
}) => {
  const returns = await shop.addCase("Returns take how long?", "30 days");
  await shop.addCase("Delivery costs what?", "$5", { pinned: true });
  await shop.propose({ ...DAYS, relatedCommentIds: [returns] }, FEE);
  const edit = (words: string) => page.getByRole("article", { name: /./ }).filter({ hasText: words });
  const check = region(page, "Latest check");

  await openAs(page, owner, "/");
  await tabTo(button(page, "Check"), "Enter");
  await tabTo(button(page, "Start the run"), "Enter");
  await expect(check).toContainText(/1 case passed before, and fails with these edits.*costs \$5.*costs \$7/);
  await expect(edit("Returns take")).toContainText("1 fixed");
  await expect(edit("Delivery costs")).toContainText("No case of its own");
  await tabTo(page.locator("summary", { hasText: "Fixed: both replies" }), "Enter");
  await expect(edit("Returns take")).toContainText(/It lacks 30 days.*It says 30 days/);
  await expectAccessible(page);

  await edit("Delivery costs").getByRole("button", { name: "Keep for later" }).click();
  await expect(check).toContainText("includes 1 edit that you have kept for later");
  await button(edit("Delivery costs"), "Dismiss").click();
  await expect(check).toContainText("The pending edits have changed since this run: 1 edit taken out.");
  await button(page, "Check").click();
  await expect(page.getByText("2 cases, and 4 model calls")).toBeVisible();
  await button(page, "Start the run").click();
  await expect(check).toContainText("1 fixed1 still passing");
  await expect(check).not.toContainText("have changed");

  await button(page, "Include").click();
  await expect(check).toContainText("1 edit included");
  await expect(page.getByText("Not checked", { exact: true })).toBeVisible();
  expect(await stored()).toBe(POLICY);
  await owner.stet.call("applyAll", { projectId, setId: await shop.propose(BOX) });
  await expect(check).toContainText("The profile has moved on to version 2 since this run.");
});

/** Puts "live" on version 1, and then makes version 2. */
async function leaveLiveBehind(owner: User, projectId: string, setId: string) {
  await owner.stet.call("setLabel", { projectId, label: "live", version: 1 });
  await owner.stet.call("applyAll", { projectId, setId });
}

test("a label that needs a check moves after one, or when the owner forces it with a note", async ({
  page,
  owner,
  editor,
  projectId,
  shop,
}) => {
  await shop.addCase("Delivery costs what?", "$5", { pinned: true });
  await leaveLiveBehind(owner, projectId, await shop.propose(DAYS));
  const refusal = page.getByRole("alert");
  async function openMove(version: number) {
    await screenLink(page, "Releases").click();
    await expect(region(page, "Labels")).toContainText(`live Version ${version - 1}`);
    await expect(region(page, "Labels")).toContainText("1 version behind");
    await button(page, "Move live").click();
  }

  await openAs(page, owner, `/projects/${projectId}/releases`);
  await tabTo(button(page, "Require a check before live moves"), "Enter");
  await expect(region(page, "Labels")).toContainText("Needs a check");
  await openMove(2);
  await expect(refusal).toContainText("No run has checked this text.");
  await expectAccessible(page);
  await tabTo(button(page, "Check this version against version 1"), "Enter");
  await tabTo(button(page, "Start the run"), "Enter");
  await expect(region(page, "Version 2 against version 1 (live)")).toContainText("Checked 1 case");
  await openMove(2);
  await button(page, "Promote version 2").click();
  await expect(region(page, "Labels")).toContainText("live Version 2");
  await expect(page.getByRole("dialog")).toHaveCount(0);

  await owner.stet.call("applyAll", { projectId, setId: await shop.propose(FEE) });
  await shop.finishedRun({ version: 3, baseline: "live" });
  await openMove(3);
  await button(page, "Force the move").click();
  await expect(field(page, "Note for the history")).toBeFocused();
  await page.keyboard.type("The fee has gone up");
  await button(page, "Force the move").click();
  await expect(region(page, "History").getByRole("listitem")).toHaveText([
    /2 to 3 Forced without proofThe fee has gone up/,
    /1 to 2 By you/,
    /set on version 1/,
  ]);

  await owner.stet.call("setLabel", { projectId, label: "live", version: 2 });
  await button(page, "Sign out").click();
  await expect(button(page, "Sign in")).toBeVisible();
  await openAs(page, editor, `/projects/${projectId}/releases`);
  await openMove(3);
  await expect(refusal).toContainText("1 case regressed, which blocks it.");
  await expect(button(page, "Force the move")).toHaveCount(0);
  await page.getByRole("link", { name: "See the last run" }).click();
  await expect(region(page, "Regressed")).toContainText("costs $7");
});

test("a label that comes to need a check while its dialog is open does not move, and says why", async ({
  page,
  owner,
  projectId,
  shop,
}) => {
  await leaveLiveBehind(owner, projectId, await shop.propose(DAYS));
  await openAs(page, owner, `/projects/${projectId}/releases`);
  await expect(region(page, "Labels")).toContainText("1 version behind");
  await button(page, "Move live").click();
  const release = await holdCalls(page, "setLabel");
  await button(page, "Promote version 2").click();
  await owner.stet.call("updateProject", { projectId, provenLabels: ["live"] });
  release();
  await expect(button(page, "Promote version 2")).toBeEnabled();
  await expect(page.getByRole("alert")).toContainText("No run has checked this text.");
  expect((await owner.stet.call("getPrompt", { projectId, label: "live" })).version).toBe(1);
});

test("a label's dialog stops asking for proof when its tab comes back after a run", async ({
  page,
  owner,
  projectId,
  shop,
}) => {
  await shop.addCase("Delivery costs what?", "$5", { pinned: true });
  await leaveLiveBehind(owner, projectId, await shop.propose(DAYS));
  await owner.stet.call("updateProject", { projectId, provenLabels: ["live"] });
  await openAs(page, owner, `/projects/${projectId}/releases`);
  await expect(region(page, "Labels")).toContainText("1 version behind");
  await button(page, "Move live").click();
  await expect(page.getByRole("alert")).toContainText("No run has checked this text.");
  await shop.finishedRun({ version: 2, baseline: "live" });
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await expect(page.getByRole("alert")).toHaveCount(0);
});
