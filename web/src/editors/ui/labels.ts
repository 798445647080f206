/** Every word that the card shows, apart from the suggestion's own. */
export const LABELS = {
  suggestion: "Suggestion",
  spelling: "Spelling",
  grammar: "Grammar",
  clarity: "Clarity",
  engagement: "Engagement",
  accept: "Accept",
  use: "Use",
  dismiss: "Dismiss",
  addToDictionary: "Add to dictionary",
  conflict: "Changed in two places",
  mine: "In the text",
  theirs: "Set aside",
  deleted: "Nothing",
  keepMine: "Keep this",
  keepTheirs: "Use the other",
  keepBoth: "Keep both",
  severalPlaces: "Text was moved, so one choice settles all of these places.",
  undoRefused: "Nothing was undone, because that text has also been changed elsewhere.",
};

export type Labels = typeof LABELS;
