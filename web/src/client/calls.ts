import { type Functions, httpsCallable } from "firebase/functions";
import { noAnswer } from "./errors";
import { toStetError } from "./firebaseErrors";
import type { Operations } from "./schema";

export type Operation = keyof Operations;
export type RequestOf<Name extends Operation> = Operations[Name]["request"];
export type ResponseOf<Name extends Operation> = Operations[Name]["response"];

export interface CallOptions {
  /** Gives up after this long, with the reason `network`. The change may still land. */
  timeoutMs?: number;
}

export interface StreamOptions {
  /** Called with each piece of the reply as it arrives. */
  onDelta: (delta: string) => void;
  signal?: AbortSignal;
}

/** Longer than any function may run, so that it is the server that names a timeout. The SDK's own is 70 s. */
const TIMEOUT_MS = 3_660_000;

export async function call<Name extends Operation>(
  functions: Functions,
  operation: Name,
  request: RequestOf<Name>,
  { timeoutMs = TIMEOUT_MS }: CallOptions = {},
): Promise<ResponseOf<Name>> {
  const callable = httpsCallable<unknown, ResponseOf<Name>>(functions, "stet_call", { timeout: timeoutMs });
  try {
    return (await callable(envelope(operation, request))).data;
  } catch (error) {
    throw toStetError(error);
  }
}

export async function streamMessage(
  functions: Functions,
  request: RequestOf<"sendMessage">,
  { onDelta, signal }: StreamOptions,
): Promise<ResponseOf<"sendMessage">> {
  const callable = httpsCallable<unknown, ResponseOf<"sendMessage">, { delta: string }>(functions, "stet_stream");
  try {
    const { stream, data } = await callable.stream(envelope("sendMessage", request), { signal });
    data.catch(() => {}); // The loop below throws the same error.
    for await (const { delta } of stream) onDelta(delta);
    // `data` never settles if the connection ended without a result. If there was one, it wins this race.
    return await Promise.race([data, Promise.reject(noAnswer())]);
  } catch (error) {
    throw toStetError(error);
  }
}

/** Leaves out what is undefined, which the SDK would send as null. In a PATCH, null deletes. */
function envelope(operation: Operation, request: object): unknown {
  return JSON.parse(JSON.stringify({ operation, ...request }));
}
