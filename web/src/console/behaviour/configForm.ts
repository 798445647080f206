import type { LiveProject, RequestOf } from "../../client";
import type { Bind as BindTo } from "../hooks/useChanges";
import { asRules, textsOf } from "./mergeRules";

/** The config as its fields hold it. */
export function toForm(config: LiveProject["config"]) {
  return {
    systemPrompt: config.systemPrompt ?? "",
    behaviorRules: asRules(config.behaviorRules),
    age: String(config.age ?? ""),
    gender: config.gender ?? "",
    personality: config.personality ?? "",
    sentiment: config.sentiment ?? "",
    interests: config.interests.join(", "),
    responseLength: config.responseLength ?? ("" as const),
    agentType: config.agentType,
    language: config.language ?? "",
    translationLanguage: config.translationLanguage ?? "",
    model: config.model ?? "",
    temperature: String(config.temperature ?? ""),
    maxTokens: String(config.maxTokens ?? ""),
    messageLayout: config.messageLayout ?? ("" as const),
    overridable: config.overridable,
  };
}

export type ConfigForm = ReturnType<typeof toForm>;

export type Bind = BindTo<ConfigForm>;

/** Names only the edited fields, so that another editor's changes to the rest stand. The server drops blanks. */
export function toChanges(edits: Partial<ConfigForm>): Omit<RequestOf<"updateConfig">, "projectId"> {
  const { behaviorRules, age, temperature, maxTokens, interests, responseLength, messageLayout, ...asTyped } = edits;
  return {
    ...asTyped,
    behaviorRules: behaviorRules && textsOf(behaviorRules),
    age: toNumber(age),
    temperature: toNumber(temperature),
    maxTokens: toNumber(maxTokens),
    interests: interests?.split(",").map((interest) => interest.trim()),
    responseLength: responseLength === "" ? null : responseLength,
    messageLayout: messageLayout === "" ? null : messageLayout,
  };
}

function toNumber(text: string | undefined): number | null | undefined {
  if (text === undefined) return undefined;
  return text === "" ? null : Number(text);
}
