import type { Page } from "@playwright/test";
import { expect, test } from "../support/fixtures";
import type { ModelRequest, ScriptedModel } from "../support/model";
import { holdCalls, loseNextAnswer } from "../support/network";
import { button, expectAccessible, openAs, region } from "../support/pages";

const FAULTS = ["<b>Promises</b> refunds", "<b>Promises</b> refunds", "<b>Promises</b> refunds", "Wrong price"];
const LOG = FAULTS.map((fault, id) => {
  const turns = [`Question ${id}`, fault, "Thank you.", "You are welcome."];
  const messages = turns.map((text, index) => ({ role: index % 2 ? "model" : "user", parts: [{ text }] }));
  return JSON.stringify({ id, solved: false, promptVersion: 1, messages });
}).join("\n");

interface Shown {
  id: string;
  fault: string;
  conversation: { content: string }[];
}

const commentsIn = ({ messages }: ModelRequest): Shown[] => JSON.parse(messages[1]?.content ?? "").comments;

/** Each conversation's fault is its first reply, which is also the title of its problem. */
function triaging(model: ScriptedModel) {
  model.scripts.Diagnoses = (request) => ({
    diagnoses: commentsIn(request).map(({ id, conversation }) => ({
      id,
      fault: conversation[1]?.content,
      messageIndex: 1,
      expected: "Hands over.",
      cause: "instructions",
    })),
  });
  model.scripts.Filing = (request) => ({
    newProblems: [...new Set(FAULTS)].map((title) => ({ id: title, title })),
    filed: commentsIn(request).map(({ id, fault }) => ({ id, problem: fault })),
  });
  const edit = { type: "add", targetSection: "keyFramings", addedContent: "Hand disputes over." };
  model.scripts.FeedbackAnalysis = () => ({ recommendations: [{ ...edit, relatedCommentIds: ["c1"] }] });
}

async function chooseLog(page: Page, content = LOG) {
  await button(page, "Import a log").click();
  await page
    .getByLabel("File")
    .setInputFiles({ name: "log.jsonl", mimeType: "text/plain", buffer: Buffer.from(content) });
}

async function importLog(page: Page) {
  await chooseLog(page);
  await page.getByLabel("Take each rating from").selectOption("solved");
  await expect(page.getByRole("dialog")).not.toContainText("no comment or rating");
  await button(page, "Import").click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
}

const problem = (page: Page, title: string) => region(page, "Problems").getByRole("article", { name: title });

test("An imported log becomes problems, at a stated cost, and an edit addresses the largest", async ({
  page,
  owner,
  projectId,
  model,
}) => {
  triaging(model);
  await openAs(page, owner, `/projects/${projectId}/review`);
  await importLog(page);
  await expect(region(page, "Comments").getByRole("listitem")).toHaveCount(4);
  await button(page, "Recommend edits").click();
  await expect(page.getByRole("dialog")).toContainText("about 2 model calls");
  expect(model.requests).toEqual([]);
  await button(page, "Find problems and go on").click();

  await expect(region(page, "Problems").getByRole("heading", { level: 3 })).toHaveText([...new Set(FAULTS)]);
  await expect(problem(page, "Promises").getByRole("img", { name: "Version 1: 3" })).toBeVisible();
  await button(page, "Apply changes").click();
  await expect(region(page, "Notifications")).toContainText("Applied 1 edit");
  await expect(problem(page, "Promises")).toHaveCount(0);
  await region(page, "Problems").getByText("Addressed", { exact: true }).click();
  await expect(problem(page, "Promises")).toContainText("Addressed in version 2");
  await expectAccessible(page);
});

test("An editor opens a conversation at its fault, corrects it, and renames, merges and closes problems", async ({
  page,
  owner,
  projectId,
  model,
}) => {
  triaging(model);
  await openAs(page, owner, `/projects/${projectId}/review`);
  await importLog(page);
  await button(region(page, "Comments"), "Find problems").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByRole("button", { name: "Find problems" }).click();

  const largest = problem(page, "Promises");
  await largest.getByText("3 comments").click();
  await expect(largest.locator(".diagnosis")).toHaveText(FAULTS.slice(0, 3));
  await largest.getByRole("button", { name: "Open at the fault" }).first().click();
  await expect(dialog.locator("[aria-current]")).toContainText(/Promises.*Expected: Hands over/s);
  await page.keyboard.press("Escape");
  await largest.getByRole("button", { name: "Correct or move" }).first().click();
  await dialog.getByLabel("Problem").selectOption("A new problem");
  await dialog.getByLabel("Its title").fill("Ends too soon");
  await dialog.getByLabel("The reply at fault").selectOption("3");
  await expectAccessible(page);
  await button(dialog, "Save").click();
  await expect(dialog).toHaveCount(0);
  await expect(largest).toContainText("2 comments");

  await problem(page, "Ends too soon").getByText("1 comment").click();
  await problem(page, "Ends too soon").getByRole("button", { name: "Open at the fault" }).click();
  await expect(dialog.locator("[aria-current]")).toContainText("You are welcome.");
  await page.keyboard.press("Escape");
  await largest.getByRole("button", { name: "Merge" }).click();
  await dialog.getByLabel("Merge into").selectOption("Ends too soon");
  await dialog.getByRole("button", { name: "Merge" }).click();
  await expect(largest).toHaveCount(0);
  await expect(problem(page, "Ends too soon")).toContainText("3 comments");
  await button(problem(page, "Ends too soon"), "Rename").click();
  await dialog.getByLabel("Title").fill("Refunds");
  await dialog.getByRole("button", { name: "Rename" }).click();
  await problem(page, "Refunds").getByRole("button", { name: "Close the problem" }).click();
  await expect(region(page, "Problems").getByRole("heading", { level: 3 })).toHaveText(["Wrong price"]);
});

test("A bad row is named before any is added, and a lost answer doubles none", async ({ page, owner, projectId }) => {
  await openAs(page, owner, `/projects/${projectId}/review`);
  await chooseLog(page, `${LOG}\n{"messages": [{"role": "bot"}]}`);
  await expect(page.getByRole("alert")).toContainText("line 5: conversation.messages.0.role");
  await button(page, "Cancel").click();
  await chooseLog(page, '{"comment": "Too long."}\n{"comment": "Too short."}');
  await expect(page.getByRole("dialog")).toContainText("Ready to add 2 comments");
  await loseNextAnswer(page, "addComment");
  await button(page, "Import").click();
  await button(page, "Import the rest").click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expect(region(page, "Comments").getByRole("listitem")).toHaveCount(2);
  await expect(page.getByRole("main")).not.toContainText(/triage|problems/i);
});

test("A log that was read offline is read again, and an import that is stopped says how far it came", async ({
  page,
  context,
  owner,
  projectId,
}) => {
  const rows = Array.from({ length: 6 }, (_, number) => JSON.stringify({ comment: `Fault ${number}` }));
  await openAs(page, owner, `/projects/${projectId}/review`);
  await expect(region(page, "Comments")).toContainText("No open comments.");
  await context.setOffline(true);
  await chooseLog(page, rows.join("\n"));
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("alert")).toContainText("Stet did not answer");
  await context.setOffline(false);
  await button(dialog, "Try again").click();
  await expect(dialog).toContainText("Ready to add 6 comments");

  const release = await holdCalls(page, "addComment");
  await button(dialog, "Import").click();
  await button(dialog, "Stop").click();
  release();
  await expect(region(page, "Notifications")).toContainText("Stopped after 4 of 6 comments.");
});

test("The owner chooses what is masked, and whether problems are found as comments arrive", async ({
  page,
  owner,
  projectId,
}) => {
  await openAs(page, owner, `/projects/${projectId}/behaviour`);
  await page.getByText("Project settings").click();
  await page.getByLabel("Mask in new comments").selectOption("email phone");
  await page.getByLabel("Find problems").selectOption("yes");
  await button(region(page, "Project"), "Save").click();
  await expect
    .poll(() => owner.stet.call("getProject", { projectId }))
    .toMatchObject({ mask: ["email", "phone"], autoTriage: true });
});
