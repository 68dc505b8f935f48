import type { Param, Program } from "../../language/program.js";
import type { Subject } from "../../report/index.js";
import { capital, isNumberText, numberText, plainValue, typedRatio } from "../../results/index.js";
import type { ToolRule } from "../tool.js";

/** What an unnamed rule goes by: its title, or else the label of its first result. */
export function titleOf(program?: Program): string {
  const label = program?.outline.find(({ kind }) => kind === "show")?.label;
  return program?.title?.trim().slice(0, 120) || (label && label.length <= 40 && label.trim()) || "My rule";
}

export function captionOf({ caption, name }: Param): string {
  return caption ?? capital(name.replaceAll("_", " "));
}

/** A param's value as a designer reads it: `0.05`, `−1`, `yes`. */
export function settingText({ kind }: Param, value: string): string {
  if (kind === "boolean") return value === "true" ? "yes" : "no";
  return kind !== "label" && isNumberText(value) ? plainValue(value).replace("-", "−") : value;
}

/** `Inches to charge = 7, bonus = 1`: each by its caption, if it has one to itself. */
export function settingsWords(program: Pick<Program, "params">, settings: Readonly<Record<string, string>>): string {
  const params = program.params.filter(({ name }) => Object.hasOwn(settings, name));
  return Object.entries(settings)
    .map(([name, value]) => {
      const param = params.find((own) => own.name === name)!;
      return `${nameAmong(param, params)} = ${settingText(param, value)}`;
    })
    .join(", ");
}

/** A param's caption, unless it has none or shares it with another of these. */
export function nameAmong({ name, caption }: Param, params: readonly Param[]): string {
  return caption && params.filter((other) => other.caption === caption).length === 1 ? caption : name;
}

/** A param's value in a rule, as an outcome is written. */
export function settingOf({ set }: Pick<ToolRule, "set">, param: Param): string {
  const given = String(Object.entries(set).find(([typed]) => typed.normalize() === param.name)?.[1] ?? param.initial);
  if (param.kind === "boolean") return String(/^(true|yes)$/i.test(given.trim()));
  // A label such as "+1" or "50%" could pass for a number.
  const isLabel = param.kind === "label" || (param.kind === "choice" && param.choices.includes(given));
  const number = isLabel ? undefined : typedRatio(given);
  return number ? numberText(number) : given.replace(/^"(.*)"$/, "$1");
}

/** A rule and how its params stand, but for those that the tool varies. */
export function subjectOf(rule: ToolRule, varied: readonly string[] = []): Subject {
  const settings = rule.program.params
    .filter((param) => !varied.includes(param.name))
    .map((param) => ({
      name: param.name,
      caption: captionOf(param),
      value: settingText(param, settingOf(rule, param)),
    }));
  return { name: rule.name, source: rule.source, language: rule.language, files: rule.files, settings };
}

/** A heading for one of a rule's results: `Black Powder: giving an order · Moves`. */
export function resultTitle({ program }: Pick<ToolRule, "program">, label: string): string {
  return !program.title || label.startsWith(program.title) ? label : `${program.title} · ${label}`;
}
