import type { Page } from "@playwright/test";
import { expect } from "../support/fixtures";
import { gate, promptOf } from "../support/model";
import { recordCalls } from "../support/network";
import { button, expectAccessible, field, openAs, region, screenLink, tabTo } from "../support/pages";
import { BOX, DAYS, FEE, INSPECTION, POLICY, test } from "../support/policy";

function edit(page: Page, words: string) {
  return page.getByRole("article").filter({ hasText: words });
}

test("a round shows each edit under its heading and answers every comment, by keyboard", async ({
  page,
  owner,
  projectId,
  model,
  stored,
}) => {
  for (const text of ["It is 30 days.", "We need the box.", "It costs $7.", "Lovely!", "Give me a pony."]) {
    await owner.stet.call("addComment", { projectId, text });
  }
  model.scripts.FeedbackAnalysis = () => ({
    overview: "Three rules are out of date.",
    recommendations: [
      { ...FEE, relatedCommentIds: ["c3"] },
      { ...DAYS, relatedCommentIds: ["c1"] },
      { ...BOX, relatedCommentIds: ["c2"] },
    ],
    outcomes: [
      { commentId: "c4", outcome: "noEditNeeded", why: "It is praise." },
      { commentId: "c5", outcome: "needsDecision", why: "The shop has no such offer." },
    ],
  });

  await openAs(page, owner, "/");
  await tabTo(button(page, "Recommend edits"), "Enter");
  await expect(region(page, "Returns").getByRole("article")).toHaveText([
    /line 7.*## Returns.*Returns take 14 → 30 days.*Ask for the receipt.*It is 30 days/s,
    /Ask for the receipt.*Ask for the box.*Refunds are paid.*We need the box/s,
  ]);
  await expect(region(page, "delivery").getByRole("insertion")).toHaveText("7");
  await expect(page.getByText("9 of 10 recommendation requests left")).toBeVisible();
  const unedited = region(page, "Comments with no edit");
  await expect(unedited.getByRole("listitem")).toHaveText([/decision.*no such offer.*pony/, /praise.*Lovely!/]);
  await expectAccessible(page);

  await tabTo(button(edit(page, "Ask for the box"), "Dismiss"), "Enter");
  await expect(button(page, "Include")).toBeFocused();
  await tabTo(button(page, "Include"), "Enter");
  await expect(page.getByText("3 edits to apply")).toBeVisible();
  await tabTo(button(unedited, "Close 1 that needs no edit"), "Enter");
  await expect(region(page, "Comments")).not.toContainText("Lovely!");
  await tabTo(field(page, "Note"));
  await page.keyboard.type("New policy");
  await tabTo(button(page, "Apply changes"), "Enter");
  await expect(button(page, "Undo")).toHaveCount(3);
  await expect(page.getByText("8 of 10 recommendation requests left")).toBeVisible();
  const edited = POLICY.replace("14", "30").replace("$5", "$7").replace("receipt.", "receipt.\n- Ask for the box.");
  expect(await stored()).toBe(edited);
  expect(await owner.stet.call("getVersion", { projectId, version: 2 })).toMatchObject({ note: "New policy" });

  await tabTo(button(edit(page, "It is 30 days"), "Undo"), "Enter");
  const preview = page.getByRole("dialog");
  await expect(preview.getByRole("deletion")).toHaveText("30");
  await expect(preview.getByRole("insertion")).toHaveText("14");
  await expectAccessible(page);
  expect(await stored()).toBe(edited);
  await tabTo(button(preview, "Undo"), "Enter");
  await expect(page.getByText("Undone", { exact: true })).toBeVisible();
  expect(await stored()).toBe(edited.replace("30", "14"));
  const { comments } = await owner.stet.call("listComments", { projectId });
  expect(Object.fromEntries(comments.map(({ text, status }) => [text, status]))).toEqual({
    "It is 30 days.": "open",
    "We need the box.": "addressed",
    "It costs $7.": "addressed",
    "Lovely!": "closed",
    "Give me a pony.": "open",
  });
});

test("an edit that is set aside stays aside, in the set that was open", async ({
  page,
  owner,
  projectId,
  model,
  stored,
}) => {
  await owner.stet.call("generateRecommendations", { projectId, proposals: [DAYS, FEE] });
  await openAs(page, owner, "/");
  await edit(page, "Delivery costs").getByRole("button", { name: "Keep for later" }).click();
  await button(page, "Try in chat").click();
  await field(page, "Message").fill("Returns?");
  await button(page, "Send").click();
  await expect(page.getByRole("log")).toContainText("with 1 pending edit");
  expect(promptOf(model.requests[0])).toContain(POLICY.replace("14", "30").trim());
  await owner.stet.call("generateRecommendations", { projectId, proposals: [BOX] });
  await screenLink(page, "Review").click();
  await expect(page.getByText("There is a newer set.")).toBeVisible();
  await page.reload();
  await button(page, "Apply changes").click();
  await expect(page.getByText("0 edits to apply, 1 for later")).toBeVisible();
  expect(await stored()).toBe(POLICY.replace("14", "30"));

  await button(page, "Open it").click();
  await expect(edit(page, "Ask for the box")).toBeVisible();
});

test("another editor's decisions arrive at once, and a refreshed set replaces the old", async ({
  page,
  owner,
  editor,
  projectId,
  stored,
}) => {
  const proposals = [INSPECTION, DAYS, BOX, FEE];
  const { setId, recommendations } = await owner.stet.call("generateRecommendations", { projectId, proposals });
  const [inspection = "", , box = ""] = recommendations.map(({ id }) => id);
  await openAs(page, editor, "/");
  await edit(page, "Delivery costs").getByRole("button", { name: "Keep for later" }).click();
  await owner.stet.call("applyAll", { projectId, setId, recommendationIds: [inspection] });
  await expect(page.getByRole("article", { name: "inspection" })).toContainText("Applied");
  await owner.stet.call("dismissRecommendation", { projectId, setId, recommendationId: box });
  await expect(page.getByText("1 edit to apply, 1 for later")).toBeVisible();
  await expect(button(page, "Refresh")).toBeHidden();

  const byHand = (await stored()).replace("- Returns take 14 days.\n", "").concat("\nExchanges take 14 days.\n");
  await owner.stet.call("editProfile", { projectId, sections: { prompt: byHand } });
  await expect(page.getByText("0 edits to apply, 1 for later, 1 out of date")).toBeVisible();
  await button(page, "Refresh").click();
  await expect(region(page, "Summary")).toContainText("Refreshed");
  await expect(page.getByText("1 edit to apply, 1 for later")).toBeVisible();
  await button(edit(page, "Exchanges take 14 → 30"), "Dismiss").click();
  await expect(page.getByText("0 edits to apply, 1 for later")).toBeVisible();

  await page.getByLabel("Set of edits").selectOption(setId);
  await expect(page.getByText("This set has been replaced.")).toBeVisible();
  await expect(page.getByRole("button", { name: /Apply changes|Include|Dismiss/ })).toHaveCount(0);
  await expectAccessible(page);
  await expect(owner.stet.call("applyAll", { projectId, setId })).rejects.toMatchObject({ reason: "stale" });
  expect(await stored()).toBe(byHand);
  expect(byHand.match(/after inspection/g)).toHaveLength(1);
});

test("a set that is made while its editor is elsewhere appears", async ({ page, owner, projectId, model }) => {
  await owner.stet.call("addComment", { projectId, text: "It is 30 days." });
  await owner.stet.call("generateRecommendations", { projectId, proposals: [FEE] });
  const answer = gate();
  model.scripts.FeedbackAnalysis = () =>
    answer.opened.then(() => ({ recommendations: [{ ...DAYS, relatedCommentIds: ["c1"] }] }));

  await openAs(page, owner, "/");
  const plans = recordCalls(page, "startTriage");
  await button(page, "Recommend edits").click();
  await screenLink(page, "Profile").click();
  await screenLink(page, "Review").click();
  await expect(button(page, "Recommend edits")).toHaveAttribute("aria-busy", "true");
  await button(page, "Recommend edits").click({ force: true });
  answer.open();
  await expect(edit(page, "It is 30 days.")).toBeVisible();
  expect((await owner.stet.call("listRecommendationSets", { projectId })).sets).toHaveLength(2);
  expect(model.requests).toHaveLength(1);
  expect(plans, "a press on the busy button starts nothing").toHaveLength(1);
});

test("refused proposals hide no set, and older sets can be reached", async ({ page, owner, projectId, stored }) => {
  const propose = (proposal: typeof DAYS) =>
    owner.stet.call("generateRecommendations", { projectId, proposals: [proposal] });
  const oldest = await propose(DAYS);
  for (let made = 0; made < 10; made++) await propose({ ...FEE, modifiedFrom: "$6" });
  await openAs(page, owner, "/");
  await expect(edit(page, "14 → 30")).toBeVisible();

  await propose(FEE);
  await button(page, "Open it").click();
  await page.reload();
  await button(page, "Older").click();
  const menu = page.getByLabel("Set of edits");
  await expect(menu.getByRole("option")).toHaveCount(2);
  await menu.selectOption(oldest.setId);
  await expect(edit(page, "14 → 30")).toBeVisible();
  await button(page, "Apply changes").click();
  await expect.poll(stored).toBe(POLICY.replace("14", "30"));
});

test("a move is one card that is applied and undone alone, and a conflict quotes its passage", async ({
  page,
  owner,
  projectId,
  stored,
}) => {
  const repeat = { type: "add", addedContent: "Ask for the receipt.", after: "Be brief" } as const;
  await owner.stet.call("generateRecommendations", { projectId, proposals: [repeat] });
  await openAs(page, owner, "/");
  await expect(edit(page, "Held")).toContainText("It repeats the prompt, which says Ask for the receipt.");

  await button(page, "Propose an edit").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Move", { exact: true }).check();
  await field(dialog, "Phrase in the text").fill("Returns take 14 days.");
  await field(dialog, "After (optional)").fill("paid in full");
  await button(dialog, "Propose").click();
  const card = edit(page, "It moves to follow paid in full");
  await expect(card.getByRole("deletion")).toContainText("Returns take 14 days.");
  await expect(card.getByRole("insertion")).toContainText("Returns take 14 days.");

  await button(page, "Apply changes").click();
  await expect(button(card, "Undo")).toBeVisible();
  expect(await stored()).toContain("- Refunds are paid in full.\n- Returns take 14 days.\n");
  await button(card, "Undo").click();
  await button(page.getByRole("dialog"), "Undo").click();
  await expect(page.getByText("Undone", { exact: true })).toBeVisible();
  expect(await stored()).toBe(POLICY);
});
