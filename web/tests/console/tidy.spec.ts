import { test } from "../support/cases";
import { expect } from "../support/fixtures";
import { button, expectAccessible, openAs, region, screenLink } from "../support/pages";

test("tidying states its calls, shows which sentences are needed, and its edit is applied in Review", async ({
  page,
  owner,
  projectId,
  model,
  shop,
  stored,
}) => {
  const needed = await shop.addCase("Gifts are what?", "wrapped");
  const needless = await shop.addCase("Returns take how long?", "14 days");
  const setId = await shop.propose(
    { type: "add", addedContent: "Gifts are wrapped.", relatedCommentIds: [needed] },
    { type: "add", addedContent: "Stay polite.", relatedCommentIds: [needless] },
  );
  await owner.stet.call("applyAll", { projectId, setId });
  model.scripts.Findings = () => ({ findings: [] });

  await openAs(page, owner, `/projects/${projectId}/profile`);
  const card = region(page, "Tidying");
  await button(card, "Tidy").click();
  const dialog = page.getByRole("dialog", { name: "Tidy the profile?" });
  await expect(dialog).toContainText("at most 56 to the agent");
  expect(model.requests).toEqual([]);
  await button(dialog, "Start tidying").click();
  await expect(card.getByRole("listitem")).toHaveText([/^NeededGifts are wrapped/, /^Not neededStay polite/]);
  await expect(page.locator(".prompt-box mark")).toHaveText(["Gifts are wrapped.", "Stay polite."]);
  await expectAccessible(page);

  await card.getByRole("link", { name: "Review 1 edit" }).click();
  await expect(page.getByRole("article", { name: /Stay polite/ })).toContainText("Its case passes without it.");
  await button(page, "Apply changes").click();
  await expect(page.getByRole("article", { name: /Stay polite/ }).getByText("Applied", { exact: true })).toBeVisible();
  expect(await stored()).not.toContain("Stay polite.");

  await screenLink(page, "Profile").click();
  await expect(card).toContainText("Out of date. The text has changed");
  await expect(page.locator(".prompt-box mark")).toHaveCount(0);
});
