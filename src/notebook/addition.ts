// What "Add to notebook" writes: a figure, after whichever of its rules and files the notebook lacks.
import { markFor } from "../language/files/endings.js";
import { joinBlocks, splitBlocks, type Block } from "../notes/blocks.js";
import { loadLanguages } from "../tools/languages.js";
import { loadTool } from "../tools/list.js";
import { toolRules } from "../tools/run.js";
import { mostRules, type Tool, type ToolRule } from "../tools/tool.js";
import type { Asked } from "../ui/calculator/protocol.js";
import { retitled } from "../ui/rule-heading.js";
import { stateOf } from "../ui/saved/rule-links.js";
import { writeFigure, type Address } from "./figure.js";
import { addFile, stemOf, withFilesAdded } from "./files.js";
import { sharingParams } from "./rules.js";

/** What a study's link to the workbench asks. */
function askedBy(fragment: string): Asked {
  const { rules, baseline, panel, view, tools } = stateOf(fragment)!;
  const sources = rules.map((rule, at) => ({
    ...rule,
    result: (at === baseline?.rule && baseline.result) || rule.result,
  }));
  const plain = panel === "results" || panel === "compare";
  const options = plain ? { view } : (Object(tools[panel]) as Asked["options"]);
  return { command: panel === "results" ? "eval" : panel, rules: sources, options };
}

/** Adds each rule, and gives its file's name. A notebook calls a rule by its title, so a name that it had goes there. */
function addRules(blocks: Block[], rules: readonly ToolRule[]): Map<ToolRule, string> {
  const original = rules.find(({ name }) => name === "Original") ?? rules.find(({ baseline }) => baseline) ?? rules[0];
  const oneText = rules.length > 1 && rules.every(({ source }) => source === original.source);
  const names = new Map<ToolRule, string>();
  for (const rule of new Set([original, ...rules])) {
    const { name, named, source, language, program, files = {} } = rule;
    if (language) {
      names.set(rule, addFile(blocks, `${stemOf(name)}.${markFor(language)}`, source));
      continue;
    }
    const own = program.title ?? "";
    const title = /^Variant( \d+)?$/.test(name) && own ? `${own} (${name.toLowerCase()})` : name;
    const renamed = named && !oneText && name !== own && name !== "Original";
    const shared =
      source === original.source || original.language
        ? source
        : sharingParams(program, names.get(original)!, original.program);
    const text = withFilesAdded(blocks, renamed ? retitled(shared, title) : shared, files);
    names.set(rule, addFile(blocks, `${stemOf(renamed ? title : own || name)}.dice`, text));
  }
  return names;
}

/** The rules of each figure, in the places that a command gives them. A sweep of several rules needs a figure each. */
function lineups<Rule extends ToolRule>(tool: Tool, rules: readonly Rule[]): Rule[][] {
  const baseline = rules.find((rule) => rule.baseline) ?? (rules.length > mostRules(tool) ? rules.at(-1) : undefined);
  const place = tool.rules.findIndex((word) => word.includes("BASELINE"));
  const others = rules.filter((rule) => rule !== baseline);
  if (!baseline || place < 0) return [[...rules]];
  if (place === 0) return [[baseline, ...others]];
  if (others.length > place) return others.map((rule) => [rule, baseline]);
  // No command can name a baseline and leave out a rule before it, such as a defender.
  return others.length < place ? [[baseline], others] : [[...others, baseline]];
}

/** `asked` may be the fragment of a link to the workbench. The notebook's own text is left as it is. */
export async function withFigure(markdown: string, asked: Asked | string): Promise<string> {
  const { command, rules: sources, options: given } = typeof asked === "string" ? askedBy(asked) : asked;
  const tool = await loadTool(command);
  await loadLanguages(sources);
  const blocks = splitBlocks(markdown);
  const rules = toolRules(sources);
  const options = { ...(typeof asked === "string" && tool.suggest?.(rules)), ...given };
  const names = addRules(blocks, rules);
  const varied: string[] = [];
  for (const [name, { kind }] of Object.entries(tool.options)) {
    const texts = [options[name] ?? []].flat().map(String);
    if (kind === "axis") varied.push(...texts.map((text) => text.split("=")[0]));
    if (kind === "file" && texts.length > 0) options[name] = addFile(blocks, `${name}.csv`, texts[0]);
  }
  // A param that has been moved keeps its value. The rest follow the notebook's sliders.
  const isMoved = (param: string): boolean =>
    rules.some(({ program, set }) =>
      program.params.some(({ name, initial }) => name === param && String(set[name] ?? initial) !== initial),
    );
  const addressOf = (rule: ToolRule): Address => {
    const fixed = rule.program.params.filter(({ name }) => (varied.includes(name) && rule.held) || isMoved(name));
    const set = fixed.flatMap(({ name, initial }) =>
      rule !== rules[0] && varied.includes(name) && !rule.held ? [] : [[name, String(rule.set[name] ?? initial)]],
    );
    return { name: names.get(rule)!, set: Object.fromEntries(set), result: rule.result };
  };
  const figures = lineups(tool, rules).map((lineup) =>
    writeFigure({ tool, rules: lineup.map(addressOf), options, caption: "" }),
  );
  return joinBlocks([...blocks, ...figures]);
}
