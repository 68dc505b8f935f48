// A rule's `title` and `about`, which pages show apart from its workings.
import { literal, type Program, type Reading } from "../language/index.js";
import { isHeading } from "../language/program.js";
import { matches, tokenize, type Token } from "../language/syntax/lexer.js";

/** The first label that follows a keyword. It can be read through a fault. */
export function labelAfter(keyword: string, source: string): Token | undefined {
  const tokens = tokenize(source);
  return tokens.find(({ type }, at) => type === "label" && at > 0 && matches(tokens[at - 1], keyword));
}

/** Empty if it has none. */
export const titleIn = (source: string): string => labelAfter("title", source)?.text ?? "";

export function retitled(source: string, title: string): string {
  const [old, label] = [labelAfter("title", source), literal(title, "label")];
  return old ? source.slice(0, old.from) + label + source.slice(old.to) : `title ${label}\n${source}`;
}

export function withoutHeading({ source, outline }: Program): string {
  return outline
    .filter(isHeading)
    .reduceRight((text, { from, to }) => text.slice(0, from) + text.slice(to).replace(/^[ \t]*;?\s*/, ""), source);
}

/** The rule in plain English, but for its heading. */
export function workingReadings(program: Program): Reading[] {
  const starts = program.outline.filter(isHeading).map(({ from }) => from);
  return program.explain().filter(({ from }) => !starts.includes(from));
}
