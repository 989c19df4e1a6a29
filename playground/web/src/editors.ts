import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { lintKeymap, setDiagnostics } from "@codemirror/lint";
import { getChunks, unifiedMergeView } from "@codemirror/merge";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { byId } from "./dom.ts";
import type { Pane, Problem } from "./protocol.ts";
import { syntax } from "./syntax.ts";

const theme = EditorView.theme({
  "&": { height: "100%" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { font: "var(--code)" },
  ".cm-content": { caretColor: "var(--text)" },
  ".cm-gutters": { background: "var(--pane)", color: "var(--faint)", border: "none" },
  ".cm-placeholder": { color: "var(--faint)", fontStyle: "italic" },
  ".cm-tooltip, .cm-panels": { background: "var(--pane)", color: "var(--text)", border: "1px solid var(--line)" },
  "&.cm-merge-b .cm-changedLine": { background: "var(--added)" },
  ".cm-deletedChunk": { background: "var(--removed)", textDecoration: "line-through var(--faint)" },
});

const common: Extension = [syntax, theme, lineNumbers(), EditorView.lineWrapping];

/** An Editor is a pane that the user types in. */
export class Editor {
  readonly #view: EditorView;

  constructor(pane: Pane, hint: string, onEdit: () => void) {
    this.#view = new EditorView({
      parent: byId(pane, HTMLElement),
      extensions: [
        common,
        history(),
        bracketMatching(),
        placeholder(hint),
        // The page has Ctrl+Enter, and Tab leaves the editor.
        keymap.of([{ key: "Mod-Enter", run: () => true }, ...defaultKeymap, ...historyKeymap, ...lintKeymap]),
        EditorView.contentAttributes.of({ "aria-labelledby": `${pane}-title` }),
        EditorView.updateListener.of((update) => update.docChanged && onEdit()),
      ],
    });
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  /** This can be undone, so a click on an example loses nothing. */
  set text(text: string) {
    this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert: text }, selection: { anchor: 0 } });
  }

  mark(problems: Problem[]): void {
    const state = this.#view.state;
    const diagnostics = problems.map(({ offset, severity, message }) => {
      const from = this.#within(offset);
      const word = /^[%@^#!"]?[\w$.-]*"?/.exec(state.sliceDoc(from, from + 200))?.[0] ?? "";
      return {
        from,
        to: from + word.length,
        message,
        severity: severity === "error" || severity === "warning" ? severity : ("info" as const),
      };
    });
    this.#view.dispatch(setDiagnostics(state, diagnostics));
  }

  lineAt(offset: number): number {
    return this.#view.state.doc.lineAt(this.#within(offset)).number;
  }

  reveal(offset: number): void {
    this.#view.dispatch({ selection: { anchor: this.#within(offset) }, scrollIntoView: true });
    this.#view.focus();
  }

  #within(offset: number): number {
    return Math.min(offset, this.#view.state.doc.length);
  }
}

/** A Viewer shows IR that cannot be edited. */
export class Viewer {
  readonly #view: EditorView;

  constructor(
    parent: HTMLElement,
    readonly label: string,
  ) {
    this.#view = new EditorView({ parent });
  }

  /** With an original, it marks the lines that differ, and scrolls to the first if asked. */
  show(text: string, original?: string, scroll = false): void {
    const diff = original === undefined ? [] : unifiedMergeView({ original, mergeControls: false, highlightChanges: false });
    const extensions = [common, diff, EditorState.readOnly.of(true), EditorView.contentAttributes.of({ "aria-label": this.label })];
    this.#view.setState(EditorState.create({ doc: text, extensions }));
    if (scroll) {
      const block = this.#view.lineBlockAt(getChunks(this.#view.state)?.chunks[0]?.fromB ?? 0);
      this.#view.scrollDOM.scrollTop = block.top - this.#view.scrollDOM.clientHeight / 3;
    }
  }
}
