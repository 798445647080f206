import type { Locator } from "@playwright/test";
import type { Operation } from "../../src/client";
import { expect } from "../support/fixtures";
import { holdCalls, loseNextAnswer, loseNextRequest } from "../support/network";
import { button, field, openAs, region, screenLink } from "../support/pages";
import { DAYS, POLICY, test } from "../support/policy";

/** The change is made, and the screen says that it may have been. */
async function pressUnanswered(control: Locator, operation: Operation) {
  await loseNextAnswer(control.page(), operation);
  await control.click();
  await expect(control.page().getByText("Stet did not answer, but may have made this change")).toBeVisible();
}

test("a project and a proposal are made once, however often they are sent", async ({ page, owner }) => {
  await openAs(page, owner, "/new");
  await field(page, "Name").fill("Shop");
  await field(page, "System prompt").fill(POLICY);
  await pressUnanswered(button(page, "Create project"), "createProject");
  await page.reload();
  await button(page, "Create project").click();
  await expect(page).toHaveURL(/test$/);
  await screenLink(page, "Profile").click();
  await expect(field(page, "Prompt")).toHaveValue(POLICY);
  const { projects } = await owner.stet.call("listProjects", {});
  expect(projects).toHaveLength(1);

  await page.goto("/");
  await button(page, "Propose an edit").click();
  await field(page, "New text").fill("Sales are final.");
  await pressUnanswered(button(page, "Propose"), "generateRecommendations");
  await button(page, "Propose").click();
  await expect(page.getByRole("dialog")).toBeHidden();
  const { sets } = await owner.stet.call("listRecommendationSets", { projectId: projects[0]?.projectId ?? "" });
  expect(sets).toHaveLength(1);
});

test("an apply and a rollback show as done, and cannot be made again", async ({ page, owner, projectId, stored }) => {
  await owner.stet.call("generateRecommendations", { projectId, proposals: [DAYS] });
  await openAs(page, owner, "/");
  await pressUnanswered(button(page, "Apply changes"), "applyAll");
  await expect(region(page, "Returns")).toContainText("Applied");
  await expect(button(page, "Apply changes")).toBeHidden();

  await page.goto(`/projects/${projectId}/profile`);
  await button(page, "Version 2").click();
  await page.getByRole("button", { name: /^Version 1/ }).click();
  await button(page, "Roll back to version 1").click();
  await pressUnanswered(button(page, "Roll back"), "rollback");
  await expect(page.getByText("Version 3, the latest, has this text already.")).toBeVisible();
  await expect(button(page, "Roll back")).toBeDisabled();
  expect(await stored()).toBe(POLICY);
});

test("an apply whose answer is lost once is announced, in a notice that covers nothing and stays behind", async ({
  page,
  owner,
  projectId,
}) => {
  await owner.stet.call("generateRecommendations", { projectId, proposals: [DAYS] });
  await openAs(page, owner, "/");
  await loseNextAnswer(page, "applyAll", 1);
  await button(page, "Apply changes").click();
  const notices = region(page, "Notifications");
  await expect(notices).toContainText("Applied 1 edit as version 2.");

  for (const [width, height] of [
    [1280, 720],
    [1280, 640],
    [360, 740],
  ] as const) {
    await page.setViewportSize({ width, height });
    const covered = () =>
      notices.evaluate((notice) => {
        scrollTo(0, document.documentElement.scrollHeight);
        return [...document.querySelectorAll(".shell :is(a, button)")]
          .filter((control) => {
            const { x, y, width, height } = control.getBoundingClientRect();
            return notice.contains(document.elementFromPoint(x + width / 2, y + height / 2));
          })
          .map((control) => control.textContent);
      });
    await expect.poll(covered).toEqual([]);
  }
  await screenLink(page, "Test").click();
  await expect(notices).toBeEmpty();
});

test("a label is set once, and a key whose secret was lost is listed", async ({ page, owner, projectId }) => {
  await openAs(page, owner, `/projects/${projectId}/releases`);
  await button(page, "New label").click();
  await pressUnanswered(button(page, "Set on version 1"), "setLabel");
  await button(page, "Set on version 1").click();
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(region(page, "History").getByRole("listitem")).toHaveCount(1);

  await button(page, "New key").click();
  await field(page, "Name").fill("Website");
  await pressUnanswered(button(page, "Make the key"), "createKey");
  await expect(page.getByTitle("Revoke Website")).toBeAttached();
  await button(page, "Make the key").click();
  await expect(page.getByRole("dialog")).toContainText("its secret was lost");
  expect((await owner.stet.call("listKeys", { projectId })).keys).toHaveLength(1);
});

test("a change that fails after its dialog was closed says so", async ({ page, owner, projectId }) => {
  await openAs(page, owner, `/projects/${projectId}/releases`);
  await button(page, "New label").click();
  await loseNextRequest(page, "setLabel");
  const release = await holdCalls(page, "setLabel");
  await button(page, "Set on version 1").click();
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  release();
  await expect(region(page, "Notifications")).toContainText("Stet did not answer");
});

test("a late answer does not close a dialog that was opened since", async ({ page, owner, projectId }) => {
  await openAs(page, owner, `/projects/${projectId}/profile`);
  await button(page, "Add a text").click();
  await field(page, "Name").fill("tone.md");
  await field(page, "Text").fill("Be kind.");
  const release = await holdCalls(page, "editProfile");
  await button(page, "Add").click();
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await button(page, "Add a text").click();
  await expect(page.getByRole("dialog")).toBeVisible();
  release();
  await expect(region(page, "Notifications")).toContainText("Added tone.md");
  await expect(page.getByRole("dialog")).toBeVisible();
});
