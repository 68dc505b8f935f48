import { withBudget } from "../engine/index.js";
import { check, type Checked } from "./check/check.js";
import { slipBehind, type Failure } from "./check/slips.js";
import { explain } from "./explain/explain.js";
import { lineFigures } from "./inside/lines.js";
import { rollProgram } from "./inside/roll.js";
import { Linker, type Linked } from "./files/link.js";
import { pathTo, type Files } from "./files/paths.js";
import { neededFor } from "./needs.js";
import { controlsOf, settingsFor } from "./params.js";
import { partAt, Problem, reporting, spanOf, type Text } from "./place.js";
import { isHeading, type OutlineEntry, type ProfileTable, type Program, type Question } from "./program.js";
import { programFor, shows } from "./question.js";
import { runProgram } from "./run.js";
import { STATEMENTS } from "./statements/statements.js";
import { descendants } from "./syntax/children.js";
import type { Cell, Profiles, Statement, StatementOf } from "./syntax/tree.js";

function outlineOf(text: Text, statement: Statement, turn?: string): OutlineEntry[] {
  const file = partAt(text, statement.from)?.file;
  const entry = { ...spanOf(statement), ...STATEMENTS[statement.type].outline?.(statement) };
  const shown = statement.type === "for" ? statement.body.filter(({ type }) => type === "show") : [];
  return [
    { kind: "other", ...(file && { file }), ...(turn && { seriesName: turn }), ...entry },
    ...shown.flatMap((show) => outlineOf(text, show, (statement as StatementOf<"for">).each.name.name)),
  ];
}

function tableOf({ target, columns, rows }: Profiles): ProfileTable {
  const textOf = ({ value, text }: Cell): string => (value?.type === "label" ? value.text : text);
  return {
    name: target.name,
    columns: columns.map(({ name }) => name),
    rows: rows.map(({ label, cells }) => ({ label: label.text, cells: cells.slice(0, columns.length).map(textOf) })),
  };
}

const QUESTIONS_REMEMBERED = 200;

function remembering(whole: Checked, reread: () => Linked): (question: Question) => Checked {
  const programs = new Map<string, Checked>();
  return ({ only, ask, known }) => {
    if (!only && !ask && !known) return whole;
    const key = JSON.stringify([only, ask, known]);
    const program = programs.get(key) ?? programFor(whole, reread, { only, ask, known });
    if (programs.size >= QUESTIONS_REMEMBERED) programs.clear();
    programs.set(key, program);
    return program;
  };
}

function attempt(linker: Linker): { parsed: Linked; checked: Checked } | Failure {
  let parsed: Linked | undefined;
  try {
    parsed = linker.link();
    return { parsed, checked: check(parsed) };
  } catch (error) {
    if (error instanceof Problem) return { problem: error, parses: parsed !== undefined };
    throw error;
  }
}

/** Reads and checks a program, with the files that it uses. Throws a `RuleError` for the first fault that can be seen without running it. */
export function compile(source: string, files: Files = {}): Program {
  const linker = new Linker(source, files);
  const failureIn = (repaired: string): Failure | undefined => {
    const read = attempt(new Linker(repaired, files));
    return "problem" in read ? read : undefined;
  };
  return reporting(linker, () => {
    const read = attempt(linker);
    if ("problem" in read)
      throw (read.problem.span.from <= source.length && slipBehind(source, read, failureIn)) || read.problem;
    const { parsed, checked } = read;
    const controls = withBudget({}, () => controlsOf(checked));
    const texts = (type: "title" | "about"): string[] =>
      parsed.statements.flatMap((s) => (s.type === type ? [s.text] : []));
    const outline = parsed.statements
      .flatMap((statement) => outlineOf(parsed, statement))
      .filter((entry) => !entry.file || !isHeading(entry));
    const answering = remembering(checked, () => new Linker(source, files).link());
    return {
      source,
      text: parsed.source,
      title: texts("title").at(-1),
      about: texts("about").join("\n\n") || undefined,
      params: controls.map(({ param }) => param),
      profiles: parsed.statements.filter((s) => s.type === "profiles").map(tableOf),
      variantOf: parsed.own.flatMap((s) => (s.type === "variant" ? pathTo(s.path) : []))[0],
      outline,
      hasChoices: checked.statements.some((one) => descendants(one).some(({ type }) => type === "choose")),
      run: (options = {}) => {
        const program = answering(options);
        const settings = settingsFor(controls, program.labels, options);
        return reporting(program, () => runProgram(program, settings, options));
      },
      roll: (seed, options = {}) =>
        reporting(checked, () => rollProgram(checked, settingsFor(controls, checked.labels, options), seed, options)),
      lineFigures: (options = {}) => lineFigures(checked, settingsFor(controls, checked.labels, options), options),
      statementsFor: (label) => {
        const { statements } = checked;
        const showing = statements.filter((statement) => shows(statement, label));
        const show = showing.find((statement) => statement.type === "show" && statement.label === label) ?? showing[0];
        const needed = new Set(neededFor(statements, (statement) => statement === show).map(({ from }) => from));
        return outline.filter(({ from }) => needed.has(from));
      },
      explain: () => reporting(parsed, () => explain(source, parsed.own)),
    };
  });
}
