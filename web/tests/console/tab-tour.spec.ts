import { expect, test } from "@playwright/test";
import { expectTabOrder } from "../support/keyboard";

const PAGE = '<a href="#main">Skip</a> <button>Start</button> <main id="main"></main>';

test("a tour goes all the way round a screen that fills in after it has begun", async ({ page }) => {
  await page.setContent(PAGE);
  await page.getByRole("button").focus();
  await page.getByRole("main").evaluate((main) => {
    addEventListener("keydown", () => main.insertAdjacentHTML("beforeend", "<button>Late</button>".repeat(20)), {
      once: true,
    });
  });
  await expectTabOrder(page);
});

test("a tour names a control that Tab cannot reach", async ({ page }) => {
  await page.setContent(`${PAGE}<button tabindex="-1">Out of reach</button>`);
  await expect(expectTabOrder(page)).rejects.toThrow("Missed: Out of reach");
});
