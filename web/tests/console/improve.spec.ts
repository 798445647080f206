import type { Page } from "@playwright/test";
import type { Proposal } from "../../src/client";
import { agent, test } from "../support/cases";
import { expect } from "../support/fixtures";
import { gate, promptOf, type ScriptedModel } from "../support/model";
import { button, expectAccessible, openAs, region, tabTo } from "../support/pages";
import { DAYS, FEE, POLICY } from "../support/policy";

/** The model recommends these sets in turn. The prompts that it was sent are added to the list that is returned. */
function recommending(model: ScriptedModel, ...sets: Proposal[][]): string[] {
  const prompts: string[] = [];
  model.scripts.FeedbackAnalysis = (request) => {
    const edits = sets[prompts.push(promptOf(request)) - 1] ?? [];
    const outcomes = edits.length ? [] : [{ commentId: "c1", outcome: "needsDecision", why: "It cannot be done." }];
    return { recommendations: edits.map((edit) => ({ ...edit, relatedCommentIds: ["c1"] })), outcomes };
  };
  return prompts;
}

async function improve(page: Page) {
  await tabTo(button(page, "Improve"), "Enter");
  await expect(page.getByRole("dialog")).toContainText("At most 124 calls to the agent");
  await tabTo(button(page.getByRole("dialog"), "Start"), "Enter");
  return region(page, "Improve");
}

test.beforeEach(async ({ shop }) => {
  await shop.addCase("Returns take how long?", "30 days");
  await shop.addCase("Delivery costs what?", "$5", { pinned: true, status: "closed" });
});

test("it goes on when its tab closes, shows each attempt in another, and applies nothing", async ({
  page,
  context,
  owner,
  model,
  stored,
}) => {
  const prompts = recommending(model, [DAYS, FEE], [DAYS]);
  const held = gate();
  model.scripts.chat = (request) => held.opened.then(() => agent(request));
  await openAs(page, owner, "/");
  await expect(await improve(page)).toContainText("Trying 2 more cases");
  const other = await context.newPage();
  await other.goto(page.url());
  await page.close();
  const card = region(other, "Improve");
  await expect(card.getByRole("progressbar", { name: "Budget spent" })).toBeVisible();
  held.open();

  await expect(card).toContainText("Attempt 2 did best, and its final check shows it to be better.");
  await expect(card.getByRole("figure")).toHaveText("Attempt 11 of 2, breaks a pinned caseAttempt 22 of 2");
  expect(prompts).toEqual([expect.not.stringContaining("costs $7"), expect.stringContaining("costs $7")]);
  await expect(region(other, "Returns")).toContainText("1 fixed");
  await expectAccessible(other);
  expect(await stored()).toBe(POLICY);
  await button(other, "Apply changes").click();
  await expect.poll(stored).toBe(POLICY.replace("14", "30"));
});

test("when nothing helps, nothing is left to apply", async ({ page, owner, model, shop }) => {
  recommending(model, []);
  await shop.propose({ ...DAYS, modifiedTo: "20 days" });
  await openAs(page, owner, "/");
  await expect(page.getByText("1 edit to apply")).toBeVisible();
  const card = await improve(page);
  await expect(card).toContainText("Nothing is recommended");
  await expect(page.getByText("The agent was not shown to do better with these edits.")).toBeVisible();
  await expect(page.getByText("1 edit to apply")).toBeHidden();
});

test("stopping keeps the edits that were paid for", async ({ page, owner, model }) => {
  recommending(model, [DAYS, FEE]);
  const held = gate();
  model.scripts.chat = (request) => held.opened.then(() => agent(request));
  await openAs(page, owner, "/");
  const card = await improve(page);
  await expect(card).toContainText("Trying 2 more cases");
  await tabTo(button(card, "Stop"), "Enter");
  await expect(card).toContainText("The best edits so far are kept, and have not been checked.");
  await expect(page.getByText("2 edits to apply")).toBeVisible();
  held.open();
});

test("it stops saying that an attempt is better once its final check is overruled", async ({ page, owner, model }) => {
  recommending(model, [DAYS]);
  await openAs(page, owner, "/");
  const card = await improve(page);
  await expect(card).toContainText("its final check shows it to be better.");
  await card.getByRole("link", { name: "See the final check" }).click();
  await button(region(page, "Fixed"), "Mark as a fail").click();
  await expect(region(page, "Still failing")).toBeVisible();
  await page.getByRole("link", { name: "See the edits" }).click();
  await expect(card).toContainText("its final check no longer shows it to be better.");
});
