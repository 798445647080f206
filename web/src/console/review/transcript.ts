/** A logged conversation as steps to show. */

/** The one form that the server converts every vendor's messages to. */
interface Message {
  role: string;
  content: string | null;
  tool_calls?: { id: string; function: { name: string; arguments: string } }[];
  tool_call_id?: string;
}

export interface Call {
  name: string;
  input: string;
  result?: string;
}

export interface Step {
  /** In the conversation's own list of messages. */
  index: number;
  role: string;
  text: string;
  calls: Call[];
}

/** A tool's result joins the latest call with its id, since some agents use an id again. One with no call stays a step. */
export function stepsOf(messages: object[]): Step[] {
  const steps: Step[] = [];
  const waiting = new Map<string | undefined, Call[]>();
  for (const [index, { role, content, tool_calls = [], tool_call_id }] of (messages as Message[]).entries()) {
    const answered = waiting.get(tool_call_id)?.shift();
    if (answered) {
      answered.result = indented(content ?? "");
      continue;
    }
    for (const { id } of tool_calls) waiting.set(id, []);
    const calls = tool_calls.map(({ id, function: called }) => {
      const call = { name: called.name, input: indented(called.arguments) };
      waiting.get(id)?.push(call);
      return call;
    });
    steps.push({ index, role, text: content ?? "", calls });
  }
  return steps;
}

/** JSON is laid out only if that changes nothing else: parsing would round a long id. */
function indented(text: string): string {
  try {
    return /\d{16}/.test(text) ? text : JSON.stringify(JSON.parse(text), null, 2);
  } catch {
    return text;
  }
}
