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

test("a rollout says whether it helped, and is widened, ended and finished from its card", async ({
  page,
  owner: { stet },
  owner,
  projectId,
}) => {
  await stet.call("setLabel", { projectId, label: "production", version: 1 });
  await stet.call("editProfile", { projectId, sections: { keyFramings: "Never promise a voucher." } });
  await openAs(page, owner, `/projects/${projectId}/releases`);
  await button(page, "Move production").click();
  await page.getByLabel("Who gets it").selectOption("10");
  await button(page, "Give version 2 to 10%").click();
  const card = region(page, "Did version 2 help on production?");
  await expect(card).toContainText("cannot tell version 2 from version 1");

  for (let number = 0; number < 18; number++) {
    await stet.call("addComment", { projectId, rating: "down", profileVersion: 1 });
    await stet.call("addComment", { projectId, rating: "up", profileVersion: 2 });
  }
  await button(page, "Count production's ratings again").click();
  await expect(card).toContainText("Version 2 is rated better than version 1");
  await expect(card).toContainText("10% of users18 of 18 up100%, likely 82–100%");
  await expectAccessible(page);
  await expectTabOrder(page);
  await button(page, "Widen to 25%").click();
  await button(page, "Give version 2 to 25%").click();
  await expect(card).toContainText("25% of users18 of 18 up");

  await button(page, "End: go back to version 1").click();
  await button(page, "End the rollout").click();
  await expect(card).toHaveCount(0);
  await stet.call("setLabel", { projectId, label: "production", version: 2, percent: 50 });
  await expect(card).toContainText("No ratings yet");
  await button(page, "Finish: give everyone version 2").click();
  await button(page, "Promote version 2").click();
  await expect(region(page, "History").getByRole("listitem")).toHaveText([
    /finished the rollout of version 2/,
    /began to give version 2 to 50%/,
    /ended the rollout of version 2/,
    /from 10% to 25%/,
    /began to give version 2 to 10%/,
    /was set on version 1/,
  ]);
});

test("a new label's name is refused if it exists, or differs only by case", async ({ page, owner, projectId }) => {
  await owner.stet.call("setLabel", { projectId, label: "staging", version: 1 });
  await openAs(page, owner, `/projects/${projectId}/releases`);
  await button(page, "New label").click();
  for (const [name, refusal] of [
    ["staging", "exists already"],
    ["Staging", 'from "staging" only by case'],
  ] as const) {
    await field(page, "Name").fill(name);
    await button(page, "Set on version 1").click();
    await expect(page.getByRole("dialog")).toContainText(refusal);
  }
});

test("a key's secret is shown once and works until the key is revoked", async ({ page, owner, projectId }) => {
  await openAs(page, owner, `/projects/${projectId}/releases`);
  await tabTo(button(page, "New key"), "Enter");
  await tabTo(field(page, "Name"));
  await page.keyboard.type("Website");
  await tabTo(button(page, "Make the key"), "Enter");
  const secret = await page.getByText(/^stet_/).innerText();
  await expect(page.locator("pre")).toContainText('stet.prompt(label="latest"');
  await page.getByText("TypeScript").click();
  await expect(page.locator("pre")).toContainText('from "stet-client/server"');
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
  await expect(ratings).toContainText(/Version 21 of 1 up100%, likely 21–100%Version 10 of 1 up/);
  await expect(ratings).toContainText("cannot tell version 2 from version 1");
  await expectAccessible(page);
});
