/** CodeMirror, set up for a short piece of Python. */
import { indentLess, indentMore, isolateHistory } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { minimalSetup } from "codemirror";

// The classes are those of "Show the Python".
const COLOURS = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], class: "keyword" },
  { tag: tags.string, class: "string" },
  { tag: tags.number, class: "number" },
  { tag: tags.comment, class: "comment" },
  { tag: tags.function(tags.definition(tags.variableName)), class: "definition" },
]);

const blame = StateEffect.define<number | null>();

/** The line that raised an error, marked until the code changes. */
const blamedLine = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, docChanged, newDoc }) {
    const effect = effects.find((candidate) => candidate.is(blame));
    if (!effect) return docChanged ? Decoration.none : marks;
    if (!effect.value || effect.value > newDoc.lines) return Decoration.none;
    const mark = Decoration.line({ class: "blamed" });
    return Decoration.set(mark.range(newDoc.line(effect.value).from));
  },
  provide: (field) => EditorView.decorations.from(field),
});

export interface EditorOptions {
  /** Its name for a screen reader. The element whose id is `keys` describes it. */
  label: string;
  /** What runs the code, by CodeMirror's names for keys. */
  keys: Record<string, () => void>;
  /** Long lines wrap, where they would otherwise scroll sideways. */
  wraps?: boolean;
  onEdit(code: string): void;
}

export class Editor {
  private readonly view: EditorView;
  /** Tab indents only once the reader has set to work, so tabbing through never gets stuck. */
  private atWork = false;

  constructor(root: ShadowRoot, code: string, { label, keys, wraps, onEdit }: EditorOptions) {
    const bindings = keymap.of([
      ...Object.entries(keys).map(([key, action]) => ({
        key,
        run: (): boolean => {
          action();
          return true;
        },
      })),
      {
        key: "Tab",
        run: (view) => this.atWork && indentMore(view),
        shift: (view) => this.atWork && indentLess(view),
      },
    ]);
    this.view = new EditorView({
      root,
      doc: code,
      extensions: [
        EditorView.domEventObservers({
          keydown: ({ key }) => {
            if (key !== "Tab" && key !== "Shift") this.atWork = key !== "Escape";
          },
          mousedown: () => (this.atWork = true),
          blur: () => (this.atWork = false),
        }),
        bindings,
        minimalSetup,
        lineNumbers(),
        wraps ? EditorView.lineWrapping : [],
        pythonLanguage,
        indentUnit.of("    "),
        indentOnInput(),
        bracketMatching(),
        syntaxHighlighting(COLOURS),
        blamedLine,
        EditorView.contentAttributes.of({
          "aria-label": label,
          "aria-describedby": "keys",
          tabindex: "0",
        }),
        EditorView.updateListener.of(({ docChanged }) => docChanged && onEdit(this.code)),
      ],
    });
    this.view.scrollDOM.classList.add("scroll-box");
  }

  get element(): HTMLElement {
    return this.view.dom;
  }

  get code(): string {
    return this.view.state.doc.toString();
  }

  /** As one step, which Undo takes back. */
  replace(code: string): void {
    if (code === this.code) return;
    const changes = { from: 0, to: this.view.state.doc.length, insert: code };
    this.view.dispatch({ changes, annotations: isolateHistory.of("full") });
  }

  blame(line: number | null): void {
    this.view.dispatch({ effects: blame.of(line) });
  }

  focus(): void {
    this.view.focus();
  }

  goTo(line: number): void {
    const { doc } = this.view.state;
    const anchor = doc.line(Math.min(line, doc.lines)).to;
    this.view.dispatch({ selection: { anchor }, scrollIntoView: true });
    this.view.focus();
  }
}
