/** An editor turns every line end into \n. These let it edit a stored text that has others, and change none of them. */

const LINE_END = /\r\n?|\n/g;

export function asShown(stored: string): string {
  return stored.replaceAll(LINE_END, "\n");
}

export function storedOffset(stored: string, shownOffset: number): number {
  let offset = shownOffset;
  for (let at = stored.indexOf("\r\n"); at >= 0 && at < offset; at = stored.indexOf("\r\n", at + 2)) offset++;
  return offset;
}

export function shownOffset(stored: string, offset: number): number {
  let shown = offset;
  for (let at = stored.indexOf("\r\n"); at >= 0 && at < offset; at = stored.indexOf("\r\n", at + 2)) shown--;
  return shown;
}

/** `stored`, with the change that turned the editor's text into `typed`. A new line ends as the one above it does. */
export function retyped(stored: string, typed: string): string {
  if (!stored.includes("\r")) return typed;
  const shown = asShown(stored);
  const shortest = Math.min(shown.length, typed.length);
  let [head, tail] = [0, 0];
  while (head < shortest && shown[head] === typed[head]) head++;
  while (head + tail < shortest && shown.at(-1 - tail) === typed.at(-1 - tail)) tail++;

  const [start, end] = [storedOffset(stored, head), storedOffset(stored, shown.length - tail)];
  const lineEnd = stored.slice(0, start).match(LINE_END)?.at(-1) ?? stored.match(LINE_END)?.[0] ?? "\n";
  return stored.slice(0, start) + typed.slice(head, typed.length - tail).replaceAll("\n", lineEnd) + stored.slice(end);
}
