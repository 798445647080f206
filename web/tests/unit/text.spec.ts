import { expect, test } from "@playwright/test";
import { differences } from "../../src/console/ui/differences";

function marked(before: string, after: string): string {
  const marks = { same: ["", ""], removed: ["[-", "-]"], added: ["{+", "+}"] };
  return differences(before, after)
    .map(({ kind, text }) => marks[kind].join(text))
    .join("");
}

test("a diff marks whole words and phrases, in any script", () => {
  expect(marked("Up to $50 today", "Up to $500 today")).toBe("Up to $[-50-]{+500+} today");
  expect(marked("Be very brief now", "Be quite kind now")).toBe("Be [-very brief-]{+quite kind+} now");
  expect(marked("我喜欢茶", "我喜欢咖啡")).toBe("我喜欢[-茶-]{+咖啡+}");
  expect(marked("", "New")).toBe("{+New+}");
});

test("a removed rule or sentence is struck whole, and takes no word from its neighbours", () => {
  const [receipt, box] = ["- Ask for the receipt in 14 days.\n", "- Ask for the box.\n"];
  expect(marked(`${receipt}${box}End`, `${receipt}End`)).toBe(`${receipt}[-${box}-]End`);
  expect(marked(box + receipt, receipt)).toBe(`[-${box}-]${receipt}`);
  expect(marked(box + receipt, receipt.replace("14", "30"))).toBe(`[-${box}-]${receipt.replace("14", "[-14-]{+30+}")}`);
  expect(marked("- Ask first.\n- Pay first.", "- Ask first.")).toBe("- Ask first.[-\n- Pay first.-]");
  expect(marked("Ask for it. Ask for more. End.", "Ask for more. End.")).toBe("[-Ask for it. -]Ask for more. End.");
});

test("a diff holds both texts exactly, however they differ", () => {
  const texts = ["", " ", "a", "a a", " a  b\r\n", "b a\n\na ", "🚀 a🎉", "word ".repeat(600), "other, ".repeat(600)];
  for (const before of texts) {
    for (const after of texts) {
      const pieces = differences(before, after);
      const without = (kind: string) => pieces.map((piece) => (piece.kind === kind ? "" : piece.text)).join("");
      expect([without("added"), without("removed")]).toEqual([before, after]);
    }
  }
});
