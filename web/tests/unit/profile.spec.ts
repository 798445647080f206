import { expect, test } from "@playwright/test";
import { outlineOf } from "../../src/console/profile/outline";
import { sentenceAt } from "../../src/console/profile/sentences";
import { asShown, retyped } from "../../src/editors/text/lineEnds";

test("typing changes no line end that it does not touch", () => {
  const stored = "a\r\nb\nc\rd\r\n";
  const typing = (old: string, fresh: string) => retyped(stored, asShown(stored).replace(old, fresh));
  expect(typing("b", "B")).toBe("a\r\nB\nc\rd\r\n");
  expect(typing("a", "a\nx")).toBe("a\r\nx\r\nb\nc\rd\r\n");
  expect(typing("a\nb", "ab")).toBe("ab\nc\rd\r\n");
  expect(typing("d\n", "d\ne\n")).toBe(`${stored}e\r\n`);
});

test("an outline has headings and elements, and nothing from code or from a lone tag", () => {
  const lines = [
    "\ufeff# A",
    "<b id='1'>",
    "## C ##",
    "</b>",
    "```",
    "# code",
    "```",
    "<name> hi",
    "",
    "D",
    "---",
    "# E",
  ];
  const text = lines.join("\n");
  expect(outlineOf(text).map(({ title, depth, position }) => `${depth} ${title} ${text[position]}`)).toEqual([
    "0 A #",
    "1 <b> <",
    "2 C #",
    "1 D D",
    "0 E #",
  ]);
});

test("a caret is in the sentence around it, or the one that ends its line", () => {
  const sentence = (marked: string) => {
    const text = marked.replace("|", "");
    const { start, end } = sentenceAt(text, marked.indexOf("|"));
    return text.slice(start, end);
  };
  expect(["A b. C| d.", "A b.|\nC.", "|  A b. C.", "A.\n|\nB.", "短い。|長い。", "|"].map(sentence)).toEqual([
    "C d.",
    "A b.",
    "A b.",
    "",
    "長い。",
    "",
  ]);
});
