export { Assistant, type AssistantOptions, type AssistantState, type Editor } from "./Assistant";
export { isRewrite } from "./sync/Checker";
export type { Conflict } from "./sync/conflicts";
export type { Unsaved } from "./sync/Saver";
export type { Settings } from "./sync/writes";
export type { Change } from "./text/diff";
export type { Range } from "./text/tokens";
export { fitsDictionary } from "./ui/cards";
export type { Labels } from "./ui/labels";
