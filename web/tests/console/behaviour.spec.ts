import { expect, test } from "../support/fixtures";
import { loseNextAnswer } from "../support/network";
import { button, expectAccessible, field, openAs, region, screenLink, tabTo } from "../support/pages";

test("deleted rules stay deleted, and the preview shows what is sent", async ({ page, owner, projectId }) => {
  await openAs(page, owner, `/projects/${projectId}/behaviour`);
  const preview = region(page, "What the model receives");
  const sources = preview.getByRole("code");
  await expect(sources).toHaveText(["code", "systemPrompt", "message"]);

  await button(page, "Add a rule").click();
  await page.keyboard.type("Speak French");
  await page.getByRole("spinbutton", { name: "Age" }).fill("30");
  await button(page, "Save").click();
  await expect(sources).toHaveText(["code", "systemPrompt", "behaviorRules", "age", "message"]);
  await expect(preview).toContainText("Speak French");
  await expectAccessible(page);

  await button(page, "Delete rule 1").click();
  await owner.stet.call("updateConfig", { projectId, sentiment: "calm" });
  await expect(page.getByRole("textbox", { name: "Sentiment" })).toHaveValue("calm");
  await button(page, "Save").click();
  await expect(sources).toHaveText(["code", "systemPrompt", "age", "sentiment", "message"]);
  expect(await owner.stet.call("getConfig", { projectId })).toMatchObject({ behaviorRules: [], age: 30 });
});

test("the owner manages members, and renames and deletes the project", async ({ page, owner, projectId }) => {
  await openAs(page, owner, `/projects/${projectId}/people`);
  const members = region(page, "Members").getByRole("listitem");
  await field(page, "Email").fill("invited-editor@example.com");
  await page.getByRole("combobox", { name: "Role" }).selectOption("Editor");
  await button(page, "Add").click();
  await expect(members).toHaveText([/You.*Owner/, /invited-editor@example.com.*Invited.*Editor/]);
  await expectAccessible(page);
  await owner.stet.call("addMember", { projectId, email: "next@example.com", role: "tester" });
  await expect(members).toHaveCount(3);
  await button(page, "Remove invited-editor@example.com").dblclick();
  await button(page, "Remove").dblclick();
  await expect(members).toHaveText([/Owner/, /next@example.com/]);
  expect((await owner.stet.call("listMembers", { projectId })).members).toHaveLength(2);

  await page.goto(`/projects/${projectId}/behaviour`);
  await page.getByLabel("Project settings").check();
  await field(page, "Name").fill("Cycles");
  await button(page, "Save").click();
  await expect(page.getByRole("banner").getByRole("option")).toHaveText("Cycles");
  await button(page, "Delete the project").click();
  await button(page, "Delete").click();
  await expect(page.getByRole("heading", { name: "No projects yet" })).toBeVisible();
  expect((await owner.stet.call("listProjects", {})).projects).toEqual([]);
});

test("renaming leaves who may chat as the owner set it", async ({ page, owner, editor, projectId }) => {
  await owner.stet.call("updateProject", { projectId, chatAccess: "signedIn" });
  await openAs(page, editor, `/projects/${projectId}/behaviour`);
  await tabTo(page.getByLabel("Rules and persona"), "ArrowRight");
  await tabTo(field(page, "Name"));
  await page.keyboard.type("Cycles");
  await owner.stet.call("updateProject", { projectId, chatAccess: "members" });
  await expect(page.getByLabel("Who may chat")).toHaveValue("members");
  await page.keyboard.press("Enter");
  await expect(region(page, "Notifications")).toContainText("Saved.");
  expect(await owner.stet.call("getProject", { projectId })).toMatchObject({ name: "Cycles", chatAccess: "members" });
});

test("an editor chooses many edits a section, and how many versions to keep", async ({ page, owner, projectId }) => {
  await openAs(page, owner, `/projects/${projectId}/behaviour`);
  await page.getByLabel("Project settings").check();
  await page.getByLabel("Edits to a section in one set").selectOption("many");
  await owner.stet.call("updateProject", { projectId, keepVersions: 20 });
  await expect(page.getByLabel("Versions to keep")).toHaveValue("20");
  await page.getByLabel("Versions to keep").fill("200");
  await button(page, "Save").click();
  await expect(region(page, "Notifications")).toContainText("Saved.");
  expect(await owner.stet.call("getProject", { projectId })).toMatchObject({
    editsPerSection: "many",
    keepVersions: 200,
  });
});

test("two people's changes to the rules are both kept, or shown as a conflict", async ({
  page,
  owner,
  editor,
  projectId,
}) => {
  const setRules = (...behaviorRules: string[]) => owner.stet.call("updateConfig", { projectId, behaviorRules });
  const storedRules = async () => (await owner.stet.call("getConfig", { projectId })).behaviorRules;
  await setRules("Be brief", "Use euros", "No jokes");
  await openAs(page, editor, `/projects/${projectId}/behaviour`);
  await field(page, "Rule 2").fill("Use pounds");
  await setRules("Use euros", "No jokes", "Say goodbye");
  await expect(region(page, "Rules")).toContainText("Saving keeps both");
  await expect(field(page, "Rule 2")).toHaveValue("Use pounds");
  await loseNextAnswer(page, "updateConfig");
  await tabTo(button(page, "Save"), "Enter");
  await expect(field(page, "Rule 3")).toHaveValue("Say goodbye");
  await expect(button(page, "Save")).toBeHidden();
  await expect(page.getByRole("alert")).toBeHidden();
  expect(await storedRules()).toEqual(["Use pounds", "No jokes", "Say goodbye"]);

  await field(page, "Rule 1").fill("Use yen");
  await setRules("Use francs", "No jokes");
  await expect(button(page, "Save")).toBeDisabled();
  await expectAccessible(page);
  await button(page, "Use theirs").click();
  await expect(field(page, "Rule 1")).toHaveValue("Use francs");
  await screenLink(page, "Test").click();
  await button(page, "Bring them back").click();
  await screenLink(page, "Behaviour").click();
  await button(page, "Keep mine").click();
  await button(page, "Save").click();
  await expect.poll(storedRules).toEqual(["Use yen", "No jokes"]);
});

test("a reworded rule keeps its identity when the one above it is deleted", async ({ page, owner, projectId }) => {
  const setRules = (...behaviorRules: string[]) => owner.stet.call("updateConfig", { projectId, behaviorRules });
  const storedRules = async () => (await owner.stet.call("getConfig", { projectId })).behaviorRules;
  await setRules("Be brief", "Use euros", "No jokes");
  await openAs(page, owner, `/projects/${projectId}/behaviour`);
  await button(page, "Delete rule 1").click();
  await field(page, "Rule 1").fill("Quote in pounds");

  await setRules("Be brief", "No jokes");
  await expect(button(page, "Keep mine")).toBeVisible();
  await expect(button(page, "Save")).toBeDisabled();

  await setRules("Use euros", "No jokes");
  await button(page, "Save").click();
  await expect.poll(storedRules).toEqual(["Quote in pounds", "No jokes"]);
});

test("a layout stays chosen, even if it is the deployment's default", async ({ page, owner, projectId }) => {
  await openAs(page, owner, `/projects/${projectId}/behaviour`);
  const { messageLayout } = await owner.stet.call("getConfig", { projectId });
  for (const layout of [messageLayout, ""]) {
    await page.getByLabel("Message layout").selectOption(layout);
    await button(page, "Save").click();
    await expect(button(page, "Save")).toBeHidden();
    await expect(page.getByLabel("Message layout")).toHaveValue(layout);
    await page.reload();
    await expect(page.getByLabel("Message layout")).toHaveValue(layout);
  }
});

test("a refusal is shown beside its field, in the screen's words", async ({ page, owner, projectId }) => {
  await owner.stet.call("updateConfig", { projectId, behaviorRules: ["One", "Two", "Three"] });
  await openAs(page, owner, `/projects/${projectId}/behaviour`);
  await field(page, "Rule 1").fill("");
  await field(page, "Rule 2").fill("x".repeat(2001));
  await button(page, "Save").click();
  await expect(field(page, "Rule 2")).toHaveAccessibleDescription(/^This is too long. The limit is 2,000 characters/);
  await expect(field(page, "Rule 2")).toBeFocused();
  expect((await owner.stet.call("getConfig", { projectId })).behaviorRules).toEqual(["One", "Two", "Three"]);
});

test.describe("in Tokyo", () => {
  test.use({ timezoneId: "Asia/Tokyo" });

  test("the preview has the browser's time zone, and follows the profile", async ({ page, owner, projectId }) => {
    await openAs(page, owner, `/projects/${projectId}/behaviour`);
    const preview = region(page, "What the model receives");
    await expect(preview).toContainText("Asia/Tokyo");
    await owner.stet.call("editProfile", { projectId, sections: { keyFramings: "Helmets are free." } });
    await expect(preview).toContainText("Helmets are free.");
    expect((await owner.stet.call("listSessions", { projectId })).sessions).toMatchObject([{ timeZone: "Asia/Tokyo" }]);
  });
});
