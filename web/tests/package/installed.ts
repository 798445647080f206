import { execFile } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { preview } from "vite";
import { examplesIn } from "../support/examples";
import { test as base } from "../support/fixtures";
import type { Stack } from "../support/stack";

const INSTALL_FLAGS = ["--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline"];

/** `appUrl` serves ./app, built outside the repository, so that it has nothing of Stet's but the packed package. */
export const test = base.extend<object, { appUrl: string }>({
  appUrl: [
    async ({ stack }, use) => {
      const root = mkdtempSync(join(tmpdir(), "stet-app-"));
      try {
        await buildApp(root, stack);
        const server = await preview({ root, configFile: false, preview: { host: "127.0.0.1", port: 0 } });
        await use(server.resolvedUrls?.local[0] ?? "");
        await server.close();
      } finally {
        rmSync(root, { recursive: true });
      }
    },
    { scope: "worker", timeout: 600_000 },
  ],
});

async function buildApp(root: string, stack: Stack): Promise<void> {
  // StrictMode runs effects twice only in React's development build.
  const env = { ...process.env, NODE_ENV: "development" };
  const run = (command: string, ...words: string[]) =>
    promisify(execFile)(command, words, { cwd: root, env }).catch((error) => {
      throw new Error(`${error.message}\n${error.stdout}`);
    });

  cpSync(new URL("app", import.meta.url), root, { recursive: true });
  const [connecting] = examplesIn("clients.md", "ts", stack);
  writeFileSync(join(root, "firebase.ts"), `${connecting}\nexport { firestore, functions };`);
  writeFileSync(join(root, "examples.ts"), examplesIn("writing.md", "ts", stack).join("\n"));
  cpSync(new URL("../../../examples/react/Note.tsx", import.meta.url), join(root, "Note.tsx"));

  const { stdout } = await run("npm", "pack", "--silent", fileURLToPath(new URL("../../..", import.meta.url)));
  await run("npm", "install", ...INSTALL_FLAGS, `./${stdout.trim()}`);
  await Promise.all([run("npx", "tsc"), run("npx", "vite", "build")]);
}
