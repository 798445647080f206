import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { expect, type Locator, type Page } from "@playwright/test";
import type Axe from "axe-core";
import { PASSWORD } from "./stack";

declare const axe: typeof Axe;
const AXE = createRequire(import.meta.url).resolve("axe-core/axe.min.js");

export function button(within: Page | Locator, name: string): Locator {
  return within.getByRole("button", { name, exact: true });
}

export function field(within: Page | Locator, name: string): Locator {
  return within.getByRole("textbox", { name, exact: true });
}

/** A card, or the notifications. */
export function region(page: Page, name: string): Locator {
  return page.getByRole("region", { name, exact: true });
}

export async function openAs(page: Page, { email }: { email: string }, path: string): Promise<void> {
  await page.goto(path);
  await page.getByLabel("Email").fill(email);
  await page.getByLabel("Password").fill(PASSWORD);
  await button(page, "Sign in").click();
  await expect(button(page, "Sign out")).toBeVisible();
}

/** No axe finding on a light desktop, nor on a dark phone, where nothing may stick out either. */
export async function expectAccessible(page: Page): Promise<void> {
  const looks = [
    { colorScheme: "dark", width: 360, height: 740 },
    { colorScheme: "light", width: 1280, height: 720 },
  ] as const;
  if (await page.evaluate(() => typeof axe === "undefined")) await page.evaluate(`${readFileSync(AXE, "utf8")}; 0`);
  for (const { colorScheme, width, height } of looks) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.setViewportSize({ width, height });
    expect(await page.evaluate(axeFindings), colorScheme).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
  }
}

/** Runs in the page. Describing and returning what passed would take longer than the checks do. */
async function axeFindings(): Promise<string[]> {
  const { violations } = await axe.run({ resultTypes: ["violations"], selectors: false });
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

/** Reaches a control with the Tab key alone, and presses a key on it if one is given. */
export async function tabTo(control: Locator, key?: string): Promise<void> {
  const { keyboard } = control.page();
  // A listener may show a change while the dialog that made it still waits for its answer, and keeps the focus.
  const isCovered = () =>
    control.evaluate((it) => [...document.querySelectorAll("dialog[open]")].at(-1)?.contains(it) === false);
  await expect.poll(isCovered, "a dialog covers the control").toBe(false);
  await expect(control).toBeEnabled();
  for (let presses = 0; presses < 150 && !(await control.evaluate((it) => it.matches(":focus"))); presses++) {
    await keyboard.press("Tab");
  }
  await expect(control).toBeFocused();
  if (key) await keyboard.press(key);
}

export function screenLink(page: Page, name: string): Locator {
  return page.getByRole("navigation", { name: "Screens" }).getByRole("link", { name });
}

/** Matches a call of one operation, for `page.route` handlers. */
export function isCall(body: string | null, operation: string): boolean {
  return body?.includes(`"operation":"${operation}"`) ?? false;
}
