import { expect, test } from "../support/fixtures";
import { button, expectAccessible, field, openAs } from "../support/pages";

test("the owner opens a project to the app's users", async ({ page, owner, projectId }) => {
  await openAs(page, owner, `/projects/${projectId}/people`);
  const choice = page.getByRole("combobox", { name: "What they may do" });
  await choice.selectOption("both");
  await button(page, "Save").click();
  await expect(page.getByText("Saved.")).toBeVisible();
  expect((await owner.stet.call("getProject", { projectId })).appAccess).toEqual(["comment", "read"]);

  await owner.stet.call("updateProject", { projectId, appAccess: ["read"] });
  await expect(choice).toHaveValue("read");
  await expectAccessible(page);
});

test("a guest rates a reply, and changes their mind", async ({ page, owner, projectId, newUser }) => {
  const ratings = async () => {
    const { comments } = await owner.stet.call("listComments", { projectId });
    return comments.map(({ rating, byMember }) => [rating, byMember]);
  };
  await owner.stet.call("updateProject", { projectId, chatAccess: "signedIn" });
  await openAs(page, await newUser("guest"), `/projects/${projectId}/test`);
  await field(page, "Message").fill("Hello");
  await button(page, "Send").click();

  for (const [name, rating] of [
    ["Bad reply", "down"],
    ["Good reply", "up"],
  ] as const) {
    await button(page, name).click();
    await expect(button(page, name)).toHaveAttribute("aria-pressed", "true");
    await expect(button(page, name)).toHaveAttribute("aria-busy", "false");
    expect(await ratings()).toEqual([[rating, false]]);
  }
});
