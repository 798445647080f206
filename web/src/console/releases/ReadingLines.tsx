import { useState } from "preact/hooks";
import { optionsOf, Segments } from "../ui/fields";

const LANGUAGES = { python: "Python", typescript: "TypeScript" };

/** The lines that read a label's prompt with the key in STET_KEY. */
export function ReadingLines({ label }: { label: string }) {
  const [language, setLanguage] = useState<keyof typeof LANGUAGES>("python");
  const lines = {
    python: [
      "import os",
      "from stet_client import Client",
      "",
      `stet = Client("${location.origin}", os.environ["STET_KEY"])`,
      `prompt = stet.prompt(label="${label}", user_id="ann")`,
      "print(prompt.fill())",
    ],
    typescript: [
      'import { Client } from "stet-client/server";',
      "",
      `const stet = new Client("${location.origin}", process.env.STET_KEY);`,
      `const prompt = await stet.prompt({ label: "${label}", userId: "ann" });`,
      "console.log(prompt.fill());",
    ],
  };
  return (
    <div class="stack tight">
      <div class="row spread">
        <h3>Read the prompt with it</h3>
        <Segments label="Language" value={language} options={optionsOf(LANGUAGES)} onChange={setLanguage} />
      </div>
      <pre class="inset text code-lines">{lines[language].join("\n")}</pre>
    </div>
  );
}
