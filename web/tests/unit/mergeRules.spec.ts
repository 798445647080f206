import { expect, test } from "@playwright/test";
import { asRules, mergeRules, textsOf } from "../../src/console/behaviour/mergeRules";

/** Each letter is a rule. In `mine`, a capital is the rewording of its small letter. */
const CASES: [base: string, mine: string, theirs: string, preferringMine: string, preferringTheirs?: string][] = [
  ["abc", "aBc", "bcd", "Bcd"],
  ["abc", "Abc", "axc", "Axc"],
  ["ab", "abx", "aby", "abyx"],
  ["ab", "abx", "abx", "abx"],
  ["", "x", "y", "yx"],
  ["abc", "", "abcd", "d"],
  ["abc", "ac", "ac", "ac"],
  ["abc", "aBc", "aBcd", "aBcd"],
  ["abc", "aBc", "cba", "cBa"],
  ["abc", "Bc", "bc", "Bc"],
  ["abc", "Bc", "ac", "Bc", "c"],
  ["abc", "aBc", "aycd", "aBcd", "aycd"],
  ["abc", "aBc", "ac", "aBc", "ac"],
  ["abc", "ac", "ayc", "ac", "ayc"],
  ["aa", "a", "aab", "ab"],
];

function merged(base: string[], mine: [id: string, text: string][], theirs: string[]) {
  const mineAsRules = mine.map(([id, text]) => ({ id, text }));
  const { preferringMine, preferringTheirs } = mergeRules(asRules(base), mineAsRules, asRules(theirs));
  return [textsOf(preferringMine), textsOf(preferringTheirs)];
}

for (const [base, mine, theirs, preferringMine, preferringTheirs = preferringMine] of CASES) {
  test(`"${mine}" and "${theirs}", both from "${base}", merge`, () => {
    const idOf = (letter: string) =>
      base.includes(letter.toLowerCase()) ? base.indexOf(letter.toLowerCase()) : letter;
    const edited = [...mine].map((letter): [string, string] => [String(idOf(letter)), letter]);
    expect(merged([...base], edited, [...theirs])).toEqual([[...preferringMine], [...preferringTheirs]]);
  });
}

test("a rule that they reworded and moved clashes with my deleting it", () => {
  const base = ["Refund within 14 days", "Be brief", "No jokes"];
  const theirs = ["No jokes", "Say goodbye", "Refund within 30 days"];
  const mine: [string, string][] = [
    ["1", "Be brief"],
    ["2", "No jokes"],
  ];
  expect(merged(base, mine, theirs)).toEqual([["No jokes", "Say goodbye"], theirs]);
});
