import { existsSync, readdirSync } from "node:fs";
import { chances, compareRatios, fractionText, percent, type Ratio } from "../../results/index.js";
import { initialValues } from "../../ui/param-controls.js";
import { rulePath, StudyError, type Rule } from "../kit/rule.js";
import { projectFile, readProjectFile } from "./files.js";
import { Formula } from "./formula.js";

const FOLDER = "data/formulas";

/** A file in data/formulas: a formula for the chance `P(k)` of each outcome of one result of one rule. */
export interface ClosedForm {
  readonly path: string;
  readonly rule: string;
  readonly result: string;
  /** What it means, for the page. */
  readonly says: string;
  readonly formula: Formula;
}

/** How a formula stands against the engine. */
export interface Held {
  /** How many chances were found equal. */
  readonly equal: number;
  /** The first that was not, and what to do about it. */
  readonly fault?: string;
}

function reading<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw new StudyError(
      `${path}: the formula cannot be worked out. ${(error as Error).message}. Mend it, or delete the file.`,
    );
  }
}

export function parseClosedForm(path: string, text: string): ClosedForm {
  const lines = text.split(/\r?\n/).map((line) => line.trim());
  const [rule, result, says] = ["rule", "result", "says"].map((name) => {
    const line = lines.find((line) => line.startsWith(`# ${name}:`));
    if (!line) throw new StudyError(`${path}:1:1: a formula needs a line that starts "# ${name}:".`);
    return line.slice(line.indexOf(":") + 1).trim();
  });
  const formula = reading(path, () => new Formula(lines.filter((line) => line && !line.startsWith("#"))));
  return { path, rule, result, says, formula };
}

export function closedFormsOf(slugs: readonly string[]): ClosedForm[] {
  const names = existsSync(projectFile(FOLDER)) ? readdirSync(projectFile(FOLDER)) : [];
  const paths = names.filter((name) => name.endsWith(".txt")).map((name) => `${FOLDER}/${name}`);
  const forms = paths.sort().map((path) => parseClosedForm(path, readProjectFile(path)));
  return slugs.flatMap((slug) => forms.filter(({ rule }) => rule === slug));
}

/** The file's own settings, then each param that the formula uses at each end of its range. */
function trials({ formula }: ClosedForm, { file: { params } }: Rule): Record<string, string>[] {
  const initial = initialValues(params);
  const ends = params.flatMap((param) => {
    const values = param.kind === "range" && formula.mentions(param.name) ? [param.min, param.max] : [];
    return values.filter((value) => value !== param.initial).map((value) => ({ ...initial, [param.name]: value }));
  });
  return [initial, ...ends];
}

function disagreement(form: ClosedForm, { file }: Rule, set: Record<string, string>, k: string, both: Ratio[]): string {
  const show = file.outline.find(({ label }) => label === form.result)!;
  const before = file.source.slice(0, show.from).split("\n");
  const used = Object.entries(set).filter(([name]) => form.formula.mentions(name));
  const at = used.length > 0 ? ` at ${used.map(([name, value]) => `${name} = ${value}`).join(", ")}` : "";
  const rounded = both.map((chance) => percent(chance, 2));
  const [engine, formula] = rounded[0] === rounded[1] ? both.map(fractionText) : rounded;
  return (
    `${rulePath(file.slug)}:${before.length}:${before.at(-1)!.length + 1}: "${form.result}" no longer matches its formula: ` +
    `the chance of ${k}${at} is ${engine} by the rule and ${formula} by the formula. ` +
    `If you meant to change the rule, delete ${form.path} or change it to match.`
  );
}

/** Holds a formula equal to the engine, fraction for fraction. */
export async function hold(form: ClosedForm, rule: Rule): Promise<Held> {
  let equal = 0;
  for (const set of trials(form, rule)) {
    const result = await rule.result(form.result, set);
    const formula = reading(form.path, () => form.formula.at(set));
    for (const [index, chance] of chances(result).entries()) {
      const { value } = result.outcomes[index];
      const predicted = reading(form.path, () => formula(value));
      if (compareRatios(chance, predicted) !== 0)
        return { equal, fault: disagreement(form, rule, set, value, [chance, predicted]) };
      equal++;
    }
  }
  return { equal };
}
