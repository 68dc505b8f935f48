import { RuleError, type Files, type Language, type Program } from "../language/index.js";
import { frontEndOf, isLoaded } from "../tools/languages.js";
import type { RuleText } from "../tools/tool.js";
import type { Values } from "../ui/param-controls.js";
import { labelAfter } from "../ui/rule-heading.js";
import type { OpenRule } from "../ui/saved/state.js";
import { filesOf } from "./files.js";
import { settingsFor } from "./settings.js";

/** An open rule, read but not run. */
export interface ParsedRule {
  /** No two open rules have the same. */
  readonly name: string;
  /** What it goes by if the designer has not named it. */
  readonly title: string;
  readonly source: string;
  readonly language?: Language;
  readonly files: Files;
  /** The paths of the files that it names and does not have. */
  readonly missing: readonly string[];
  /** Through a fault, the last that had none. */
  readonly program?: Program;
  readonly fault?: RuleError;
  /** The value of every param. */
  readonly settings: Values;
}

type Compiled = Pick<ParsedRule, "source" | "language" | "files" | "program" | "fault">;

let latest: Compiled | undefined;

function isOf(known: Compiled | undefined, { source, language, files = {} }: RuleText): known is Compiled {
  const paths = Object.keys({ ...known?.files, ...files });
  const isRead = (known?.program ?? known?.fault) !== undefined;
  return (
    isRead &&
    known?.source === source &&
    known.language === language &&
    paths.every((path) => known.files[path] === files[path])
  );
}

/** Remembers its last answer, since an edit asks several times. Until its language has come, it has no program and no fault. */
export function compiled({ source, language, files = {} }: RuleText): Compiled {
  const text = { source, language, files };
  if (isOf(latest, text)) return latest;
  if (!isLoaded(text)) return text;
  try {
    return (latest = { ...text, program: frontEndOf(language).compile(source, files) });
  } catch (error) {
    if (!(error instanceof RuleError)) throw error;
    return (latest = { ...text, fault: error });
  }
}

/** A rule's title, or else its first result's label. Through a fault, what can still be read, or the `last` that it had. */
export function titleOf({ source, program }: Compiled, last?: string): string {
  const title = program ? program.title : (labelAfter("title", source)?.text ?? last);
  const label = program ? program.outline.find(({ kind }) => kind === "show")?.label : labelAfter("show", source)?.text;
  return title?.trim().slice(0, 120) || (label && label.length <= 40 && label.trim()) || "My rule";
}

/** Reads the rules whose text or files have changed since `before`. `firstTitle` is what their draft is called. */
export function parseRules(
  rules: readonly OpenRule[],
  before: readonly ParsedRule[],
  firstTitle?: string,
): ParsedRule[] {
  const parsed = rules.map(({ name, source, language, set }, index) => {
    const last = before.length === rules.length ? before[index] : before.find((rule) => rule.source === source);
    const { files, missing } = filesOf(rules, index);
    const text = { source, language, files };
    const read: Compiled = isOf(last, text) ? last : compiled(text);
    const title = last === read ? last!.title : titleOf(read, last?.title ?? (index === 0 ? firstTitle : undefined));
    const program = read.program ?? (last?.language === language ? last?.program : undefined);
    const settings = settingsFor(program?.params ?? [], set);
    return { name: name.trim() || title, title, ...text, missing, program, fault: read.fault, settings };
  });
  return parsed.map((rule, index) => {
    const first = parsed.findIndex(({ name }) => name === rule.name) === index;
    return first ? rule : { ...rule, name: `${rule.name} (${index + 1})` };
  });
}
