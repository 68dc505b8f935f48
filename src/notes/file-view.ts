import { languageOf } from "../language/files/endings.js";
import type { Program } from "../language/index.js";
import { h, type Child } from "../markup/index.js";
import type { Table } from "../report/index.js";
import { readRows } from "../text/rows.js";
import { tableView } from "../ui/table-view.js";
import { fileName, titleOf, withoutEnding } from "./paths.js";
import { sourceCode } from "./source-code.js";

/** Paper cannot unfold a rule, so there it has its `about`, or the lines that make it a variant. */
export function ruleView(title: string, name: string, source: string, program?: Program): Child {
  const summary = h("summary", {}, title, " ", h("span", { class: "file-name" }, name));
  const gist = program?.about ? h("p", {}, program.about) : program?.variantOf && sourceCode(source);
  return [
    h("details", { class: "rule-fold" }, summary, sourceCode(source, languageOf(name))),
    gist && h("div", { class: "rule-gist print-only", "data-unsearched": true }, gist),
  ];
}

export function textTable([names = [], ...rows]: readonly (readonly string[])[], title?: string): Table {
  return { title, columns: names.map((name, i) => ({ name, cells: rows.map((row) => row[i] ?? "") })) };
}

function csvTable(text: string, title: string): Table {
  const rows = readRows(text, (cell) => cell !== "").rows.map((row) => row.map((cell) => cell.text));
  const width = rows.reduce((most, { length }) => Math.max(most, length), 1);
  return textTable([Array.from({ length: width }, (_, i) => rows[0]?.[i] ?? ""), ...rows.slice(1)], title);
}

export const csvView = (name: string, text: string): HTMLElement =>
  tableView(csvTable(text, titleOf(withoutEnding(fileName(name)))), { still: true });
