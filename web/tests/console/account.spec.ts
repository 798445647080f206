import { expect, test } from "../support/fixtures";
import { button, expectAccessible, field, openAs, region, screenLink, tabTo } from "../support/pages";
import { newAddress, PASSWORD } from "../support/stack";

test("one click signs in locally, under a strict Content-Security-Policy", async ({ page }) => {
  const policy = (await page.goto("/"))?.headers()["content-security-policy"];
  expect(policy).toContain("default-src 'none'");
  expect(policy).not.toContain("unsafe");

  await page.getByLabel("Email").fill("owner@example.com");
  await page.getByLabel("Password").fill("not the password");
  await button(page, "Sign in").click();
  await expect(page.getByRole("alert")).toHaveText("The email address or the password is wrong.");
  await expectAccessible(page);

  await button(page, "Continue as owner@example.com").click();
  await button(page, "Sign out").click();
  await expect(page.getByRole("heading", { name: "Sign in to Stet" })).toBeVisible();
});

test("a tester who was added by email sees only Test", async ({ page, owner, projectId }) => {
  const email = newAddress("tester");
  await owner.stet.call("addMember", { projectId, email, role: "tester" });

  await page.goto("/");
  await button(page, "I need an account").click();
  await page.getByLabel("Email").fill(email);
  await page.getByLabel("Password").fill(PASSWORD);
  await button(page, "Create account").click();
  await expect(page).toHaveURL(`/projects/${projectId}/test`);
  await expect(page.getByRole("navigation").getByRole("link")).toHaveText(["Test"]);

  await page.goto(`/projects/${projectId}/profile`);
  await field(page, "Message").fill("Hello");
  await button(page, "Send").click();
  await expect(page.getByRole("log")).toContainText("Hello from the scripted model.");
});

test("a link opens a project only if anyone signed in may chat", async ({ page, owner, projectId, newUser }) => {
  await openAs(page, await newUser("stranger"), `/projects/${projectId}/review`);
  await expect(page.getByRole("alert")).toContainText("is not shared with you");

  await owner.stet.call("updateProject", { projectId, chatAccess: "signedIn" });
  await button(page, "Try again").click();
  await expect(page).toHaveURL(`/projects/${projectId}/test`);

  await field(page, "Message").fill("Hello");
  await button(page, "Send").click();
  await expect(page.getByRole("log")).toContainText("Version 1");
  await expect(page.getByRole("button", { name: /comment/i })).toHaveCount(0);
});

test("with no model, the screens say how to add one", async ({ page, owner, projectId }) => {
  await page.route("/api/health", (route) => route.fulfill({ json: { status: "ok", modelConfigured: false } }));
  await openAs(page, owner, `/projects/${projectId}/review`);
  await page.getByText("How to add one").click();
  await expect(page.getByText("OPENAI_API_KEY")).toBeVisible();
  await expect(button(page, "Recommend edits")).toBeDisabled();
  await expect(button(page, "Propose an edit")).toBeEnabled();
  await expectAccessible(page);

  await page.getByRole("link", { name: "Test" }).click();
  await button(page, "Leave a general comment").click();
  await page.keyboard.type("Too formal.\n");
  await expect(page.getByText("Comment sent. Too formal.")).toBeVisible();
});

test("one person's drafts are gone when another signs in from a second tab", async ({
  page,
  context,
  owner,
  editor,
  projectId,
}) => {
  const path = `/projects/${projectId}/test`;
  await openAs(page, owner, path);
  await field(page, "Message").fill("A private thought");

  const second = await context.newPage();
  await second.goto(path);
  await button(second, "Sign out").click();
  await expect(button(second, "Sign in")).toBeVisible();
  await tabTo(second.getByLabel("Email"));
  await second.keyboard.type(editor.email);
  await tabTo(second.getByLabel("Password"));
  await second.keyboard.type(`${PASSWORD}\n`);

  await expect(page.getByRole("banner")).toContainText(editor.email);
  await expect(field(page, "Message")).toHaveValue("");
  expect(await page.evaluate(() => JSON.stringify(sessionStorage))).not.toContain("private");
});

test("an editor who is made a tester is moved to Test, and finds their draft again as an editor", async ({
  page,
  owner,
  editor,
  projectId,
}) => {
  const path = `/projects/${projectId}/profile`;
  await openAs(page, editor, path);
  await field(page, "Key framings").fill("Not saved.");
  await owner.stet.call("addMember", { projectId, email: editor.email, role: "tester" });
  await expect(page).toHaveURL(`/projects/${projectId}/test`);

  await owner.stet.call("addMember", { projectId, email: editor.email, role: "editor" });
  await page.goto(path);
  await expect(field(page, "Key framings")).toHaveValue("Not saved.");
});

test("an open tab follows its tester's invitation, promotion and removal", async ({
  page,
  owner,
  projectId,
  newUser,
}) => {
  const tester = await newUser("tester");
  await page.clock.install();
  await openAs(page, tester, "/");
  await expect(page.getByRole("heading", { name: "No projects yet" })).toBeVisible();
  async function make(role: "tester" | "editor") {
    const { members } = await owner.stet.call("addMember", { projectId, email: tester.email, role });
    await page.clock.fastForward(20_000);
    await expect(region(page, "Notifications")).toContainText(`${role} of Bike hire.`);
    return members.find(({ email }) => email === tester.email)?.memberId ?? "";
  }

  const memberId = await make("tester");
  await field(page, "Message").fill("Hello");
  await owner.stet.call("removeMember", { projectId, memberId });
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { name: "You no longer have access to Bike hire" })).toBeVisible();
  await expect(button(page, "Try again")).toBeHidden();

  await make("tester");
  await expect(field(page, "Message")).toHaveValue("Hello");
  await make("editor");
  await expect(screenLink(page, "Review")).toBeVisible();
});

test("People gives a link that leads a tester to an account of their own", async ({ page, owner, projectId }) => {
  const email = newAddress("tester");
  await openAs(page, owner, `/projects/${projectId}/test`);
  await screenLink(page, "People").click();
  await field(page, "Email").fill(email);
  await button(page, "Add").click();
  await expect(region(page, "Members")).toContainText("Invited");
  const link = await region(page, "Members").getByRole("code").innerText();
  await button(page, "Sign out").click();
  await expect(button(page, "Sign in")).toBeVisible();

  await page.goto(link);
  await page.getByLabel("Email").fill(email);
  await expect(page.getByText("owner@example.com")).toBeHidden();
  await page.getByLabel("Password").fill(PASSWORD);
  await button(page, "Create account").click();
  await expect(page).toHaveURL(`/projects/${projectId}/test`);
});

test("the local stack sets a forgotten password with no email, and its errors cover nothing", async ({
  page,
  owner,
}) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await page.goto("/");
  await button(page, "I forgot my password").click();
  await page.getByLabel("Email").fill(owner.email);
  await page.getByLabel("Password").fill("short");
  await button(page, "Set the password").click();
  await expect(page.getByRole("main").getByRole("alert")).toContainText("six characters");
  await button(page, "Back to signing in").click({ trial: true });
  await page.getByLabel("Password").fill("a new password");
  await button(page, "Set the password").click();
  await expect(button(page, "Sign out")).toBeVisible();
});

test("with large text, every screen can still be reached", async ({ page, owner, projectId }) => {
  await openAs(page, owner, `/projects/${projectId}/test`);
  await expect(screenLink(page, "Write")).toBeVisible();
  await page.evaluate(() => document.documentElement.style.setProperty("font-size", "200%"));
  for (const [width, height] of [
    [360, 740],
    [1280, 600],
  ] as const) {
    await page.setViewportSize({ width, height });
    for (const control of await page.getByRole("banner").locator("a, button, select").all()) {
      await control.scrollIntoViewIfNeeded();
      await expect(control).toBeInViewport({ ratio: 0.95 });
      expect(await control.evaluate((it) => it.getBoundingClientRect().right + scrollX)).toBeLessThanOrEqual(width);
    }
    expect(await screenLink(page, "Behaviour").evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
  }
});
