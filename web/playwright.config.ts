import { defineConfig } from "@playwright/test";
import { ownStack, STACKS } from "./tests/support/workers";

export default defineConfig({
  testDir: "tests",
  workers: STACKS.length || 1,
  forbidOnly: true,
  timeout: 180_000,
  expect: { timeout: 45_000 }, // The Functions emulator may have to start a Python process first.
  reporter: "list",
  use: {
    baseURL: STACKS.length > 0 ? ownStack().consoleUrl : undefined,
    actionTimeout: 45_000,
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: process.env.CHROMIUM_PATH || undefined,
      args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    },
  },
});
