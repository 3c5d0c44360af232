// <code-editor> around a textarea: it indents, numbers its lines, and outlasts a reload.
// With `data-plain` it does not indent, and leaves Tab and Enter alone.
import { kept } from "./kept.js";

const INDENT = "    ";

class CodeEditor extends HTMLElement {
  connectedCallback() {
    if (this.numbers) return;
    this.box = this.querySelector("textarea");
    // As after a change of language, when the server gives back what is not yet sent.
    this.isEdited = this.closest(".is-unsent") !== null;
    this.numbers = document.createElement("div");
    this.numbers.className = "line-numbers";
    this.numbers.setAttribute("aria-hidden", "true");
    this.prepend(this.numbers);
    this.box.addEventListener("input", () => {
      this.isEdited = true;
      this.number();
    });
    this.box.addEventListener("scroll", () => (this.numbers.scrollTop = this.box.scrollTop));
    this.box.addEventListener("keydown", (event) => this.onKey(event));
    this.restoreDraft();
    this.number();
  }

  // A room's next step takes the editor away, and a later one brings another.
  disconnectedCallback() {
    this.keepDraft();
  }

  get owner() {
    return this.closest("[data-owner]")?.dataset.owner;
  }

  // An owner keeps one person's draft from the next on the same page.
  get draftKey() {
    return ["draft", location.pathname, this.box.name, this.owner].join(" ");
  }

  keepDraft() {
    if (this.isEdited) kept.set(this.draftKey, { search: location.search, text: this.box.value });
  }

  restoreDraft() {
    const draft = kept.get(this.draftKey);
    // Without an owner, the address holds the text that the draft began from.
    if (!draft || !(this.owner || draft.search === location.search)) return;
    kept.remove(this.draftKey);
    if (draft.text.trimEnd() === this.box.value.trimEnd()) return;
    this.box.value = draft.text;
    this.closest("details")?.setAttribute("open", "");
    this.box.dispatchEvent(new Event("input", { bubbles: true }));
  }

  number() {
    const faulty = Number(document.querySelector(`[data-editor="${this.box.id}"]`)?.dataset.line);
    const numbers = this.box.value.split("\n").map((_line, index) => {
      const number = document.createElement(index + 1 === faulty ? "mark" : "span");
      number.textContent = index + 1;
      return number;
    });
    this.numbers.replaceChildren(...numbers);
    this.numbers.scrollTop = this.box.scrollTop;
  }

  select(line) {
    const lines = this.box.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
    this.box.focus();
    this.box.setSelectionRange(start, start + (lines[line - 1] ?? "").length);
    this.box.scrollTop = (this.box.scrollHeight * (line - 3)) / lines.length;
  }

  onKey(event) {
    if (event.isComposing || event.key === "Shift") return;
    const mayLeave = this.wasEscape;
    this.wasEscape = event.key === "Escape";
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      this.parentElement.querySelector("button.primary, #try-out")?.click();
    } else if ("plain" in this.dataset) return;
    else if (event.key === "Enter") this.newLine();
    else if (event.key === "Tab" && !mayLeave) this.indent(event.shiftKey);
    else return;
    event.preventDefault();
  }

  get lineStart() {
    return this.box.value.slice(0, this.box.selectionStart).lastIndexOf("\n") + 1;
  }

  newLine() {
    const before = this.box.value.slice(this.lineStart, this.box.selectionStart);
    this.type("\n" + before.match(/^[ \t]*/)[0] + (before.trimEnd().endsWith(":") ? INDENT : ""));
  }

  indent(outwards) {
    const { box, lineStart } = this;
    const isCaret = box.selectionStart === box.selectionEnd;
    if (isCaret && !outwards) return this.type(INDENT);
    const end = (box.value + "\n").indexOf("\n", box.selectionEnd - (isCaret ? 0 : 1));
    const lines = box.value.slice(lineStart, end);
    const moved = outwards ? lines.replace(/^ {1,4}/gm, "") : lines.replace(/^/gm, INDENT);
    if (moved === lines) return;
    box.setSelectionRange(lineStart, end);
    this.type(moved);
    if (!isCaret) box.selectionStart = lineStart;
  }

  // The only way to change a textarea that Undo can take back.
  type(text) {
    document.execCommand("insertText", false, text);
  }
}

if (document.documentElement.classList.contains("has-script")) {
  customElements.define("code-editor", CodeEditor);
}

const editors = () => document.querySelectorAll("code-editor:defined");
addEventListener("pagehide", () => editors().forEach((each) => each.keepDraft()));
// A page's script sends this when it has put the server's answer in place.
document.addEventListener("parts-replaced", () => editors().forEach((each) => each.number()));
document.addEventListener("click", (event) => {
  const fault = event.target.closest("[data-editor] a")?.closest("[data-editor]");
  const editor = fault && document.getElementById(fault.dataset.editor).closest("code-editor:defined");
  if (!editor) return;
  event.preventDefault();
  editor.select(Number(fault.dataset.line));
});
