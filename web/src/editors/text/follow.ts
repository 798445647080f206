/** Keeps marks on their words while the text changes. */
import { type Change, changesBetween } from "./diff";
import { endsSentence, joined, type Range, textOf, wouldJoin } from "./tokens";

/** The way from one text to a later one. */
export class Mapping {
  private readonly changes: Change[];

  constructor(
    private readonly before: string,
    private readonly after: string,
  ) {
    this.changes = changesBetween(before, after);
  }

  /** Typing inside a range grows it, and typing at its edge does not. One whose text is all gone is dropped. */
  ranges<Marked extends Range>(marks: Marked[]): Marked[] {
    return marks.map((mark) => this.range(mark)).filter(({ start, end }) => start < end);
  }

  /** Takes in whatever replaces a part of a passage, or finishes its last sentence. One that is deleted stays, empty. */
  passages<Marked extends Range>(marks: Marked[]): Marked[] {
    return marks.map((mark) => {
      const isUnfinished = mark.start < mark.end && !endsSentence(textOf(this.before, mark));
      let [range, shift, growth]: [Range, number, number] = [mark, 0, 0];
      for (const change of this.changes) {
        const grows = change.text.length - (change.end - change.start);
        const finishes = isUnfinished && change.start === range.end && !/^[\r\n]/.test(change.text);
        if (change.end <= range.start) shift += grows;
        else if (change.start < range.end || finishes) [range, growth] = [joined(range, change), growth + grows];
      }
      return { ...mark, start: range.start + shift, end: range.end + shift + growth };
    });
  }

  /** Drops each mark whose words are no longer the same. Typing "d" after "recieve" makes it another word. */
  intact<Marked extends Range>(marks: Marked[]): Marked[] {
    return marks.flatMap((old) => {
      const moved = this.range(old);
      const isSame = this.after.slice(moved.start, moved.end) === this.before.slice(old.start, old.end);
      return isSame && wordEdges(this.after, moved) === wordEdges(this.before, old) ? [moved] : [];
    });
  }

  private range<Marked extends Range>(mark: Marked): Marked {
    return { ...mark, start: this.offset(mark.start, "start"), end: this.offset(mark.end, "end") };
  }

  private offset(at: number, edge: keyof Range): number {
    let shift = 0;
    for (const { start, end, text } of this.changes) {
      if (at < start || (at === start && (edge === "end" || start < end))) break;
      if (at < end) return start + shift + (edge === "start" ? text.length : 0);
      shift += text.length - (end - start);
    }
    return at + shift;
  }
}

/** Which ends of a range are in the middle of a word. */
function wordEdges(text: string, { start, end }: Range): string {
  return [start, end].map((at) => wouldJoin(text.charAt(at - 1), text.charAt(at))).join();
}
