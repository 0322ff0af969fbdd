// The code editor: CodeMirror with highlighting, indentation, undo and marks on guilty lines.

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { Compartment, EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { LANGUAGES } from "./languages.js";
import { _ } from "./words.js";

/** @type {import("@codemirror/state").StateEffectType<number[]>} */
const markLines = StateEffect.define();
const GUILTY = Decoration.line({ class: "guilty" });
const marks = StateField.define({
  create: () => Decoration.none,
  update(current, { effects, changes, newDoc }) {
    const numbers = effects.find((effect) => effect.is(markLines))?.value;
    if (!numbers) return current.map(changes);
    const lines = [...new Set(/** @type {number[]} */ (numbers))].filter((n) => n <= newDoc.lines);
    return Decoration.set(
      lines.map((n) => GUILTY.range(newDoc.line(n).from)),
      true,
    );
  },
  provide: (field) => EditorView.decorations.from(field),
});

export class Editor {
  #view = new EditorView();
  #syntax = new Compartment();
  #onChange;
  #language = "";

  /** @param {() => void} onChange Called after each edit. */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  get element() {
    return this.#view.dom;
  }

  get code() {
    return this.#view.state.doc.toString();
  }

  /** Replace the text as an edit that can be undone. */
  set code(insert) {
    const changes = { from: 0, to: this.#view.state.doc.length, insert };
    this.#view.dispatch({ changes, effects: markLines.of([]) });
  }

  /**
   * Start on another program, with an empty undo history.
   * @param {string} doc
   * @param {string} language
   */
  async open(doc, language) {
    this.#language = language;
    const extensions = [
      lineNumbers(),
      history(),
      indentOnInput(),
      indentUnit.of("    "),
      bracketMatching(),
      syntaxHighlighting(classHighlighter),
      marks,
      this.#syntax.of([]),
      placeholder(_("Type or paste your program, or drop its file here")),
      // The page itself uses Ctrl+Enter, and opens a dropped file.
      keymap.of([
        { key: "Mod-Enter", run: () => true },
        indentWithTab,
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      EditorView.domEventHandlers({ drop: (event) => !!event.dataTransfer?.files.length }),
      EditorView.contentAttributes.of({ "aria-label": _("Your program") }),
      EditorView.updateListener.of((update) => update.docChanged && this.#onChange()),
    ];
    this.#view.setState(EditorState.create({ doc, extensions }));
    const syntax = await LANGUAGES[language].syntax().catch(() => []); // its file may be gone
    if (language === this.#language)
      this.#view.dispatch({ effects: this.#syntax.reconfigure(syntax) });
  }

  /** @param {number[]} lines */
  mark(lines) {
    this.#view.dispatch({ effects: markLines.of(lines) });
    if (lines.length) {
      // Only the editor scrolls: on a phone, the page must stay on the result.
      const { top } = this.#view.lineBlockAt(this.#startOf(lines[0]));
      this.#view.scrollDOM.scrollTop = top - this.#view.scrollDOM.clientHeight / 2;
    }
  }

  /** @param {number} line */
  goTo(line) {
    const anchor = this.#startOf(line);
    this.#view.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: "center" }),
    });
    this.#view.focus();
  }

  /** @param {number} line */
  #startOf(line) {
    const { doc } = this.#view.state;
    return doc.line(Math.min(line, doc.lines)).from;
  }
}
