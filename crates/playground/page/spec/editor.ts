// The text editor, which shows the spec or one of its data files, and marks the engine's errors.

import { defaultKeymap, history, historyKeymap, isolateHistory, undo } from "@codemirror/commands";
import { bracketMatching, HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { type Diagnostic, lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { clamp, find } from "../dom";
import type { Mistake, NamedFile } from "../engine/messages";
import { decode } from "../work/bytes";

const COLOURS = HighlightStyle.define([
  { tag: tags.comment, color: "#626a78" },
  { tag: tags.string, color: "#17663a" },
  { tag: tags.number, color: "#9a4a00" },
  { tag: tags.atom, color: "#7a2e9d" },
  { tag: tags.propertyName, color: "#145585" },
]);

export class Editor {
  private readonly view = new EditorView({ parent: find("#text") });
  private readonly menu = find<HTMLSelectElement>("#files");
  private files: NamedFile[] = [];
  /** The files that have been shown, each with its own undo history. */
  private states: EditorState[] = [];
  private shown = 0;
  private mistake?: Mistake;

  constructor(private readonly onEdit: (index: number, text: string) => void) {
    this.menu.addEventListener("change", () => this.show(this.menu.selectedIndex));
  }

  open(files: NamedFile[]): void {
    [this.files, this.states, this.shown, this.mistake] = [files, [], 0, undefined];
    this.menu.replaceChildren(...files.map(({ name }) => new Option(name)));
    this.menu.hidden = files.length === 1;
    this.view.setState(this.newState(0));
  }

  get spec(): string {
    return (this.shown === 0 ? this.view.state : this.states[0]).doc.toString();
  }

  /** Replaces the spec, as one step that can be undone. */
  set spec(text: string) {
    this.show(0);
    const changes = { from: 0, to: this.view.state.doc.length, insert: text };
    this.view.dispatch({ changes, annotations: isolateHistory.of("full") });
  }

  undo(): void {
    this.show(0);
    undo(this.view);
  }

  mark(mistake?: Mistake): void {
    this.mistake = mistake;
    Object.assign(find("#mistake"), { hidden: !mistake, textContent: mistake?.text ?? "" });
    const { doc } = this.view.state;
    const diagnostics: Diagnostic[] = [];
    if (mistake?.place?.file === this.files[this.shown].name) {
      const line = doc.line(clamp(mistake.place.line, 1, doc.lines));
      // The engine counts characters, and the editor counts the units of UTF-16.
      const from = line.from + [...line.text].slice(0, mistake.place.column - 1).join("").length;
      const to = Math.min(line.to, from + mistake.place.marked.length);
      const message = [mistake.message, ...mistake.help.map((help) => `help: ${help}`)].join("\n");
      diagnostics.push({ from, to, severity: "error", message });
    }
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }

  private show(index: number): void {
    if (index === this.shown) return;
    this.states[this.shown] = this.view.state;
    this.shown = this.menu.selectedIndex = index;
    this.view.setState(this.states[index] ?? this.newState(index));
    this.mark(this.mistake);
  }

  private newState(index: number): EditorState {
    // Tab is not bound, so that it leaves the editor.
    const extensions = [
      lineNumbers(),
      lintGutter(),
      history(),
      highlightSpecialChars(),
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
      index === 0 ? [StreamLanguage.define(toml), syntaxHighlighting(COLOURS), bracketMatching()] : [],
      EditorView.contentAttributes.of({ "aria-label": index === 0 ? "Spec" : "Data file" }),
      EditorView.updateListener.of((update) => update.docChanged && this.onEdit(index, update.state.doc.toString())),
    ];
    return EditorState.create({ doc: decode(this.files[index].bytes), extensions });
  }
}
