import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import type { Assistant } from "../../editors";
import { suggestions } from "../../editors/codemirror";

const theme = EditorView.theme({
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { font: "1.125rem / 1.75 var(--serif)" },
  ".cm-content": { minHeight: "var(--editor-height)", padding: "0", caretColor: "var(--ink) !important" },
  ".cm-line": { padding: "0 1px" },
  ".cm-placeholder": { color: "var(--muted)" },
});

/** The height of the bar that stays at the top of the sheet, which must not hide the cursor. */
const BAR_HEIGHT = 64;

export function createEditor(assistant: Assistant, host: HTMLElement): EditorView {
  return new EditorView({
    doc: assistant.state.text,
    extensions: [
      suggestions(assistant),
      EditorView.lineWrapping,
      EditorView.scrollMargins.of(() => ({ top: BAR_HEIGHT })),
      EditorView.contentAttributes.of({ "aria-label": "Document text", spellcheck: "false", dir: "auto" }),
      placeholder("Start writing, or paste a text."),
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      theme,
    ],
    // In a shadow root CodeMirror adopts its styles. In the page it would add a <style>, which the
    // Content-Security-Policy forbids.
    parent: host.attachShadow({ mode: "open" }),
  });
}
