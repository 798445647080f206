import type { Proposal, Stet } from "../../src/client";
import { expect, SECTIONS, test } from "../support/fixtures";
import { promptOf } from "../support/model";
import { button, expectAccessible, field, openAs, region } from "../support/pages";

const MINUTES: Proposal = { type: "modify", targetSection: "contentPriorities", modifiedFrom: "10", modifiedTo: "15" };
const NO_PITCH: Proposal = {
  type: "remove",
  targetSection: "engagementApproach",
  removedContent: "Always mention the annual pass.",
};
const RENAME: Proposal = {
  type: "modify",
  targetSection: "identityRole",
  modifiedFrom: "{{name}}",
  modifiedTo: "{{user}}",
};
const MISQUOTE: Proposal = { type: "remove", targetSection: "keyFramings", removedContent: "Always refund." };
const EXCHANGE = { user: "How long do I get?", assistant: "You get 10 minutes." };
const CORRECTED = SECTIONS.contentPriorities.replace("10", "15");

async function textsOf(stet: Stet, projectId: string) {
  const { profile } = await stet.call("getProfile", { projectId });
  return Object.fromEntries(Object.entries(profile.sections).map(([key, { content }]) => [key, content]));
}

test("comments become edits that are applied, and rolled back", async ({ page, owner, projectId, model }) => {
  await owner.stet.call("addComment", { projectId, text: "It is 15 minutes.", exchange: EXCHANGE });
  model.scripts.FeedbackAnalysis = () => ({
    analysisSummary: { overview: "One number is wrong.", feedbackThemes: ["Free time"], configAlignment: "partial" },
    recommendations: [
      { ...MINUTES, relatedCommentIds: ["c1"], rationale: "A tester says so." },
      NO_PITCH,
      RENAME,
      MISQUOTE,
    ],
  });

  await openAs(page, owner, "/");
  const comments = region(page, "Comments");
  await button(comments, "Close").click();
  await expect(comments).toContainText("No open comments.");
  await page.getByLabel("Closed").check();
  await button(comments, "Reopen").click();
  await page.getByLabel("Open", { exact: true }).check();
  await expect(comments).toContainText("It is 15 minutes.");

  await button(page, "Recommend edits").click();
  await expect(region(page, "Summary")).toContainText("One number is wrong.");
  const minutes = region(page, "Content priorities");
  await expect(minutes.getByRole("deletion")).toHaveText("10");
  await expect(minutes.getByRole("insertion")).toHaveText("15");
  await expect(minutes).toContainText("It is 15 minutes.");
  await expect(region(page, "Identity and role")).toContainText("template variable");
  await expect(region(page, "Rejected edits")).toContainText("The phrase is not in the text.");
  await expectAccessible(page);

  await button(region(page, "Engagement approach"), "Dismiss").click();
  await expect(page.getByText("1 edit to apply")).toBeVisible();
  await button(region(page, "Identity and role"), "Include").click();
  await expect(page.getByText("2 edits to apply")).toBeVisible();
  await button(page, "Apply changes").click();
  await expect(region(page, "Notifications")).toContainText("Applied 2 edits as version 2.");
  await expect(comments).toContainText("No open comments.");
  const identityRole = SECTIONS.identityRole.replace("name", "user");
  expect(await textsOf(owner.stet, projectId)).toEqual({ ...SECTIONS, contentPriorities: CORRECTED, identityRole });

  await button(page, "Roll back").click();
  await expect(minutes).toContainText("No longer in the profile");
  await expect(comments).toContainText("It is 15 minutes.");
  expect(await textsOf(owner.stet, projectId)).toEqual(SECTIONS);
});

test("edits can be applied one at a time, and one undone", async ({ page, owner, projectId }) => {
  await owner.stet.call("generateRecommendations", { projectId, proposals: [MINUTES, NO_PITCH] });
  await openAs(page, owner, "/");
  await region(page, "Engagement approach").getByRole("button", { name: "Keep for later" }).click();
  await button(page, "Apply changes").click();
  await expect(region(page, "Notifications")).toContainText("Applied 1 edit as version 2.");
  expect(await textsOf(owner.stet, projectId)).toEqual({ ...SECTIONS, contentPriorities: CORRECTED });

  await expect(page.getByText("0 edits to apply, 1 for later")).toBeVisible();
  await button(page, "Kept for later: put it back").click();
  await button(page, "Apply changes").click();
  await expect(region(page, "Notifications")).toContainText("Applied 1 edit as version 3.");
  await button(region(page, "Content priorities"), "Undo").click();
  await button(page.getByRole("dialog"), "Undo").click();
  await expect(region(page, "Content priorities")).toContainText("Undone");
  const engagementApproach = "Ask one question at a time.";
  expect(await textsOf(owner.stet, projectId)).toEqual({ ...SECTIONS, engagementApproach });
});

test("an edit by hand is checked, and refreshed with no model once stale", async ({
  page,
  owner,
  projectId,
  model,
}) => {
  await openAs(page, owner, "/");
  await button(page, "Propose an edit").click();
  await page.getByRole("combobox", { name: "Section" }).selectOption("Content priorities");
  await page.getByLabel("Change", { exact: true }).check();
  await field(page, "Phrase in the text").fill("$1");
  await field(page, "New text").fill("$14");
  await button(page, "Propose").click();
  await expect(page.getByRole("alert")).toHaveText("The phrase is not in the text.");
  await expectAccessible(page);
  expect((await owner.stet.call("listRecommendationSets", { projectId })).sets).toEqual([]);
  await field(page, "Phrase in the text").fill("$12");
  await button(page, "Propose").click();
  await expect(button(page, "Apply changes")).toBeEnabled();

  await owner.stet.call("editProfile", { projectId, sections: { contentPriorities: CORRECTED } });
  await expect(button(page, "Apply changes")).toBeDisabled();
  await button(page, "Refresh").click();
  await button(page, "Apply changes").click();
  await expect(region(page, "Content priorities")).toContainText("Applied");
  expect((await textsOf(owner.stet, projectId)).contentPriorities).toBe(CORRECTED.replace("$12", "$14"));
  expect(model.requests).toEqual([]);
});

test("a pending set can be checked and chatted with, and stays pending", async ({ page, owner, projectId, model }) => {
  await owner.stet.call("addComment", { projectId, text: "It is 15 minutes.", exchange: EXCHANGE });
  const { setId } = await owner.stet.call("generateRecommendations", { projectId, proposals: [MINUTES] });
  model.scripts.chat = (request) => `You get ${promptOf(request).match(/\d+ extra/)} minutes.`;
  model.scripts.Grading = (request) => ({ grade: promptOf(request).includes("15 extra") ? "pass" : "fail" });

  await openAs(page, owner, "/");
  await button(page, "Check").click();
  await button(page, "Start the run").click();
  await expect(region(page, "Latest check")).toContainText(/1 fixed.*8 model calls, 960 tokens/);

  await button(page, "Try in chat").click();
  await field(page, "Message").fill("How long?");
  await button(page, "Send").click();
  await expect(page.getByRole("log")).toContainText(/You get 15 extra minutes\..*with 1 pending edit/);
  expect(await textsOf(owner.stet, projectId)).toEqual(SECTIONS);

  await owner.stet.call("applyAll", { projectId, setId });
  await expect(page.getByText("no longer pending")).toBeVisible();
  await field(page, "Message").fill("And now?");
  await button(page, "Send").click();
  await expect(page.getByRole("article").last()).toContainText(/Version 2$/);
});

test("offline, Review says so, and does not claim that a list is empty", async ({
  page,
  context,
  owner,
  projectId,
}) => {
  const { commentId } = await owner.stet.call("addComment", { projectId, text: "Long settled." });
  await owner.stet.call("updateComment", { projectId, commentId, status: "closed" });
  await openAs(page, owner, "/");
  const comments = region(page, "Comments");
  await expect(comments).toContainText("No open comments.");
  const gaveUp = page.waitForEvent("console", (message) => message.text().includes("transport errored"));
  await context.setOffline(true);
  await page.getByLabel("Closed").check();
  await gaveUp;
  await expect(page.getByText("You are offline")).toBeVisible();
  await expect(comments.getByRole("status", { name: "Loading" })).toBeVisible();

  await context.setOffline(false);
  await expect(comments).toContainText("Long settled.");
  await expect(page.getByText("You are offline")).toBeHidden();
});

test("what is left of the hour's allowance is shown until it runs out", async ({ page, owner, projectId, model }) => {
  await owner.stet.call("addComment", { projectId, text: "It is 15 minutes." });
  model.scripts.FeedbackAnalysis = () => ({
    analysisSummary: { overview: "One number is wrong.", feedbackThemes: [], configAlignment: "partial" },
    recommendations: [{ ...MINUTES, relatedCommentIds: ["c1"] }],
  });
  for (let made = 0; made < 9; made++) await owner.stet.call("generateRecommendations", { projectId });
  await openAs(page, owner, "/");
  await expect(page.getByText("1 of 10 recommendation requests left until")).toBeVisible();
  await button(page, "Recommend edits").click();
  await expect(page.getByText("0 of 10 recommendation requests left until")).toBeVisible();
  await button(page, "Recommend edits").click();
  await expect(page.getByRole("alert")).toContainText("You have used this hour's allowance. Try again in");
  expect(model.requests).toHaveLength(10);
});
