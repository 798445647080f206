import { expect } from "../support/fixtures";
import { gate } from "../support/model";
import { loseNextAnswer } from "../support/network";
import { button, expectAccessible, field, isCall, openAs, region, screenLink, tabTo } from "../support/pages";
import { BOX, DAYS, POLICY, test } from "../support/policy";

test("the outline leads to a sentence, which names its authors and their comments, by keyboard", async ({
  page,
  owner,
  editor,
  projectId,
  stored,
}) => {
  const withLineEnds = (text: string) => text.replaceAll("\n", "\r\n").replace("policy\r\n", "policy 🚲\n");
  await owner.stet.call("editProfile", { projectId, sections: { prompt: withLineEnds(POLICY) } });
  const { commentId } = await owner.stet.call("addComment", { projectId, text: "It is 30 days." });
  const proposals = [{ ...DAYS, relatedCommentIds: [commentId] }];
  const { setId } = await editor.stet.call("generateRecommendations", { projectId, proposals });
  await editor.stet.call("applyAll", { projectId, setId });

  await openAs(page, owner, `/projects/${projectId}/profile`);
  await expect(region(page, "Outline").getByRole("button")).toHaveText(["Shop policy 🚲", "Returns", "<delivery>"]);
  await tabTo(button(page, "Returns"), "Enter");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowDown");
  const blame = region(page, "Who wrote this");
  await expect(blame.getByRole("listitem")).toHaveText([
    new RegExp(`^30Applied by ${editor.email}.*It is 30 days.*version 3`),
    /^- Returns take … days\.Written by you.*version 1/,
  ]);
  await expectAccessible(page);

  await page.keyboard.press("End");
  await page.keyboard.type("\n- Sales are final.");
  await expect(blame).toContainText("not saved it yet");
  await page.keyboard.press("ArrowUp");
  await expect(blame).toContainText("It is 30 days.");
  await tabTo(button(page, "Save"), "Enter");
  await expect(button(page, "Version 4")).toBeVisible();
  expect(await stored()).toBe(withLineEnds(POLICY.replace("14 days.", "30 days.\n- Sales are final.")));

  await tabTo(blame.getByRole("link", { name: "See the edit" }), "Enter");
  await expect(region(page, "Returns")).toContainText("Applied");
});

test("changes to different sentences are both kept, however late the other save comes", async ({
  page,
  owner,
  editor,
  projectId,
  stored,
}) => {
  const replace = async (old: string, fresh: string) =>
    owner.stet.call("editProfile", { projectId, sections: { prompt: (await stored()).replace(old, fresh) } });
  await openAs(page, editor, `/projects/${projectId}/profile`);
  await field(page, "Prompt").fill(POLICY.replace("14", "30"));
  await replace("$5", "$7");
  await expect(page.getByText("Someone else has changed this text")).toBeVisible();

  const [sent, arrival] = [gate(), gate()];
  await page.route(/stet_call/, async (route) => {
    if (isCall(route.request().postData(), "editProfile")) {
      sent.open();
      await arrival.opened;
    }
    await route.fallback();
  });
  await button(page, "Save").click();
  await sent.opened;
  await replace("Be brief", "Be kind");
  await field(page, "Prompt").fill(POLICY.replace("14", "30").replace("weekdays", "Mondays"));
  arrival.open();
  await expect(region(page, "Notifications")).toContainText("Saved as version 4, with their changes too.");
  const merged = POLICY.replace("14", "30").replace("$5", "$7").replace("brief", "kind");
  expect(await stored()).toBe(merged);
  await button(page, "Save").click();
  const all = merged.replace("weekdays", "Mondays");
  await expect(region(page, "Notifications")).toContainText("Saved as version 5");
  await expect(field(page, "Prompt")).toHaveValue(all);
  expect(await stored()).toBe(all);

  await loseNextAnswer(page, "editProfile");
  await field(page, "Prompt").fill(`${all}Bye.`);
  await field(page, "Note").fill("Politeness");
  await button(page, "Save").click();
  await expect(button(page, "Version 6")).toBeVisible();
  await expect(button(page, "Save")).toBeHidden();
  expect(await stored()).toBe(`${all}Bye.`);
  await field(page, "Prompt").fill(all);
  await expect(field(page, "Note")).toHaveValue("");
  await expect(page.getByRole("alert")).toBeHidden();
});

test("a conflict loses nobody's other changes, and either choice can be taken back", async ({
  page,
  owner,
  editor,
  projectId,
  stored,
}) => {
  const mine = POLICY.replace("14", "30").replace("brief", "kind");
  const theirs = POLICY.replace("14", "21").replace("$5", "$7");
  await openAs(page, editor, `/projects/${projectId}/profile`);
  await field(page, "Prompt").fill(mine);
  await owner.stet.call("editProfile", { projectId, sections: { prompt: theirs } });
  await field(page, "Note").fill("A month");
  await button(page, "Save").click();
  await expect(region(page, "Conflict").getByRole("deletion")).toHaveText("21");
  await expect(region(page, "Conflict").getByRole("insertion")).toHaveText("30");
  await expect(button(page, "Save")).toBeDisabled();
  expect(await stored()).toBe(theirs);
  await expectAccessible(page);

  await tabTo(button(page, "Go to it"), "Enter");
  await expect(button(page, "Use theirs")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(field(page, "Prompt")).toHaveValue(theirs.replace("brief", "kind"));
  expect(await stored()).toBe(theirs.replace("brief", "kind"));
  expect((await owner.stet.call("listVersions", { projectId })).versions[0]?.note).toBe("A month");
  await button(page, "Bring mine back").click();
  await expect(field(page, "Prompt")).toHaveValue(mine);

  await button(page, "Discard").click();
  await screenLink(page, "Review").click();
  await button(page, "Bring them back").click();
  await screenLink(page, "Profile").click();
  await button(page, "Save").click();
  await button(page, "Keep mine").click();
  await expect.poll(stored).toBe(mine.replace("$5", "$7"));
});

test("words added to a rule that someone removed are a conflict", async ({ page, owner, projectId, stored }) => {
  const mine = POLICY.replace("the receipt.", "the receipt. A photo will do.");
  const theirs = POLICY.replace("- Ask for the receipt.\n", "");
  await openAs(page, owner, `/projects/${projectId}/profile`);
  await field(page, "Prompt").fill(mine);
  await owner.stet.call("editProfile", { projectId, sections: { prompt: theirs } });
  await button(page, "Save").click();
  await expect(region(page, "Conflict")).toContainText("A photo will do.");
  await expect(field(page, "Prompt")).toHaveValue(mine);
  expect(await stored()).toBe(theirs);

  await button(page, "Keep mine").click();
  await expect.poll(stored).toBe(mine);
});

test("a typed line that an applied edit has added too is stored once", async ({ page, owner, projectId, stored }) => {
  const mine = POLICY.replace("receipt.\n", "receipt.\n- Ask for the box.\n- Sales are final.\n");
  const { setId } = await owner.stet.call("generateRecommendations", { projectId, proposals: [BOX] });
  await openAs(page, owner, `/projects/${projectId}/profile`);
  await field(page, "Prompt").fill(mine);
  await owner.stet.call("applyAll", { projectId, setId });
  await expect(button(page, "Version 2")).toBeVisible();
  await button(page, "Save").click();
  await expect.poll(stored).toBe(mine);
});

test("typing on a version that has since been pruned can still be saved", async ({
  page,
  owner,
  projectId,
  stored,
}) => {
  await owner.stet.call("updateProject", { projectId, keepVersions: 2 });
  await owner.stet.call("editProfile", { projectId, sections: { prompt: POLICY.replace("$5", "$4") } });
  await openAs(page, owner, `/projects/${projectId}/profile`);
  await field(page, "Prompt").fill(`${POLICY}Bye.`);
  for (const fee of ["$6", "$7", "$8"]) {
    await owner.stet.call("editProfile", { projectId, sections: { prompt: POLICY.replace("$5", fee) } });
  }
  await button(page, "Save").click();
  await expect(region(page, "Conflict")).toContainText(/no longer kept.*\$8.*Bye/s);
  await button(page, "Keep mine").click();
  await expect.poll(stored).toBe(`${POLICY}Bye.`);
});
