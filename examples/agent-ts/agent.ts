/**
 * A help desk that reads its prompt from Stet, and sends back what customers think of its replies.
 *
 *     npx tsx agent.ts ann "Can I still return my helmet?"
 *
 * It needs STET_URL, STET_KEY and OPENAI_API_KEY. OPENAI_BASE_URL and MODEL choose another model.
 */
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline/promises";
import OpenAI from "openai";
import { Client } from "stet-client/server";

const LOCAL_PROMPT = readFileSync(new URL("prompt.md", import.meta.url), "utf8");
const [userId = "ann", question = "Hello"] = process.argv.slice(2);

const stet = new Client(process.env.STET_URL, process.env.STET_KEY);
const prompt = await stet.prompt({ label: "production", userId, fallback: LOCAL_PROMPT });
const variables = { name: userId };
const messages: OpenAI.ChatCompletionMessageParam[] = [
  { role: "system", content: prompt.fill(variables) },
  { role: "user", content: question },
];

const completion = await new OpenAI().chat.completions.create({ model: process.env.MODEL ?? "gpt-6-luna", messages });
const reply = completion.choices[0]?.message.content ?? "";
messages.push({ role: "assistant", content: reply });
console.log(`[version ${prompt.version}] ${reply}`);

const terminal = createInterface({ input: process.stdin, output: process.stdout });
const text = (await terminal.question("What was wrong with that? (Nothing: press Enter.) ")).trim();
terminal.close();

await stet
  .comment({ text, rating: text ? "down" : "up", messages, variables, version: prompt.version, userId })
  .catch((error) => console.error(`The feedback was not sent. ${error.message}`));
