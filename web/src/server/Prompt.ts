import { fill } from "../client/variables";

export class Prompt {
  constructor(
    readonly text: string,
    /** Null for a fallback, so that a comment on it is counted for no version. */
    readonly version: number | null,
    /** All of the version's texts, by name. `text` is the first, and a fallback has no others. */
    readonly texts: Readonly<Record<string, string>> = {},
  ) {}

  get isFallback(): boolean {
    return this.version === null;
  }

  /** The same version with another of its texts as `text`, ready to fill. */
  named(name: string): Prompt {
    const text = Object.hasOwn(this.texts, name) ? this.texts[name] : undefined;
    if (text === undefined) throw new RangeError(`This prompt has no text named ${JSON.stringify(name)}.`);
    return new Prompt(text, this.version, this.texts);
  }

  /** The text with each variable replaced, in one pass. A variable with no value is left as it is. */
  fill(values: Record<string, unknown> = {}): string {
    return fill(this.text, Object.fromEntries(Object.entries(values).map(([name, value]) => [name, asText(value)])));
  }
}

/** A list or an object is written as JSON, spaced as it will be when a run replays the conversation. */
function asText(value: unknown): string | undefined {
  if (value === null || value === undefined) return undefined;
  if (typeof value !== "object") return String(value);
  if (value instanceof Date) return value.toISOString();
  return JSON.stringify(value, null, 1).replace(/,\n */g, ", ").replace(/\n */g, "");
}
