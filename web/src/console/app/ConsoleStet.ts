import {
  type CallOptions,
  type ChatMessage,
  hasReason,
  isTemporary,
  type Operation,
  type RequestOf,
  type ResponseOf,
  Stet,
  StetError,
  type StreamOptions,
} from "../../client";
import { Store } from "../hooks/store";
import { draftStore } from "../hooks/useDraft";

/** A call that waits for no model has failed if it takes this long. */
const PATIENCE_MS = 60_000;
const REPEAT_AFTER_MS = 500;
const USES_THE_MODEL: Operation[] = ["createProject", "generateRecommendations", "startRun", "analyze", "sendMessage"];
const SPENDS_ALLOWANCE: Operation[] = [...USES_THE_MODEL, "applyAll"];
/** Repeating one of these under a new id would make a second thing, whatever has happened since. */
const MAKES_SOMETHING = /^(create|generate|start|addComment)/;

export function isChange(operation: string): boolean {
  return !/^(get|list|preview|export)/.test(operation);
}

/**
 * The client as one signed-in person uses it. Every change that has no `requestId` gets one. If its answer is lost,
 * it is asked for once more. Making the same change again, even after a reload, repeats that id, so nothing is done twice.
 */
export class ConsoleStet extends Stet {
  /** How many requests of this tab may have used an hourly allowance. */
  readonly spent = new Store(0);
  /** The ids of the changes whose outcome is unknown, by their operation and request. */
  private readonly unanswered: Store<Record<string, string>>;

  constructor(uid: string, ...sdk: ConstructorParameters<typeof Stet>) {
    super(...sdk);
    this.unanswered = draftStore(uid, "unanswered changes", {});
  }

  override call<Name extends Operation>(
    operation: Name,
    request: RequestOf<Name>,
    options?: CallOptions,
  ): Promise<ResponseOf<Name>> {
    if ("dryRun" in request && request.dryRun) return super.call(operation, request, { timeoutMs: PATIENCE_MS });
    const patience = USES_THE_MODEL.includes(operation) ? options : { timeoutMs: PATIENCE_MS, ...options };
    const send = (request: RequestOf<Name>) => super.call(operation, request, patience);
    const answer =
      isChange(operation) && !("requestId" in request)
        ? this.once(`${operation} ${JSON.stringify(request)}`, (requestId) => send({ ...request, requestId }))
        : send(request);
    return SPENDS_ALLOWANCE.includes(operation) ? this.counted(answer) : answer;
  }

  override sendMessage(request: RequestOf<"sendMessage">, options: StreamOptions): Promise<ChatMessage> {
    return this.counted(super.sendMessage(request, options));
  }

  private async once<Answer>(change: string, send: (requestId: string) => Promise<Answer>): Promise<Answer> {
    const requestId = this.unanswered.state[change] ?? crypto.randomUUID();
    // Setting A, then B, then A again is a new change, which the server would skip if it had the first one's id.
    this.forget((other) => !MAKES_SOMETHING.test(other));
    this.unanswered.set({ ...this.unanswered.state, [change]: requestId });
    try {
      const answer = await repeatedIfLost(() => send(requestId));
      this.forget((other) => other === change);
      return answer;
    } catch (error) {
      if (!isTemporary(error)) this.forget((other) => other === change);
      throw error;
    }
  }

  private forget(matches: (change: string) => boolean): void {
    this.unanswered.set(Object.fromEntries(Object.entries(this.unanswered.state).filter(([key]) => !matches(key))));
  }

  private counted<Answer>(answer: Promise<Answer>): Promise<Answer> {
    return answer.finally(() => this.spent.set(this.spent.state + 1));
  }
}

/** A listener may already be showing the change, so the screen must not say that it failed. */
async function repeatedIfLost<Answer>(send: () => Promise<Answer>): Promise<Answer> {
  const started = Date.now();
  for (const isLast of [false, true]) {
    try {
      return await send();
    } catch (error) {
      if (!hasReason(error, "network")) throw error;
      if (isLast || Date.now() - started >= PATIENCE_MS) break;
    }
    await new Promise((resolve) => setTimeout(resolve, REPEAT_AFTER_MS));
  }
  const message = "Stet did not answer, but may have made this change. If it does not show, it is safe to try again.";
  throw new StetError(message, { reason: "network" });
}
