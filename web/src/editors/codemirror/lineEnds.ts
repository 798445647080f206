import { applyChanges, type Change, changesBetween } from "../text/diff";
import { asShown, retyped, shownOffset, storedOffset } from "../text/lineEnds";
import type { Range } from "../text/tokens";
import type { Surface } from "../ui/Overlay";

/** For a text that Stet holds, whose lines may end in \r\n. The editor has only \n, and the stored ends are kept. */
export function keepingLineEnds(surface: Surface): Surface {
  let [stored, shown] = ["", ""];

  function text(): string {
    const typed = surface.text();
    if (typed !== shown) [stored, shown] = [retyped(stored, typed), typed];
    return stored;
  }

  function inEditor<Marked extends Range>(marks: Marked[]): Marked[] {
    const whole = text();
    return marks.map((mark) => ({ ...mark, start: shownOffset(whole, mark.start), end: shownOffset(whole, mark.end) }));
  }

  function make(changes: Change[], way: "change" | "mergeIn"): void {
    const [wanted, before] = [applyChanges(text(), changes), shown];
    const inShown = changesBetween(before, asShown(wanted));
    if (way === "mergeIn") [stored, shown] = [wanted, asShown(wanted)];
    if (inShown.length > 0) surface[way]?.(inShown);
  }

  return {
    ...surface,
    text,
    change: (changes) => make(changes, "change"),
    mergeIn: (changes) => make(changes, "mergeIn"),
    cursor() {
      const offset = surface.cursor();
      return offset === undefined ? undefined : storedOffset(text(), offset);
    },
    moveCursor: (offset) => surface.moveCursor(shownOffset(text(), offset)),
    rectAt: (offset) => surface.rectAt(shownOffset(text(), offset)),
    draw: (highlights) => surface.draw(inEditor(highlights)),
  };
}
