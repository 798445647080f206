// Builds package/dist for the package.json at the repository's root. npm runs this to pack, or to install from git.
// It needs TypeScript alone, so it checks no types: `npm run check` does that.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const project = fileURLToPath(new URL("../package", import.meta.url));
const dist = join(project, "dist");
const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");

rmSync(dist, { recursive: true, force: true });
execFileSync(process.execPath, [tsc, "--project", project], { stdio: "inherit" });

for (const name of readdirSync(dist, { recursive: true }).filter((each) => /\.(js|ts)$/.test(each))) {
  const file = join(dist, name);
  const styles = (path) => JSON.stringify(readFileSync(join(project, "../src", dirname(name), path), "utf8"));
  const named = (path) => (existsSync(join(dirname(file), `${path}.js`)) ? `${path}.js` : `${path}/index.js`);
  const code = readFileSync(file, "utf8")
    // Only Vite can import a style sheet as text.
    .replaceAll(/import (\w+) from "(.+)\?inline";/g, (_, constant, path) => `const ${constant} = ${styles(path)};`)
    // Node, and TypeScript that resolves modules as Node does, need each import to name its file.
    .replaceAll(/(?<=(?:from |import\()")\.[^"]*/g, named);
  writeFileSync(file, code);
}
