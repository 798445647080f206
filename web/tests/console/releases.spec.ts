import { expect, test } from "../support/fixtures";
import { expectTabOrder } from "../support/keyboard";
import { button, expectAccessible, field, openAs, region, tabTo } from "../support/pages";

test("a version is promoted by keyboard after its difference is shown, and a move made meanwhile is not overwritten", async ({
  page,
  owner,
  projectId,
}) => {
  const save = (keyFramings: string) => owner.stet.call("editProfile", { projectId, sections: { keyFramings } });
  await openAs(page, owner, `/projects/${projectId}/releases`);
  await tabTo(button(page, "New label"), "Enter");
  await tabTo(button(page, "Set on version 1"), "Enter");
  await expect(region(page, "Labels")).toContainText("production Version 1");
  await save("Never promise a discount.");
  await save("Never promise a voucher.");
  await expect(region(page, "Labels")).toContainText("2 versions behind");

  await tabTo(button(page, "Move production"), "Enter");
  await expect(page.locator("del")).toContainText("refund");
  await expect(page.locator("ins")).toContainText("voucher");
  await expectAccessible(page);
  await owner.stet.call("setLabel", { projectId, label: "production", version: 2 });
  await tabTo(field(page, "Note for the history"));
  await page.keyboard.type("For the spring");
  await tabTo(button(page, "Promote version 3"), "Enter");
  await expect(page.getByRole("alert")).toContainText("Someone else changed this");
  await expect(page.locator("del")).toContainText("discount");
  await tabTo(button(page, "Promote version 3"), "Enter");
  await expect(region(page, "History").getByRole("listitem")).toHaveText([
    /from version 2 to 3 For the springBy you/,
    /from version 1 to 2/,
    /was set on version 1/,
  ]);

  await expect(region(page, "Labels")).toContainText("Guests' chat");
  await tabTo(page.getByLabel("Guests chat with"), "ArrowUp");
  await expect(region(page, "Labels")).not.toContainText("Guests' chat");
  await expectAccessible(page);
  await expectTabOrder(page);
  expect(await owner.stet.call("getPrompt", { projectId, label: "production" })).toMatchObject({ version: 3 });
  expect(await owner.stet.call("getProject", { projectId })).toMatchObject({ chatLabel: "latest" });
});

test("a key's secret is shown once and works until the key is revoked", async ({ page, owner, projectId }) => {
  await openAs(page, owner, `/projects/${projectId}/releases`);
  await tabTo(button(page, "New key"), "Enter");
  await tabTo(field(page, "Name"));
  await page.keyboard.type("Website");
  await tabTo(button(page, "Make the key"), "Enter");
  const secret = await page.getByText(/^stet_/).innerText();
  await expectAccessible(page);
  await tabTo(button(page, "Done"), "Enter");
  await expect(region(page, "Keys")).toContainText("Website");
  expect((await page.content()) + (await page.evaluate(() => JSON.stringify(localStorage)))).not.toContain(secret);

  const headers = { Authorization: `Bearer ${secret}` };
  const read = async () => (await page.request.get(`/api/projects/${projectId}/profile/prompt`, { headers })).status();
  expect(await read()).toBe(200);
  await tabTo(button(page, "Revoke Website"), "Enter");
  await tabTo(button(page, "Revoke"), "Enter");
  await expect(region(page, "Keys")).toContainText("There are no keys.");
  expect(await read()).toBe(401);
});

test("an editor sees a protected label, but cannot move it or see the keys", async ({
  page,
  owner,
  newUser,
  projectId,
}) => {
  const editor = await newUser("editor");
  await owner.stet.call("addMember", { projectId, email: editor.email, role: "editor" });
  for (const label of ["production", "staging"]) await owner.stet.call("setLabel", { projectId, label, version: 1 });
  await openAs(page, editor, `/projects/${projectId}/releases`);
  await expect(page.getByRole("button", { name: /^Move/ })).toHaveText(["Move staging"]);
  await expect(region(page, "History")).toContainText(`By ${owner.email}`);
  await expect(region(page, "Keys")).toHaveCount(0);
});

test("a thumb in Test is one vote, which the chart shows with its uncertainty", async ({
  page,
  owner,
  projectId,
  model,
}) => {
  model.scripts.chat = () => "Hello.";
  await owner.stet.call("addComment", { projectId, rating: "down", profileVersion: 1 });
  await owner.stet.call("editProfile", { projectId, sections: { keyFramings: "Be brief." } });
  await openAs(page, owner, `/projects/${projectId}/test`);
  await field(page, "Message").fill("Hi");
  await button(page, "Send").click();
  for (const name of ["Bad reply", "Good reply"]) {
    await button(page, name).click();
    await expect(page.getByRole("button", { name, pressed: true })).toHaveAttribute("aria-busy", "false");
  }
  await page.goto(`/projects/${projectId}/releases`);
  const ratings = region(page, "Ratings by version");
  await expect(ratings).toContainText(/Version 21 of 1 uplikely 21–100%Version 10 of 1 up/);
  await expect(ratings).toContainText("cannot tell version 2 from version 1");
  await expectAccessible(page);
});
