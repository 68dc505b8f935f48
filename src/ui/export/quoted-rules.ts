import { compile } from "../../language/index.js";
import type { Subject } from "../../report/index.js";
import { distinct } from "../../results/index.js";
import { withoutHeading } from "../rule-heading.js";

export interface QuotedRule {
  readonly heading: string;
  readonly lines: readonly string[];
  /** The indices of the lines that the first rule lacks. */
  readonly changed: readonly number[];
}

const mostLines = 30;

/** The lines that decide the odds: no title, account or comment lines. */
function workings({ source, language, files }: Subject): string[] {
  // In AnyDice, a line that starts with # is no comment.
  if (language) return source.split("\n").filter((line) => !/^\s*(\\[^\\]*\\\s*)?$/.test(line));
  const code = withoutHeading(compile(source, files));
  return code.split("\n").filter((line) => !/^[\s;]*(#|$)/.test(line));
}

function capped(lines: readonly string[]): readonly string[] {
  return lines.length > mostLines
    ? [...lines.slice(0, mostLines - 1), `… and ${lines.length - mostLines + 1} more lines`]
    : lines;
}

/** The rules behind a picture. A long variant that only rewrites lines of the first rule is quoted by those lines. */
export function quotedRules(subjects: readonly Subject[]): QuotedRule[] {
  const rules = distinct(subjects, ({ source }) => source);
  const texts = rules.map(workings);
  return rules.map(({ name, language }, index) => {
    const [first, lines] = [texts[0], texts[index]];
    const changed = [...lines.keys()].filter((at) => !first.includes(lines[at]));
    const variant = changed.length <= lines.length / 2;
    const rewritten =
      lines.length === first.length && lines.every((line, at) => changed.includes(at) || line === first[at]);
    if (variant && rewritten && lines.length > 8 && changed.length > 0) {
      const edits = changed.flatMap((at) => [`was: ${first[at].trim()}`, `now: ${lines[at].trim()}`]);
      const bold = changed.map((_, at) => 2 * at + 1);
      return { heading: `${name}: the same, but for`, lines: capped(edits), changed: bold };
    }
    return {
      heading: (rules.length > 1 ? name : "The rule") + (language ? ", in AnyDice" : ""),
      lines: capped(lines),
      changed: variant ? changed : [],
    };
  });
}
