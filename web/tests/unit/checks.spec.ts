import { expect, test } from "@playwright/test";
import type { Label } from "../../src/client";
import { baselineFor } from "../../src/console/checks/runs";

test("a version is checked against production, else against its neighbour, and against itself only if it is alone", () => {
  const production = [{ label: "production", version: 2 }] as Label[];
  expect(baselineFor(9, [9, 8, 2], production, ["production"])).toBe("production");
  expect(baselineFor(2, [9, 2, 1], production, ["production"])).toBe(1);
  expect(baselineFor(9, [9, 5, 2], [], ["production"])).toBe(5);
  expect(baselineFor(1, [3, 2, 1], [], ["production"])).toBe(2);
  expect(baselineFor(1, [1], [], ["production"])).toBe(1);
});
