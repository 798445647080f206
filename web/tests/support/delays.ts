import type { BrowserContext } from "@playwright/test";

const LONGEST_MS = Number(process.env.TEST_DELAY_MS ?? 0);

/**
 * With `TEST_DELAY_MS`, requests, answers, listeners and timers are late at random, by up to that long. A race that a
 * busy machine loses once in a hundred runs is then lost in most of them.
 */
export async function addDelays(context: BrowserContext): Promise<void> {
  if (LONGEST_MS > 0) await context.addInitScript(delayAtRandom, LONGEST_MS);
}

/** Runs in the page. */
function delayAtRandom(longestMs: number): void {
  const { fetch, setTimeout, requestAnimationFrame } = window;
  // Each kind is slow on some pages only, so that either side of a race can win it.
  const lateness = (longest: number) => {
    const share = Math.random() < 0.5 ? 0.7 : 0.1;
    return () => (Math.random() < share ? Math.random() * longest : 0);
  };
  const [request, answer, listener] = [lateness(longestMs), lateness(longestMs), lateness(longestMs)];
  const timer = lateness(longestMs / 8);
  const wait = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

  window.fetch = async (input, options) => {
    const isListener = (input instanceof Request ? input.url : String(input)).includes("/Listen/");
    if (!isListener) await wait(request());
    const response = await fetch(input, options);
    if (!isListener || !response.body) return wait(answer()).then(() => response);
    const late = new TransformStream({ transform: (chunk, next) => wait(listener()).then(() => next.enqueue(chunk)) });
    return new Response(response.body.pipeThrough(late), response);
  };
  Object.assign(window, {
    setTimeout: (run: () => void, ms = 0, ...rest: unknown[]) => setTimeout(run, ms + timer(), ...rest),
    requestAnimationFrame: (draw: FrameRequestCallback) => {
      const lateMs = timer();
      return requestAnimationFrame((time) => (lateMs ? setTimeout(draw, lateMs, time) : draw(time)));
    },
  });
}
