import { expect, type Page } from "@playwright/test";
import { expectTabOrder } from "../support/keyboard";
import { button, field, openAs, region, screenLink, tabTo } from "../support/pages";
import { BOX, DAYS, FEE, INSPECTION, test } from "../support/policy";

async function tour(page: Page) {
  await expect(page.getByRole("status", { name: "Loading" })).toHaveCount(0);
  await expectTabOrder(page);
}

for (const viewport of [
  { width: 1280, height: 720 },
  { width: 360, height: 740 },
]) {
  test.describe(`${viewport.width} pixels wide`, () => {
    test.use({ viewport });

    test("Tab reaches every control of each screen, in plain view", async ({ page, owner, projectId, model }) => {
      const { commentId } = await owner.stet.call("addComment", { projectId, text: "These are out of date." });
      const proposals = [DAYS, BOX, INSPECTION, FEE].map((edit) => ({ ...edit, relatedCommentIds: [commentId] }));
      await owner.stet.call("generateRecommendations", { projectId, proposals });
      model.scripts.chat = () => "See [the policy](/policy).\n\n".repeat(20);

      await openAs(page, owner, "/");
      await expect(page.getByRole("article")).toHaveCount(4);
      await tour(page);
      await tabTo(button(page, "Propose an edit"), "Enter");
      await tour(page);
      await page.keyboard.press("Escape");
      await expect(button(page, "Propose an edit")).toBeFocused();

      await tabTo(screenLink(page, "Test"), "Enter");
      await tabTo(field(page, "Message"));
      await page.keyboard.type("Returns?\n");
      await expect(button(page, "Comment")).toBeVisible();
      await tour(page);

      await tabTo(screenLink(page, "Profile"), "Enter");
      await tabTo(field(page, "Prompt"));
      await page.keyboard.type("Not saved. ");
      await tour(page);

      await tabTo(screenLink(page, "Behaviour"), "Enter");
      await tabTo(button(page, "Add a rule"), "Enter");
      await page.keyboard.type("Not saved.");
      await tour(page);
      await tabTo(page.getByLabel("Rules and persona"), "ArrowRight");
      await expect(region(page, "Project")).toBeVisible();
      await tour(page);

      for (const screen of ["Checks", "Releases", "People", "Write"]) {
        await tabTo(screenLink(page, screen), "Enter");
        await expect(screenLink(page, screen)).toHaveAttribute("aria-current", "page");
        await tour(page);
      }
      await tabTo(button(page, "New project"), "Enter");
      await expect(field(page, "System prompt")).toBeVisible();
      await tour(page);
      await tabTo(button(page, "Sign out"), "Enter");
      await expect(page.getByRole("dialog")).toContainText("changes to a profile and changes to an agent's behaviour");
      await tabTo(button(page, "Sign out anyway"), "Enter");
      await expect(button(page, "Sign in")).toBeVisible();
      await tour(page);
    });
  });
}
