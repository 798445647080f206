import { expect, SECTIONS, test } from "../support/fixtures";
import { button, expectAccessible, field, openAs, region, tabTo } from "../support/pages";

test("a save is a version, which shows its changes and can be rolled back", async ({ page, owner, projectId }) => {
  await openAs(page, owner, `/projects/${projectId}/profile`);
  await field(page, "Key framings").fill("Never promise a discount.");
  await tabTo(field(page, "Note"));
  await page.keyboard.type("Refunds are fine\n");
  await tabTo(button(page, "Version 2"), "Enter");
  const versions = page.getByRole("dialog", { name: "Versions" });
  await expect(versions).toContainText(/Refunds are fine.*Edited directly by you/);
  await expect(versions.getByRole("deletion")).toHaveText("refund");
  await expect(versions.getByRole("insertion")).toHaveText("discount");
  await expectAccessible(page);

  await tabTo(versions.getByRole("button", { name: /^Version 1/ }), "Enter");
  await tabTo(button(page, "Roll back to version 1"), "Enter");
  await tabTo(field(page, "Note"));
  await page.keyboard.type("They are not");
  await tabTo(button(page, "Roll back"), "Enter");
  await expect(button(page, "Version 3")).toBeVisible();
  await expect(field(page, "Key framings")).toHaveValue(SECTIONS.keyFramings);
  const rows = (await owner.stet.call("listVersions", { projectId })).versions;
  expect(rows.map(({ note }) => note)).toEqual(["They are not", "Refunds are fine", null]);
});

test("what was typed outlasts a conflict and a reload", async ({ page, owner, projectId }) => {
  await openAs(page, owner, `/projects/${projectId}/profile`);
  await field(page, "Key framings").fill("Mine.");
  await owner.stet.call("editProfile", {
    projectId,
    sections: { keyFramings: "Theirs.", identityRole: "Also theirs." },
  });
  await expect(region(page, "Key framings")).toContainText("Someone else has changed this text.");
  await button(page, "Save").click();
  await expect(region(page, "Conflict")).toContainText(/Theirs\..*Mine\./);
  await page.reload();
  await expect(field(page, "Key framings")).toHaveValue("Mine.");

  await button(page, "Save").click();
  await button(page, "Keep mine").click();
  await expect(button(page, "Version 3")).toBeVisible();
  const { profile } = await owner.stet.call("getProfile", { projectId });
  expect(profile.sections).toMatchObject({
    keyFramings: { content: "Mine." },
    identityRole: { content: "Also theirs." },
  });
});

test("a copy has the unsaved typing, and is the prompt that saving gives", async ({ page, owner, projectId }) => {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await openAs(page, owner, `/projects/${projectId}/profile`);
  await field(page, "Key framings").fill("Never promise a discount.");
  await field(page, "Communication style").fill("");
  await button(page, "Copy as a prompt").click();
  await expect(region(page, "Notifications")).toContainText("with your unsaved changes");
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  await button(page, "Save").click();
  await expect(button(page, "Version 2")).toBeVisible();
  expect(copied).toBe((await owner.stet.call("getPrompt", { projectId })).text);
});

test("older versions can be reached, and a rollback keeps its target when that is pruned", async ({
  page,
  owner,
  editor,
  projectId,
}) => {
  const save = (number: number) =>
    editor.stet.call("editProfile", { projectId, sections: { keyFramings: `No. ${number}` } });
  await owner.stet.call("updateProject", { projectId, keepVersions: 11 });
  for (let number = 2; number <= 12; number++) await save(number);
  await openAs(page, owner, `/projects/${projectId}/profile`);
  await button(page, "Version 12").click();
  await button(page, "Older versions").click();
  await page.getByRole("button", { name: `Version 2 Edited directly by ${editor.email}` }).click();
  await button(page, "Roll back to version 2").click();

  await save(13);
  const rollback = page.getByRole("dialog", { name: "Roll back to version 2?" });
  await expect(rollback).toContainText("Version 2 is no longer kept.");
  await expect(button(rollback, "Roll back")).toBeDisabled();
  expect((await owner.stet.call("getProfile", { projectId })).currentVersion).toBe(13);
});
