import { expect, type Page } from "@playwright/test";

/**
 * Presses Tab all the way round the page, or the open dialog. Every control must be reached, and while it has the focus
 * it must show that, and be in view with nothing over it.
 */
export async function expectTabOrder(page: Page): Promise<void> {
  const tour = await page.evaluateHandle(startTour);
  for (let left = 1; left > 0; left = await tour.evaluate(({ pressesLeft }) => pressesLeft())) {
    while (left-- > 0) await page.keyboard.press("Tab");
  }
  expect(await tour.evaluate(({ end }) => end())).toEqual([]);
}

/** Runs in the page. A screen may still be filling in as the tour starts, so its controls are never counted in advance. */
function startTour() {
  const CONTROLS = "a[href], button, input, select, textarea, summary, [contenteditable=true]";
  const MOST_PRESSES = 400;
  const reached = new Set<Element>();
  /** How often the focus has left the page. Between the first time and the second, it has been all the way round. */
  let exits = 0;
  let presses = 0;
  /** The controls that had not been reached when the tour last looked. */
  let left: Element[] = [];
  const faults = new Set<string>();
  const nameOf = (control: Element) => control.textContent?.slice(0, 60) || control.outerHTML.slice(0, 120);

  /** The ring may be on what holds the control, as it is on the chat's composer. */
  function isRinged(element: Element | null): boolean {
    return element !== null && (getComputedStyle(element).outlineStyle !== "none" || isRinged(element.parentElement));
  }

  function isInView(control: Element): boolean {
    const { left, right, top, bottom } = control.getClientRects()[0] ?? new DOMRect();
    const middle = (Math.max(top, 0) + Math.min(bottom, innerHeight)) / 2;
    return control.contains(document.elementFromPoint((left + right) / 2, middle));
  }

  function missed(): Element[] {
    const within = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
    return [...within.querySelectorAll(CONTROLS)].filter(
      (each) => !reached.has(each) && each.checkVisibility() && !each.matches(":disabled, [type=radio]:not(:checked)"),
    );
  }

  function look() {
    const control = document.activeElement;
    if (!control?.matches(CONTROLS) || reached.has(control)) return;
    reached.add(control);
    const hasCaret = control.matches("[contenteditable]");
    if (!hasCaret && !isRinged(control)) faults.add(`No ring: ${nameOf(control)}`);
    if (!isInView(control)) faults.add(`Hidden: ${nameOf(control)}`);
  }

  const listening = new AbortController();
  const { signal } = listening;
  // A browser may hand the focus back to the page's first control between two presses.
  addEventListener("keydown", () => presses > 0 && look(), { signal });
  addEventListener(
    "keyup",
    () => {
      presses++;
      if (document.activeElement === document.body) exits++;
      look();
    },
    { signal },
  );
  return {
    pressesLeft() {
      const earlier = left;
      left = missed();
      if (left.some((control) => !earlier.includes(control))) exits = 0; // It may have come behind the focus.
      return exits < 2 && presses < MOST_PRESSES ? left.length : 0;
    },
    end() {
      listening.abort();
      return [...faults, ...left.map((each) => `Missed: ${nameOf(each)}`)];
    },
  };
}
