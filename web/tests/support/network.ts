import type { Page } from "@playwright/test";
import { gate } from "./model";
import { isCall } from "./pages";

const FUNCTIONS = /stet_(call|stream)/;

/** The console repeats a change once by itself, unless its caller chose the request's id. */
const attemptsAt = (operation: string) => (/^(sendMessage|stopMessage|saveDocument)$/.test(operation) ? 1 : 2);

/** The next call of this operation is carried out, and the page never hears of it. */
export function loseNextAnswer(page: Page, operation: string, times = attemptsAt(operation)): Promise<void> {
  return failNext(page, operation, times, { arrives: true });
}

/** The next call of this operation never reaches the server. */
export function loseNextRequest(page: Page, operation: string): Promise<void> {
  return failNext(page, operation, attemptsAt(operation), { arrives: false });
}

async function failNext(
  page: Page,
  operation: string,
  times: number,
  { arrives }: { arrives: boolean },
): Promise<void> {
  let left = times;
  await page.route(FUNCTIONS, async (route) => {
    const body = route.request().postData();
    if (left === 0 || !isCall(body, operation) || body?.includes('"dryRun":true')) return route.fallback();
    left--;
    if (arrives) await route.fetch();
    await route.abort();
  });
}

/** Calls of this operation wait on their way to the server, until the function that this returns is called. */
export async function holdCalls(page: Page, operation: string): Promise<() => void> {
  const { opened, open } = gate();
  await page.route(FUNCTIONS, async (route) => {
    if (isCall(route.request().postData(), operation)) await opened;
    await route.fallback();
  });
  return open;
}

/** The fields of each call of this operation that the page makes from now on. */
export function recordCalls(page: Page, operation: string): Record<string, unknown>[] {
  const calls: Record<string, unknown>[] = [];
  page.on("request", (request) => isCall(request.postData(), operation) && calls.push(request.postDataJSON().data));
  return calls;
}
