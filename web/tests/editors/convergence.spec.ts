import { expect, test, type User } from "../support/fixtures";
import { Chance, wordsIn } from "./chance";
import { Writer } from "./Writer";

const SEEDS = Array.from({ length: Number(process.env.TEST_SEEDS ?? 12) }, (_, index) => index + 1);
const STEPS = 60;

test("two editors that type, move text, undo, go offline and lose answers lose no word and repeat none", async ({
  owner,
}) => {
  test.setTimeout(SEEDS.length * 15_000);
  for (const seed of SEEDS) await editTogether(owner, seed);
});

async function editTogether(owner: User, seed: number): Promise<void> {
  const chance = new Chance(seed);
  const document = await owner.stet.call("createDocument", { text: chance.text() });
  const stored = () => owner.stet.call("getDocument", { documentId: document.documentId });
  const writers = [new Writer(owner, document), new Writer(owner, document)];
  for (const { connection } of writers) connection.isAnalysing = false;
  const expected = new Set(wordsIn(document.text));
  const authors = new Map<string, Writer>();
  // Words that one writer undoes while the other types among them may stay, and are shown as a conflict.
  const inConflict = new Set<string>();
  for (const { assistant } of writers) {
    assistant.subscribe(({ conflicts }) => {
      for (const word of conflicts.flatMap(({ mine, theirs }) => wordsIn(mine + theirs))) inConflict.add(word);
    });
  }

  const steps = {
    type(writer: Writer) {
      const changes = chance.typing(writer.text);
      for (const word of wordsIn(changes[0]?.text ?? "")) {
        expected.add(word);
        authors.set(word, writer);
      }
      writer.edit(changes);
    },
    move: (writer: Writer) => writer.edit(chance.move(writer.text)),
    undo(writer: Writer) {
      const before = wordsIn(writer.text);
      writer.undo();
      for (const word of before.filter((each) => !writer.text.includes(each))) {
        const message = `seed ${seed}: undo took ${word}, which its writer did not type`;
        expect(authors.get(word) === writer, message).toBe(true);
        expected.delete(word);
      }
    },
    save: (writer: Writer) => writer.save(),
    hear: async ({ connection }: Writer) => connection.state === "down" || connection.hear(await stored()),
    changeNetwork({ connection }: Writer) {
      connection.state = chance.pick(["up", "up", "down", "losingAnswers"] as const);
    },
  };
  const { type, move, undo, save, hear, changeNetwork } = steps;
  for (let step = 0; step < STEPS; step++) {
    await chance.pick([type, type, type, move, undo, save, save, hear, changeNetwork])(chance.pick(writers));
  }

  for (const { connection } of writers) connection.state = "up";
  for (const { assistant } of writers) await assistant.save();
  const end = await stored();
  const setAside = end.conflicts.map((conflict) => conflict.setAside).sort();
  for (const { connection } of writers) connection.hear(end);
  for (const { text, assistant } of writers) {
    const shown = assistant.state.conflicts.map(({ theirs }) => theirs).sort();
    expect([text, shown], `seed ${seed}`).toEqual([end.text, setAside]);
  }

  // A word is in the text exactly once, or else in a wording that a marked conflict has set aside.
  const inText = wordsIn(end.text);
  expect(inText, `seed ${seed}`).toEqual([...new Set(inText)]);
  const waiting = wordsIn(setAside.join()).filter((word) => expected.has(word));
  const kept = new Set([...inText.filter((word) => expected.has(word) || !inConflict.has(word)), ...waiting]);
  expect([...kept].sort(), `seed ${seed}`).toEqual([...expected].sort());
  await Promise.all(writers.map(({ assistant }) => assistant.close()));
}
