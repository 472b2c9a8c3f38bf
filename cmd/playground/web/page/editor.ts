import { acceptCompletion, autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Annotation, EditorState } from "@codemirror/state";
import { EditorView, highlightActiveLine, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import type { Problem } from "../protocol";
import { byId } from "./dom";
import { completeBuiltins, luaLanguage } from "./lua";

/** Marks a change that the user did not type. */
const fromElsewhere = Annotation.define<boolean>();

/** The text of one script, with the problem that was last found in it. */
export class Editor {
  private readonly view = new EditorView({ parent: byId("code") });

  constructor(private readonly edited: (text: string) => void) {}

  /** Shows another script, with a new history of changes. */
  open(text: string): void {
    const extensions = [
      lineNumbers(),
      lintGutter(),
      highlightActiveLine(),
      highlightSpecialChars(),
      history(),
      indentOnInput(),
      bracketMatching(),
      luaLanguage,
      // Enter always starts a line: "end" must not turn into a longer word.
      autocompletion({ override: [completeBuiltins], selectOnOpen: false, icons: false }),
      keymap.of([{ key: "Tab", run: acceptCompletion }, indentWithTab, ...defaultKeymap, ...historyKeymap, ...searchKeymap]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({
        "aria-label": "Script. To leave it by keyboard, press Escape and then Tab.",
        tabindex: "0",
      }),
      EditorView.updateListener.of(({ docChanged, transactions }) => {
        if (docChanged && !transactions.some((change) => change.annotation(fromElsewhere))) this.edited(this.text());
      }),
    ];
    this.view.setState(EditorState.create({ doc: text, extensions }));
    this.mark(null);
  }

  text(): string {
    return this.view.state.doc.toString();
  }

  /** Takes in a change from another tab or from a program. Undo takes it back. */
  replace(insert: string): void {
    if (insert === this.text()) return;
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert }, annotations: fromElsewhere.of(true) });
  }

  mark(problem: Problem | null): void {
    const { doc } = this.view.state;
    const marks = (problem ? [problem] : []).map(({ line, message }) => {
      const { from, to, text } = doc.line(Math.max(1, Math.min(line, doc.lines)));
      return { from: from + text.length - text.trimStart().length, to, severity: "error" as const, message };
    });
    this.view.dispatch(setDiagnostics(this.view.state, marks));
    byId("problem").textContent = problem ? `Line ${problem.line}: ${problem.message}` : "";
  }

  focus(): void {
    this.view.focus();
  }
}
