import { type Extension, Prec, StateEffect, StateField, Transaction } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, ViewPlugin, WidgetType } from "@codemirror/view";
import type { Assistant } from "../Assistant";
import { type Highlight, Overlay, type PluginOptions, type Surface } from "../ui/Overlay";
import { keepingLineEnds } from "./lineEnds";
import { fromElsewhere, ownStep } from "./transactions";
import { rememberSteps, reversalOf } from "./undo";

export type { PluginOptions };

const redraw = StateEffect.define<DecorationSet>();

const highlights = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, { effects, changes }) => effects.find((effect) => effect.is(redraw))?.value ?? old.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

/** Stet's suggestions in a CodeMirror 6 editor. */
export function suggestions(assistant: Assistant, options: PluginOptions = {}): Extension {
  const { syncText } = assistant.options;
  const plugin = ViewPlugin.define(
    (view) => {
      const overlay = new Overlay(assistant, syncText ? keepingLineEnds(surfaceOf(view)) : surfaceOf(view), options);
      return { overlay, destroy: () => overlay.destroy() };
    },
    {
      eventHandlers: {
        keydown(event) {
          return this.overlay.handleKey(event);
        },
      },
    },
  );
  const report = EditorView.updateListener.of(({ view, docChanged, selectionSet, transactions }) => {
    const last = transactions.at(-1);
    if (last?.newDoc === view.state.doc && reversalOf(last)?.(view)) {
      view.dispatch({ selection: { anchor: last.startState.selection.main.head }, scrollIntoView: true });
      return assistant.undoRefused();
    }
    const isMerge = transactions.every((each) => each.annotation(Transaction.remote));
    if (docChanged || selectionSet) view.plugin(plugin)?.overlay.update({ isTextChanged: docChanged, isMerge });
  });
  return [Prec.high(plugin), report, highlights, syncText ? rememberSteps : []];
}

function surfaceOf(view: EditorView): Surface {
  return {
    dom: view.contentDOM,
    text: () => view.state.doc.toString(),
    keptRanges: () => [], // The server finds the code in Markdown.
    change: (changes) => view.state.readOnly || view.dispatch(ownStep(changes)),
    mergeIn: (changes) => view.dispatch(fromElsewhere(changes)),
    isEditable: () => !view.state.readOnly,
    focus: () => view.focus(),
    cursor: () => (view.state.selection.main.empty ? view.state.selection.main.head : undefined),
    moveCursor: (anchor) =>
      view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { yMargin: 160 }) }),
    rectAt: (offset) => view.coordsAtPos(offset),
    draw: (marks) => view.dispatch({ effects: redraw.of(Decoration.set(marks.map(decorationOf), true)) }),
  };
}

function decorationOf({ start, end, className }: Highlight) {
  if (start < end) return Decoration.mark({ class: className }).range(start, end);
  return Decoration.widget({ widget: new EmptyMark(className), side: 1 }).range(start);
}

/** Stands where one side of a conflict has no text. */
class EmptyMark extends WidgetType {
  constructor(private readonly className: string) {
    super();
  }

  override toDOM(view: EditorView): HTMLElement {
    const mark = Object.assign(document.createElement("span"), { className: `${this.className} stet-empty` });
    mark.addEventListener("mousedown", (event) => {
      event.preventDefault();
      view.focus();
      view.dispatch({ selection: { anchor: view.posAtDOM(mark) } });
    });
    return mark;
  }

  override eq(other: EmptyMark): boolean {
    return other.className === this.className;
  }
}
