import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { fileURLToPath, pathToFileURL } from "node:url";
import { format, promisify } from "node:util";
import { deleteApp, getApp } from "firebase/app";
import { examplesIn } from "../support/examples";
import { expect, test } from "../support/fixtures";
import { suggesting } from "../support/model";
import { UNTIL_HEARD } from "../support/stack";

const run = promisify(execFile);
const TSC = "tsc --strict --noEmit --skipLibCheck --target es2022 --module esnext --moduleResolution bundler";

test("the web examples compile and run", async ({ stack, model }, info) => {
  model.scripts.WritingSuggestions = suggesting(["spelling", "recieve", "receive"]);
  const program = info.outputPath("examples.ts");
  const client = JSON.stringify(fileURLToPath(new URL("../../src/client", import.meta.url)));
  const code = examplesIn("clients.md", "ts", stack).join("\n").replace('"stet-client"', client);
  const printing = "export const printed: unknown[][] = [];\nconst keep = (...line: unknown[]) => printed.push(line);";
  writeFileSync(program, `${printing}\n${code.replaceAll("console.log", "keep")}\nexport { stop };`);
  await run("npx", [...TSC.split(" "), program]);

  const { printed, stop } = (await import(pathToFileURL(program).href)) as { printed: unknown[][]; stop: () => void };
  const output = () => printed.map((line) => format(...line)).join("\n");
  await expect.poll(output, UNTIL_HEARD).toContain("[ 'receive' ]");
  expect(output()).toContain("Hello \nfrom ");
  expect(output()).toContain("Delivery takes 2 days.");
  expect(output()).toContain("{ delta: 'scripted ' }");
  stop();
  await deleteApp(getApp());
});

test("the curl examples run", async ({ stack }) => {
  const env = { ...process.env, no_proxy: "127.0.0.1" };
  const { stdout } = await run(
    "bash",
    ["-e", "-o", "pipefail", "-c", examplesIn("clients.md", "sh", stack).join("\n")],
    { env },
  );
  expect(stdout).toContain("You sell tea.\n");
  expect(stdout).toMatch(/data: {"message": {"delta": "Hello "}}.*data: {"result": /s);
});
