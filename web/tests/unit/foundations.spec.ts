import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { type ErrorDetails, StetError } from "../../src/client";
import { isChange } from "../../src/console/app/ConsoleStet";
import { explain } from "../../src/console/ui/explain";

test("the console gives a requestId to exactly the operations that take one", () => {
  const { paths, components } = JSON.parse(readFileSync("../docs/openapi.json", "utf8"));
  const operations = Object.values<object>(paths).flatMap(Object.values);
  const callable = operations.filter((operation) => operation["x-callable-data"]);
  expect(callable.length).toBeGreaterThan(40);
  for (const { operationId, "x-callable-data": data } of callable) {
    const { properties = {} } = components.schemas[data.$ref.split("/").at(-1)];
    expect(isChange(operationId), operationId).toBe("requestId" in properties);
  }
});

const ERRORS: [message: string, details: ErrorDetails, shown: string][] = [
  [
    "behaviorRules.1 is past its limit of 2,000 UTF-8 bytes. Send less.",
    { reason: "tooLarge", field: "behaviorRules.1", limit: 2000 },
    "This is too long. The limit is 2,000 characters, or fewer with accents or in other scripts.",
  ],
  [
    "interests is past its limit of 30 items. Send less.",
    { reason: "tooLarge", field: "interests", limit: 30 },
    "There are too many. The limit is 30.",
  ],
  ["age: must be 10,000 or less", { reason: "invalidInput", field: "age" }, "Use 10,000 or less."],
  ["name: must not be blank", { reason: "invalidInput", field: "name" }, "Fill this in."],
  [
    "Your 10 recommendation requests an hour do not cover this request. Try again in 2 min.",
    { reason: "rateLimited", retryAfterSeconds: 61 },
    "You have used this hour's allowance. Try again in 2 minutes.",
  ],
  ["A reason from a later server.", { reason: "unheardOf" }, "A reason from a later server."],
];

for (const [message, details, shown] of ERRORS) {
  test(`an error reads: ${shown}`, () => expect(explain(new StetError(message, details))).toBe(shown));
}
