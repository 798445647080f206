interface RunningStack {
  consoleUrl: string;
  /** The port in its OPENAI_BASE_URL. */
  modelPort: number;
}

/** One for each worker. `./run test web` starts them. */
export const STACKS: RunningStack[] = JSON.parse(process.env.STET_TEST_STACKS ?? "[]");

export function ownStack(): RunningStack {
  const stack = STACKS[Number(process.env.TEST_PARALLEL_INDEX ?? 0)];
  if (!stack) throw new Error("This worker has no stack. Run these tests with `./run test web`.");
  return stack;
}
