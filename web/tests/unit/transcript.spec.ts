import { expect, test } from "@playwright/test";
import { stepsOf } from "../../src/console/review/transcript";

test("each tool result joins its own call, and one with no call is still shown", () => {
  const call = (id: string, name: string) => ({ id, type: "function", function: { name, arguments: "{}" } });
  const steps = stepsOf([
    { role: "assistant", content: null, tool_calls: [call("a", "first"), call("b", "second")] },
    { role: "tool", tool_call_id: "b", content: '{"id": 12345678901234567891}' },
    { role: "assistant", content: "Again.", tool_calls: [call("a", "third")] },
    { role: "tool", tool_call_id: "a", content: "0" },
    { role: "tool", tool_call_id: "z", content: "Lost" },
  ]);
  expect(
    steps.map(({ index, text, calls }) => [index, text, ...calls.map(({ name, result }) => `${name} ${result}`)]),
  ).toEqual([
    [0, "", "first undefined", 'second {"id": 12345678901234567891}'],
    [2, "Again.", "third 0"],
    [4, "Lost"],
  ]);
});
