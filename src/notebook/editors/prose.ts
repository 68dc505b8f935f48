import { h } from "../../markup/index.js";
import { button } from "../../ui/fields.js";
import { tableBlock } from "../starters.js";
import { growingBox, type BlockEditor, type Desk } from "./editor.js";
import { askForNumber } from "./live-number.js";

/** Two rows or more, with a tab in each. */
const isSpreadsheet = (text: string): boolean => /^([^\t\n]+\t.*\r?\n){2}/.test(`${text.replace(/^\t/, " \t")}\n`);

/** Paragraphs, headings and lists, as Markdown that buttons can write. */
export function proseEditor(desk: Desk): BlockEditor {
  const { element, box } = growingBox(desk.block().text, { "aria-label": "Text", placeholder: "Write here." }, (text) =>
    desk.write({ kind: "prose", text }, true),
  );
  const replace = (from: number, to: number, text: string): void => {
    box.focus();
    box.setSelectionRange(from, to);
    // The only way to write that the box's own undo can take back.
    document.execCommand("insertText", false, text);
  };
  const wrap = (mark: string) => (): void => {
    const chosen = box.value.slice(box.selectionStart, box.selectionEnd);
    const [from, text] = [box.selectionEnd - chosen.trimStart().length, chosen.trim()];
    replace(from, from + text.length, mark + text + mark);
    box.setSelectionRange(from + mark.length, from + mark.length + text.length);
  };
  const lead = (mark: string) => (): void => {
    const from = box.value.slice(0, box.selectionStart).lastIndexOf("\n") + 1;
    const to = `${box.value}\n`.indexOf("\n", box.selectionEnd);
    const lines = box.value.slice(from, to);
    replace(from, to, lines.replace(/^(#+ |- )?/gm, lines.startsWith(mark) ? "" : mark));
  };
  const insertNumber = (): void =>
    askForNumber(desk.view, desk.ruleAbove(), (text) => replace(box.selectionStart, box.selectionEnd, text));
  box.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (!isSpreadsheet(text)) return;
    event.preventDefault();
    desk.add(tableBlock(desk.view, text));
  });
  const marks = h("div", { class: "nb-marks row toolbar", role: "group", "aria-label": "Formatting" }, [
    button("Heading", lead("## ")),
    button(h("b", {}, "Bold"), wrap("**")),
    button(h("i", {}, "Italic"), wrap("*")),
    button("List", lead("- ")),
    button("Insert a live number", insertNumber, "nb-number"),
  ]);
  return {
    element: h("div", { class: "nb-prose-editor" }, element, marks),
    focus() {
      box.focus();
      box.setSelectionRange(box.value.length, box.value.length);
    },
  };
}
