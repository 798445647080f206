/** `stet-client/server`: read an agent's prompt, and send back comments. It needs only `fetch` and Web Crypto. */
export { type ErrorDetails, hasReason, type Reason, StetError } from "../client/errors";
export { Client, type ClientOptions, type PromptOptions } from "./Client";
export type { NewComment } from "./comments";
export { Prompt } from "./Prompt";
