import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { test as base, expect } from "@playwright/test";
import { Client, Prompt } from "../../src/server";

const SECRET = `stet_shop_${"0".repeat(48)}`;
const quietly = { cacheSeconds: 0, onError: () => {} };
const fixture = (name: string) =>
  JSON.parse(readFileSync(new URL(`../../../tests/fixtures/${name}`, import.meta.url), "utf8"));
const versionOf = (version: number) => ({ version, text: `Text ${version}`, texts: { "b.md": "Hi {{name}}" } });

/** Answers with each of `answers` in turn, and then keeps to the last. The guide's test uses the real backend. */
class Backend {
  answers: [status: number, body: unknown][] = [[200, versionOf(1)]];
  requests: { url?: string; etag?: string; body: string }[] = [];
  url = "";
  readonly server = createServer(async (request, response) => {
    this.requests.push({ url: request.url, etag: request.headers["if-none-match"], body: await text(request) });
    const [status = 500, body] = (this.answers.length > 1 ? this.answers.shift() : this.answers[0]) ?? [];
    response.writeHead(status, { ETag: '"one"' }).end(JSON.stringify(body));
  });

  stop(): void {
    this.server.close();
    this.server.closeAllConnections();
  }
}

const test = base.extend<{ backend: Backend }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  backend: async ({}, use) => {
    const backend = new Backend();
    await once(backend.server.listen(0, "127.0.0.1"), "listening");
    backend.url = `http://127.0.0.1:${(backend.server.address() as AddressInfo).port}`;
    await use(backend);
    backend.stop();
  },
});

test("ten thousand users get the server's arm, even during an outage", async ({ backend }) => {
  const { users, prefixes, percent, digest } = fixture("arms.json");
  backend.answers = [[200, { ...versionOf(1), rollout: { ...versionOf(2), percent } }]];
  const stet = new Client(backend.url, SECRET, quietly);
  expect((await stet.prompt()).version).toBe(1);
  backend.stop();
  const ids = Array.from({ length: users }, (_, number) =>
    prefixes[number % 5] ? prefixes[number % 5] + number : number,
  );
  const prompts = await Promise.all(ids.map((userId) => stet.prompt({ userId })));
  const versions = prompts.map(({ version }) => version).join("");
  expect(createHash("sha256").update(versions).digest("hex")).toBe(digest);
});

test("a crowd shares one fetch, and an old prompt answers at once and is refreshed behind", async ({ backend }) => {
  backend.answers = [
    [200, versionOf(1)],
    [304, undefined],
    [200, versionOf(2)],
  ];
  const stet = new Client(`${backend.url}/api/`, `${SECRET}\n`, quietly);
  await Promise.all(Array.from({ length: 50 }, () => stet.prompt()));
  expect(backend.requests).toEqual([{ url: "/api/projects/shop/profile/prompt?label=production", body: "" }]);
  for (const version of [1, 1, 2]) {
    const behind: Promise<void>[] = [];
    expect((await stet.prompt({ waitUntil: (refresh) => behind.push(refresh) })).version).toBe(version);
    await Promise.all(behind);
  }
  expect(backend.requests[1]?.etag).toBe('"one"');
});

test("a fallback serves until there is a prompt, and without one the refusal is thrown", async ({ backend }) => {
  backend.answers = [[404, { error: { message: "No such label.", details: { reason: "notFound" } } }]];
  const stet = new Client(backend.url, SECRET, quietly);
  await expect(stet.prompt()).rejects.toMatchObject({ reason: "notFound", message: "No such label." });
  expect(await stet.prompt({ fallback: "Local." })).toMatchObject({ text: "Local.", version: null, isFallback: true });
  backend.answers = [[200, versionOf(1)]];
  await expect.poll(async () => (await stet.prompt({ fallback: "Local." })).version).toBe(1);
  expect((await stet.prompt()).named("b.md").fill({ name: "Ann" })).toBe("Hi Ann");
});

test("a wrong address or secret is named", async ({ backend }) => {
  backend.answers = [[200, "<html>"]];
  await expect(new Client(backend.url, SECRET, quietly).prompt()).rejects.toThrow("not as Stet does");
  expect(() => new Client(backend.url, undefined)).toThrow("secret must be");
  expect(() => new Client(undefined, SECRET)).toThrow("url must be");
});

test("a comment is sent again as the same request, without its images", async ({ backend }) => {
  backend.answers = [
    [502, "Bad gateway"],
    [200, { commentId: "c1" }],
  ];
  const images = (url: string, image: unknown) => [{ role: "user", content: [{ image_url: { url } }, { image }] }];
  const messages = images(`data:image/png;base64,${"A".repeat(2_000_000)}`, Buffer.alloc(9));
  const comment = { rating: "down", messages, version: 2, userId: 7, promptName: "b.md" } as const;
  expect(await new Client(backend.url, SECRET).comment(comment)).toEqual({ commentId: "c1" });
  const [first, second] = backend.requests.map(({ body }) => JSON.parse(body));
  expect(second).toEqual(first);
  expect(first).toEqual({
    rating: "down",
    conversation: { messages: images("data:image/png;base64,", "[data]") },
    profileVersion: 2,
    userId: "7",
    promptName: "b.md",
    requestId: expect.any(String),
  });
});

test("variables are filled as the Python client fills them", () => {
  for (const { template, values, filled } of fixture("variables.json")) {
    expect(new Prompt(template, 1).fill(values)).toBe(filled);
  }
  const values = { cart: [{ item: "a,\n b", sizes: [1, 2] }, []], member: true, name: null };
  expect(new Prompt("{{cart}} {{member}} {{name}}", 1).fill(values)).toBe(
    '[{"item": "a,\\n b", "sizes": [1, 2]}, []] true {{name}}',
  );
});

test("null and an empty list mean nothing was given, as in the Python client", async ({ backend }) => {
  backend.answers = [
    [200, versionOf(1)],
    [200, { commentId: "c" }],
    [404, { error: { message: "No such version.", details: { reason: "notFound" } } }],
  ];
  const stet = new Client(backend.url, SECRET, quietly);
  await stet.prompt({ version: null });
  expect(backend.requests[0]?.url).toMatch(/label=production$/);
  expect(await stet.comment({ rating: "up", tools: [], variables: {} })).toEqual({ commentId: "c" });
  await expect(stet.prompt({ label: null, version: 9, fallback: null })).rejects.toThrow("No such version.");
});
