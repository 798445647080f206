import { expect, SECTIONS, test } from "../support/fixtures";
import { holdCalls } from "../support/network";
import { button, expectAccessible, field, openAs, region, screenLink, tabTo } from "../support/pages";

test("a project starts from an existing prompt, from sections or from the interview", async ({
  page,
  owner,
  model,
}) => {
  model.scripts.BlockSorting = () => ({ placements: { communicationStyle: [2] } });
  model.scripts.FirstProfile = () => SECTIONS;

  await openAs(page, owner, "/");
  await button(page, "Create a project").click();
  await field(page, "Name").fill("Imported");
  await field(page, "System prompt").fill("You sell tea.\n\nBe brief.");
  await page.getByLabel("Sort it into five sections").check();
  await expectAccessible(page);
  await button(page, "Create project").click();
  await expect(region(page, "Notifications")).toContainText("Imported is ready to test.");
  await expect(page.getByRole("heading", { name: "Test", exact: true })).toBeVisible();
  await screenLink(page, "Profile").click();
  await expect(field(page, "Identity and role")).toHaveValue("You sell tea.\n\n");
  await expect(field(page, "Communication style")).toHaveValue("Be brief.");

  await button(page, "New project").click();
  await field(page, "Name").fill("Written");
  await page.getByRole("radio", { name: "Five sections" }).check();
  await field(page, "Key framings").fill("Tea is never cheap.");
  await button(page, "Create project").click();
  await expect(page).toHaveURL(/test$/);
  await screenLink(page, "Profile").click();
  await expect(button(page, "Version 1")).toBeVisible();
  await expect(field(page, "Key framings")).toHaveValue("Tea is never cheap.");

  await button(page, "New project").click();
  await field(page, "Name").fill("Interviewed");
  await page.getByLabel("Interview", { exact: true }).check();
  await button(page, "Create project").click();
  await expect(page.getByRole("alert")).toContainText("Answer at least one question");
  await field(page, "Who will talk to the agent?").fill("Riders");
  await button(page, "Create project").click();
  await expect(page).toHaveURL(/test$/);
  await screenLink(page, "Profile").click();
  await expect(field(page, "Key framings")).toHaveValue(SECTIONS.keyFramings);
  await expect(page.getByRole("option")).toHaveText(["Interviewed", "Written", "Imported"]);
});

test("while a new project opens, no link leads to the screens of another", async ({ page, owner, projectId }) => {
  await openAs(page, owner, `/projects/${projectId}/profile`);
  await button(page, "New project").click();
  await field(page, "Name").fill("Tea");
  await field(page, "System prompt").fill("You sell tea.");
  const release = await holdCalls(page, "getProject");
  await button(page, "Create project").click();
  await expect(region(page, "Notifications")).toContainText("Tea is ready to test.");
  await expect(screenLink(page, "Profile")).toBeHidden();

  release();
  await screenLink(page, "Profile").click();
  await expect(field(page, "Prompt")).toHaveValue("You sell tea.");
});

test("an existing prompt is kept as it is, with no model, by keyboard", async ({ page, owner, model }) => {
  const prompt = "  # Tea 🍵\n\n<rules>\n- Be brief.  \n</rules>\n\n";
  await openAs(page, owner, "/");
  await tabTo(button(page, "Create a project"), "Enter");
  await tabTo(field(page, "Name"));
  await page.keyboard.type("Tea");
  await tabTo(field(page, "System prompt"));
  await page.keyboard.insertText(prompt);
  await tabTo(button(page, "Create project"), "Enter");
  await expect(page).toHaveURL(/test$/);
  await screenLink(page, "Profile").click();
  await expect(field(page, "Prompt")).toHaveValue(prompt);

  const [{ projectId = "", layout = "" } = {}] = (await owner.stet.call("listProjects", {})).projects;
  expect([layout, (await owner.stet.call("getPrompt", { projectId })).text]).toEqual(["verbatim", prompt]);
  expect(model.requests).toEqual([]);
});

test("a prompt's file keeps its line ends, and one that is not UTF-8 is refused", async ({ page, owner }) => {
  const prompt = "# Thé\r\n\r\n- Be brief.\r\n";
  async function open(buffer: Buffer) {
    const chooser = page.waitForEvent("filechooser");
    await button(page, "Open a file").click();
    await (await chooser).setFiles({ name: "tea.md", mimeType: "text/markdown", buffer });
  }
  await openAs(page, owner, "/new");
  await field(page, "Name").fill("Tea");
  await open(Buffer.from(prompt, "latin1"));
  await expect(region(page, "Notifications")).toContainText("tea.md is not UTF-8 text.");
  await open(Buffer.from(`\ufeff${prompt}`));
  await expect(field(page, "System prompt")).toHaveValue(/Be brief/);
  await field(page, "System prompt").press("Control+End");
  await page.keyboard.type("- Be kind.\n");
  await button(page, "Create project").click();
  await expect(page).toHaveURL(/test$/);

  const [{ projectId = "" } = {}] = (await owner.stet.call("listProjects", {})).projects;
  expect((await owner.stet.call("getPrompt", { projectId })).text).toBe(`${prompt}- Be kind.\r\n`);
});
