import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { applyChanges, changesBetween, sentenceChanges, wordChanges } from "../../src/editors/text/diff";
import { Mapping } from "../../src/editors/text/follow";
import { merge } from "../../src/editors/text/merge";
import { Chance, wordsIn } from "../editors/chance";

/** The server passes this table too. `merged` is null for a conflict. */
const CASES: { rule: string; base: string; yours: string; theirs: string; merged: string | null }[] = JSON.parse(
  readFileSync(new URL("../../../tests/fixtures/merge-cases.json", import.meta.url), "utf8"),
);
const SEEDS = Number(process.env.TEST_SEEDS ?? 500);

for (const { rule, base, yours, theirs, merged } of CASES) {
  test(rule, () => {
    for (const { text, conflicts } of [merge(base, yours, theirs), merge(base, theirs, yours)]) {
      expect(conflicts.length > 0 ? null : text).toBe(merged);
    }
  });
}

test("the text has my side of a conflict, which holds theirs", () => {
  expect(merge("A b.\nPay 100 now. E f.", "A b.\nPay 7 now. E f.", "A big b.\nPay 250 now. E f.")).toEqual({
    text: "A big b.\nPay 7 now. E f.",
    conflicts: [[{ start: 9, end: 19, text: "Pay 250 now." }]],
  });
});

test("both ends of a move are one conflict, and either choice has the sentence once", () => {
  const [base, moved] = ["Pay in 14 days.\nAsk.\nWait.\n", "Ask.\nWait.\nPay in 14 days.\n"];
  const { text, conflicts } = merge(base, base.replace("14", "30"), moved);
  expect([text, ...conflicts.map((changes) => applyChanges(text, changes))]).toEqual([base.replace("14", "30"), moved]);
});

test("whatever two sides type and move, and whichever is chosen, no word is repeated and none is lost unseen", () => {
  let clean = 0;
  for (let seed = 1; seed <= SEEDS; seed++) {
    const chance = new Chance(seed);
    const base = chance.text();
    const [mine, theirs] = [edited(base, chance), edited(base, chance)];
    const { text, conflicts } = merge(base, mine, theirs);
    const chosen = conflicts.filter(() => chance.below(2)).flat();
    const resolved = applyChanges(
      text,
      chosen.sort((a, b) => a.start - b.start || a.end - b.end),
    );
    const setAside = conflicts.flat().map((change) => change.text);

    const distinct = (...texts: string[]) => [...new Set(wordsIn(texts.join()))].join();
    expect(distinct(text, ...setAside), `seed ${seed}`).toBe(distinct(mine, theirs));
    for (const each of [text, resolved]) {
      expect(wordsIn(each).join(), `seed ${seed}`).toBe(distinct(each, base));
      expect(each, `seed ${seed}: sentences ran together`).not.toMatch(/[.\d]w/);
    }
    clean += Number(conflicts.length === 0);
  }
  expect(clean).toBeGreaterThan(SEEDS / 10);
});

function edited(base: string, chance: Chance): string {
  let text = base;
  for (let left = 1 + chance.below(6); left > 0; left--) {
    text = applyChanges(text, chance.below(3) ? chance.typing(text) : chance.move(text));
  }
  return text;
}

test("changes rebuild their target, however the texts differ", () => {
  const texts = [
    "",
    " ",
    "a",
    "a a",
    " a.  b\r\n",
    "b\n\na. a ",
    "🚀 a🎉",
    "word ".repeat(1500),
    "A line.\n".repeat(900),
  ];
  for (const before of texts) {
    for (const after of texts) {
      for (const diff of [sentenceChanges, wordChanges, changesBetween]) {
        expect(applyChanges(before, diff(before, after))).toBe(after);
      }
    }
  }
});

test("a change is as narrow as its words, even among repeated lines, and never splits an emoji", () => {
  expect(changesBetween("a 😀", "a 😁😀")).toEqual([{ start: 2, end: 2, text: "😁" }]);
  expect(changesBetween("a 😀", "a 😁")).toEqual([{ start: 2, end: 4, text: "😁" }]);
  const lines = "A line.\n".repeat(2000);
  expect(changesBetween(`Teh old cat.\n${lines}`, `The old cats.\n${lines}End`)).toEqual([
    { start: 0, end: 3, text: "The" },
    { start: 11, end: 11, text: "s" },
    { start: 16_013, end: 16_013, text: "End" },
  ]);
});

test("a range grows with typing inside it, and not at its edges", () => {
  const follow = (after: string) => new Mapping("a bb cc d", after).ranges([{ start: 2, end: 7 }]);
  expect(follow("a bb x cc d")).toEqual([{ start: 2, end: 9 }]);
  expect(follow("a xbb cc d")).toEqual([{ start: 3, end: 8 }]);
  expect(follow("a bb ccx d")).toEqual([{ start: 2, end: 7 }]);
  expect(follow("a d")).toEqual([]);
});

test("a passage takes in what replaces or finishes it, and outlasts its deletion", () => {
  const follow = (marked: string, after: string) => {
    const passage = { start: marked.indexOf("«"), end: marked.indexOf("»") - 1 };
    const { start, end } = new Mapping(marked.replaceAll(/[«»]/g, ""), after).passages([passage])[0] ?? passage;
    return `${after.slice(0, start)}«${after.slice(start, end)}»${after.slice(end)}`;
  };
  expect(follow("Hi. «It takes days.» Bye.", "Hi. That takes weeks! Bye.")).toBe("Hi. «That takes weeks!» Bye.");
  expect(follow("Hi. «It takes »", "Hi. It takes w")).toBe("Hi. «It takes w»");
  expect(follow("Hi. «It takes days.»", "Hi. It takes days. Bye.")).toBe("Hi. «It takes days.» Bye.");
  expect(follow("Hi. «It takes days.» Bye.", "Hi. Bye.")).toBe("Hi. «»Bye.");
});
