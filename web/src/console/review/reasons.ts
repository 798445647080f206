import type { Outcome, Recommendation, Rejected } from "../../client";

export const HELD_REASONS: Record<NonNullable<Recommendation["heldReason"]>, string> = {
  tooDestructive: "It takes out a great deal at once.",
  placeholderChanged: "It adds or removes a template variable, which your app may rely on.",
  structureChanged: "It would break a list, a heading, a tag, a code block, a template or the file's syntax.",
  reversal: "It reverses an edit that was applied earlier.",
  notBetter: "The agent was not shown to do better with these edits.",
  previouslyDismissed: "An editor has dismissed or undone an edit of this text before.",
  conflicts: "It contradicts or repeats another passage.",
  iterationLimit: "Earlier edits have already changed this text as often as they may.",
  cooldown: "Another edit changed this text only a moment ago.",
};

export const REJECTED_REASONS: Record<Rejected["reason"], string> = {
  invalidEdit: "The edit is incomplete, names no known section, has hidden characters, or moves part of a sentence.",
  quoteNotFound: "The phrase is not in the text.",
  quoteAmbiguous: "The phrase is in the text more than once. Quote more of it.",
  noChange: "It would change nothing.",
  duplicate: "The profile says this already.",
  secondForSection: "That section has an edit in this set already, and may have only one.",
  overlap: "An earlier edit in this set changes the same words.",
  tooDestructive: "It takes out too much at once.",
  tooLarge: "The profile would pass its size limit.",
  copiesMessage: "It copies a user's message. Examples are written afresh.",
};

export const OUTCOMES: Record<Outcome["outcome"], string> = {
  edited: "Has an edit",
  needsDecision: "Needs your decision",
  editRejected: "Its edit was rejected",
  unanswered: "Not answered",
  alreadyCovered: "Already covered",
  noEditNeeded: "No edit needed",
  notPromptProblem: "Not the prompt's fault",
};
