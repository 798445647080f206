import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { fill } from "../../src/client/variables";

type Row = { template: string; values: Record<string, string | number>; filled: string };

const table: Row[] = JSON.parse(
  readFileSync(new URL("../../../tests/fixtures/variables.json", import.meta.url), "utf8"),
);

test("variables are filled as the backend fills them", () => {
  expect(table.map(({ template, values }) => fill(template, values))).toEqual(table.map(({ filled }) => filled));
});
