import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { json } from "node:stream/consumers";

export interface ModelRequest {
  messages: { role: string; content: string }[];
  stream?: boolean;
  response_format?: { json_schema: { name: string } };
}

export class ToolCall {
  constructor(
    readonly name: string,
    readonly input: object,
  ) {}
}

/** Text, a ToolCall, or another object to send as JSON. An Error is a failure of the provider. */
type Reply = string | object | Error;
type Script = (request: ModelRequest) => Reply | Promise<Reply>;

/** Stet takes so few prompt tokens as not counted. With more, it would think that a long prompt had been cut. */
const USAGE = { prompt_tokens: 20, completion_tokens: 100, total_tokens: 120 };

/** An OpenAI-compatible server on loopback, which answers as the running test tells it to. */
export class ScriptedModel {
  requests: ModelRequest[] = [];
  /** By the name of the reply's schema. A request for plain text is `chat`. */
  scripts: Record<string, Script> = {};
  /** A stream waits for this after its first word. */
  midStream: Promise<unknown> = Promise.resolve();
  private readonly server = createServer((request, response) => this.answer(request, response));

  async listen(port: number): Promise<void> {
    await once(this.server.listen(port, "127.0.0.1"), "listening");
  }

  close(): void {
    this.server.close();
    this.server.closeAllConnections();
  }

  reset(): void {
    this.requests = [];
    this.scripts = { chat: () => "Hello from the scripted model.", WritingSuggestions: () => ({ suggestions: [] }) };
    this.midStream = Promise.resolve();
  }

  private async answer(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const request = (await json(incoming)) as ModelRequest;
    this.requests.push(request);
    const name = request.response_format?.json_schema.name ?? "chat";
    const reply = (await this.scripts[name]?.(request)) ?? new Error(`No script for ${name}`);
    if (reply instanceof Error) return sendJson(response, 500, { error: { message: reply.message } });

    const content = typeof reply === "string" ? reply : JSON.stringify(reply);
    if (request.stream) return this.stream(response, content);
    const message = { role: "assistant", ...(reply instanceof ToolCall ? calling(reply) : { content }) };
    const choice = { index: 0, message, finish_reason: "stop" };
    sendJson(response, 200, { choices: [choice], usage: USAGE });
  }

  private async stream(response: ServerResponse, content: string): Promise<void> {
    const send = (chunk: object) => response.write(`data: ${JSON.stringify(chunk)}\n\n`);
    response.writeHead(200, { "Content-Type": "text/event-stream" });
    for (const word of content.split(/(?<= )/)) {
      send({ choices: [{ index: 0, delta: { content: word } }] });
      await this.midStream;
    }
    send({ choices: [{ index: 0, delta: {}, finish_reason: "stop" }], usage: USAGE });
    response.end("data: [DONE]\n\n");
  }
}

export function promptOf(request: ModelRequest | undefined): string {
  return request?.messages.map(({ content }) => content).join("\n") ?? "";
}

/** A script that offers each of these edits wherever its words are in the text. */
export function suggesting(
  ...edits: [type: string, originalText: string, suggestedText: string, ...alternatives: string[]][]
): Script {
  return ({ messages }) => {
    const { text } = JSON.parse(messages.at(-1)?.content ?? "") as { text: string };
    const found = edits.filter(([, originalText]) => text.includes(originalText));
    return {
      suggestions: found.map(([type, originalText, suggestedText, ...alternatives]) => ({
        type,
        originalText,
        suggestedText,
        alternatives,
        confidence: 0.9,
      })),
    };
  };
}

/** Holds something back until the test opens it, so that no test depends on timing. */
export function gate(): { opened: Promise<void>; open: () => void } {
  let open = () => {};
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  return { opened, open };
}

function calling({ name, input }: ToolCall): object {
  return { tool_calls: [{ id: "call_1", type: "function", function: { name, arguments: JSON.stringify(input) } }] };
}

function sendJson(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { "Content-Type": "application/json" }).end(JSON.stringify(body));
}
