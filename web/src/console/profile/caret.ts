/** The place in the profile that the reader is at, in the text as its box shows it. */
export interface Caret {
  section: string;
  position: number;
  /** It was chosen in the outline, so the box has yet to go there. */
  isJump?: boolean;
}
