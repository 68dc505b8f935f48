import { RULE_ENDING } from "../language/files/endings.js";
import { gatherFiles, pathTo, ruleAt, type Files } from "../language/index.js";
import { fileName, withoutEnding } from "../notes/paths.js";
import { titleIn } from "../ui/rule-heading.js";
import { withPlainLineEnds } from "../ui/saved/read-state.js";
import type { OpenRule, State } from "../ui/saved/state.js";

// A rule's files are the other open rules, and then the copies that it holds: the site's, or the designer's own.

/** So that the tab "Core rules" is `core-rules.dice`. */
export function fileFor(name: string): string {
  const words = name
    .toLowerCase()
    .replace(RULE_ENDING, "")
    .match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["rule"];
  return `${words.join("-").slice(0, 60)}.dice`;
}

const heldBy = ({ files = {} }: OpenRule, path: string): string | undefined =>
  Object.entries(files).find(([held]) => pathTo(held) === path)?.[1];

function fileText(rules: readonly OpenRule[], index: number, path: string): string | undefined {
  const others = rules.filter(({ language }, at) => at !== index && !language);
  const isNamed = (name: string): boolean => name !== "" && /\.dice$/i.test(path) && fileFor(name) === fileFor(path);
  const open = others.find(({ file }) => file === path) ?? others.find(({ name }) => isNamed(name));
  return (
    open?.source ??
    heldBy(rules[index], path) ??
    others.find(({ source }) => isNamed(titleIn(source)))?.source ??
    others.map((other) => heldBy(other, path)).find((text) => text !== undefined)
  );
}

/** All that an open rule uses, and the paths of any that are nowhere to be found. */
export function filesOf(rules: readonly OpenRule[], index: number): { files: Files; missing: string[] } {
  const missing = new Set<string>();
  const read = (path: string): string | undefined => fileText(rules, index, path) ?? void missing.add(path);
  const { source, language } = rules[index];
  return { files: language ? {} : gatherFiles(source, read), missing: [...missing] };
}

export function holding(rule: OpenRule, files: Files): OpenRule {
  return Object.keys(files).length > 0 ? { ...rule, files: { ...rule.files, ...files } } : rule;
}

/** An open rule with copies of all that it uses, so that it works away from the others. */
export function standingAlone(rules: readonly OpenRule[], index: number): OpenRule {
  return holding(rules[index], filesOf(rules, index).files);
}

/** The rules but one. Each keeps a copy of whatever it had from that one. */
export function without(rules: readonly OpenRule[], closed: number): OpenRule[] {
  const left = rules.filter((_, index) => index !== closed);
  return left.map((rule, at) => {
    const used = Object.entries(filesOf(rules, at + Number(at >= closed)).files);
    return holding(rule, Object.fromEntries(used.filter(([path, text]) => fileText(left, at, path) !== text)));
  });
}

/** Where a link opens a rule beside one that holds a copy of it, the open one is that file. */
export function withFilesTied(state: State): State {
  const held = state.rules.flatMap(({ files = {} }) => Object.entries(files));
  const rules = state.rules.map((rule) => {
    const [path] = held.find(([, text]) => withPlainLineEnds(text) === rule.source) ?? [];
    const isTaken = state.rules.some(({ file }) => file !== undefined && file === path);
    return path === undefined || rule.file !== undefined || isTaken ? rule : { ...rule, file: pathTo(path) };
  });
  return held.length > 0 ? { ...state, rules } : state;
}

/** One of a rule's files, as a rule to open beside it. */
export function openedFile(path: string, files: Files): OpenRule {
  const { source, files: own } = ruleAt(path, files);
  return holding({ name: withoutEnding(fileName(path)), file: path, source: withPlainLineEnds(source), set: {} }, own);
}
