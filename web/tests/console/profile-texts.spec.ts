import { test as base, expect } from "../support/fixtures";
import { loseNextAnswer } from "../support/network";
import { button, expectAccessible, field, openAs, region } from "../support/pages";

const TEXTS = {
  "support.md": "# Fares\n\nBasic economy is not refundable.\n",
  "tools.json": '[{"name": "refund", "description": "Refunds a \\"fare\\".\\nIt takes 14 days."}]\n',
};

const test = base.extend({
  projectId: async ({ owner }, use) => {
    await use((await owner.stet.call("createProject", { name: "Desk", texts: TEXTS })).projectId);
  },
});

test("the profile lists its texts, and refuses one that does not parse", async ({ page, owner, editor, projectId }) => {
  const stored = async () => (await owner.stet.call("getPrompt", { projectId })).texts;
  await openAs(page, owner, `/projects/${projectId}/profile`);
  await expect(region(page, "Outline").getByRole("button")).toHaveText(["support.md", "Fares", "tools.json"]);

  await button(page, "Add a text").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Name").fill("crew.yaml");
  await dialog.getByLabel("Text", { exact: true }).fill("goal: [");
  await dialog.getByRole("button", { name: "Add" }).click();
  await expect(dialog).toContainText("crew.yaml is not valid YAML");
  await expectAccessible(page);
  await dialog.getByLabel("Text", { exact: true }).fill("goal: Pack the boxes.");
  await loseNextAnswer(page, "editProfile");
  await dialog.getByRole("button", { name: "Add" }).click();
  await expect(dialog.getByRole("alert")).toContainText("Stet did not answer");
  await expect(button(page, "Version 2")).toBeAttached();
  await page.keyboard.press("Escape");
  await expect(dialog).toHaveCount(0);
  expect(await stored()).toEqual({ ...TEXTS, "crew.yaml": "goal: Pack the boxes." });

  await field(page, "crew.yaml").fill("goal: Pack the big boxes.");
  await editor.stet.call("editProfile", { projectId, sections: { "crew.yaml": null } });
  await expect(region(page, "crew.yaml")).toContainText("Someone else has removed this text.");
  await button(page, "Save").click();
  await button(page, "Keep mine").click();
  await expect(region(page, "Notifications")).toContainText("Saved as version 4.");

  await region(page, "tools.json").getByRole("button", { name: "Remove" }).click();
  await dialog.getByRole("button", { name: "Remove" }).click();
  await expect(button(page, "Version 5")).toBeVisible();
  expect(await stored()).toEqual({ "support.md": TEXTS["support.md"], "crew.yaml": "goal: Pack the big boxes." });
});

test("edits are grouped by text with their prose unescaped, and a removal is blamed", async ({
  page,
  owner,
  projectId,
}) => {
  const proposals = [
    { type: "modify" as const, modifiedFrom: 'a "fare"', modifiedTo: 'one "fare"' },
    { type: "modify" as const, modifiedFrom: "is not refundable", modifiedTo: "is refundable", rationale: "New rule." },
  ];
  const { setId } = await owner.stet.call("generateRecommendations", { projectId, proposals });
  await openAs(page, owner, `/projects/${projectId}/review`);
  await expect(region(page, "support.md")).toContainText("Fares");
  await expect(region(page, "tools.json")).toContainText('"fare".');
  await expect(region(page, "tools.json")).not.toContainText("\\");
  await expectAccessible(page);

  await owner.stet.call("applyAll", { projectId, setId });
  await page.goto(`/projects/${projectId}/profile`);
  await field(page, "support.md").press("Control+End");
  await page.keyboard.press("ArrowUp");
  await expect(region(page, "Who wrote this")).toContainText(/Took out not\s*New rule\./);
});

test("a text with a long path fits a phone", async ({ page, owner, projectId }) => {
  const name = "config/agents/customer_support_and_billing_agents.yaml";
  await owner.stet.call("editProfile", { projectId, sections: { [name]: "goal: Pack the boxes." } });
  await openAs(page, owner, `/projects/${projectId}/profile`);
  await expect(region(page, name)).toBeVisible();
  await expectAccessible(page);
});
