// Rules that the notebook writes, so that a designer starts from one that works.
import type { OutlineEntry, Program } from "../language/index.js";
import { isHeading } from "../language/program.js";
import { labelSource } from "../tools/shared/source-text.js";
import { retitled } from "../ui/rule-heading.js";

export const textOf = ({ text }: Program, { from, to }: OutlineEntry): string => text.slice(from, to);

/** The statements that a variant can replace. */
export function partsOf({ outline }: Program): OutlineEntry[] {
  return outline.filter(({ kind, name, label }) => kind !== "other" && (name ?? label) !== undefined);
}

/** A variant can replace rules and labelled results, but no step outside them. */
function isReplaceable(program: Program): boolean {
  return program.outline.every(
    (one) => one.kind !== "other" && (one.kind !== "show" || /^show\s+"[^"]*"\s*=/i.test(textOf(program, one))),
  );
}

const isDeclaration = ({ kind }: OutlineEntry): boolean => /^(param|profiles|order)$/.test(kind);

/**
 * A copy of the rule in the file `name`, rewritten to take its params from there, so that one slider moves both. It
 * is left as it is unless it is sure to mean the same.
 */
export function sharingParams(copy: Program, name: string, original: Program): string {
  const texts = (program: Program): string[] =>
    program.outline.filter(isDeclaration).map((one) => textOf(program, one));
  const parts = (program: Program): string =>
    partsOf(program)
      .map((one) => [one.kind, one.name, one.label])
      .join();
  const plain = [copy, original].every(({ outline }) =>
    outline.every(({ kind, file }) => !file && !/use|variant/.test(kind)),
  );
  if (!plain || original.params.length === 0 || texts(copy).join() !== texts(original).join()) return copy.source;
  const replaces = isReplaceable(copy) && isReplaceable(original) && parts(copy) === parts(original);
  // `use` leaves out the original's steps and results, but would bring its rules.
  const first = copy.outline.find((one) => !isHeading(one))!;
  if (!isDeclaration(first) || (!replaces && original.outline.some(({ kind }) => kind === "rule"))) return copy.source;
  return copy.outline.filter(isDeclaration).reduceRight((text, one) => {
    const rest = text.slice(one.to).replace(one === first ? /^[ \t]*#.*/ : /^[ \t;]*(#.*)?\n?/, "");
    return (
      text.slice(0, one.from) + (one === first ? `${replaces ? "variant of" : "use"} ${labelSource(name)}` : "") + rest
    );
  }, copy.source);
}

const mostCopied = 3;

/** Starts with the lines that are likeliest to be changed, or with a copy if it has steps and no rule to replace. */
export function variantOf(name: string, program: Program, title: string): string {
  const [rules, shows] = ["rule", "show"].map((wanted) => partsOf(program).filter(({ kind }) => kind === wanted));
  const copied = (rules.length > 0 ? rules : shows).slice(0, mostCopied).map((part) => textOf(program, part));
  if (rules.length > 0 || isReplaceable(program))
    return [`title ${labelSource(title)}`, `variant of ${labelSource(name)}`, ...copied].join("\n");
  const copy = sharingParams(program, name, program);
  const sliders = copy === program.source && program.params.length > 0 ? ", and its sliders are its own" : "";
  return `# A copy of ${name}. Its steps do not follow changes made there${sliders}.\n${retitled(copy, title)}`;
}
