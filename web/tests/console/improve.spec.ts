import type { Page } from "@playwright/test";
import type { Proposal } from "../../src/client";
import { agent, test } from "../support/cases";
import { expect } from "../support/fixtures";
import { gate, promptOf, type ScriptedModel } from "../support/model";
import { loseNextAnswer } from "../support/network";
import { button, expectAccessible, openAs, region, screenLink, tabTo } from "../support/pages";
import { DAYS, FEE, INSPECTION, POLICY } from "../support/policy";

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
  await tabTo(button(page, "Start"), "Enter");
  return region(page, "Improve");
}

test.beforeEach(async ({ shop }) => {
  await shop.addCase("Returns take how long?", "30 days");
  await shop.addCase("Delivery costs what?", "$5", { pinned: true, status: "closed" });
});

test("what regressed is revised, though an answer is lost and the page reloaded, and nothing is applied", async ({
  page,
  owner,
  model,
  stored,
}) => {
  const prompts = recommending(model, [DAYS, FEE], [DAYS]);
  await openAs(page, owner, "/");
  await loseNextAnswer(page, "generateRecommendations");
  const card = await improve(page);
  await expect(card.getByRole("alert")).toContainText("Stet did not answer");
  await page.reload();
  await tabTo(button(card, "Continue"), "Enter");
  await screenLink(page, "Checks").click();
  await expect(region(page, "Runs").getByRole("link")).toHaveCount(2);
  await screenLink(page, "Review").click();

  await expect(card).toContainText("The last set fixes 1 case, and none regressed.");
  await expect(card.getByRole("listitem")).toHaveText([
    "Recommended 2 pending edits",
    /Checked 2 cases with \d+ calls1 regressed1 fixed/,
    "Revised to 1 pending edit",
    /Checked 2 cases with \d+ calls1 fixed1 still passing/,
  ]);
  await expect(card).toContainText(`${model.requests.length - 2} model calls for checks`);
  expect(prompts).toEqual([expect.not.stringContaining("costs $7"), expect.stringContaining("costs $7")]);
  await expect(region(page, "Returns")).toContainText("1 fixed");
  await expectAccessible(page);
  expect(await stored()).toBe(POLICY);
  await button(page, "Apply changes").click();
  await expect.poll(stored).toBe(POLICY.replace("14", "30"));
});

test("there are two revisions at most, and an earlier set that did better can be brought back", async ({
  page,
  owner,
  model,
}) => {
  const prompts = recommending(model, [{ ...DAYS, modifiedTo: "20 days" }], [DAYS, FEE], [INSPECTION, FEE]);
  await openAs(page, owner, "/");
  const card = await improve(page);
  await expect(card).toContainText(
    "The last set fixes 0 cases, and 1 regressed. It leaves 1 of its own cases failing. It did worse than the first set.",
  );
  await expectAccessible(page);
  await button(card, "Bring back the first set").click();
  await expect(region(page, "Returns").getByRole("insertion")).toHaveText("20");
  await expect(page.getByText("1 edit to apply")).toBeVisible();
  await expect(region(page, "Latest check")).toContainText("1 still failing1 still passing0 model calls");
  expect(prompts).toHaveLength(3);
});

test("it starts from the pending edits, and says when a revision has none", async ({ page, owner, model, shop }) => {
  recommending(model, []);
  await shop.propose(DAYS, FEE);
  await openAs(page, owner, "/");
  await expect(page.getByText("2 edits to apply")).toBeVisible();
  const card = await improve(page);
  await expect(card).toContainText(/Started from 2 pending edits.*The revision has no pending edit to check/);
  await expect(button(card, "Bring back the first set")).toBeVisible();
});

test("stopping cancels the run, and a set that a person changes meanwhile is not revised", async ({
  page,
  owner,
  projectId,
  model,
}) => {
  const prompts = recommending(model, [DAYS, FEE]);
  const held = gate();
  model.scripts.chat = (request) => held.opened.then(() => agent(request));
  await openAs(page, owner, "/");
  const card = await improve(page);
  await expect(card).toContainText("Checked 0 of 2 cases");
  await tabTo(button(card, "Stop"), "Enter");
  await expect(card).toContainText("You stopped it.");
  await expect(button(card, "Hide")).toBeFocused();
  expect((await owner.stet.call("listRuns", { projectId })).runs).toMatchObject([{ stopReason: "cancelled" }]);

  await improve(page);
  await expect(card).toContainText("Waiting for the verdicts");
  await button(region(page, "delivery"), "Dismiss").click();
  await expect(page.getByText("1 edit to apply")).toBeVisible();
  held.open();
  await expect(card).toContainText("changed during the check, so it was not revised");
  expect(prompts).toHaveLength(1);
});
