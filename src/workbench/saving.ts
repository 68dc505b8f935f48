import { languageOf } from "../language/files/endings.js";
import type { Language } from "../language/index.js";
import { FileError } from "../ui/file-text.js";
import { titleIn } from "../ui/rule-heading.js";
import type { Kind } from "../ui/saved/kind.js";
import { readState, withPlainLineEnds } from "../ui/saved/read-state.js";
import { fragmentOf } from "../ui/saved/rule-links.js";
import { stateWith, type OpenRule, type State } from "../ui/saved/state.js";
import { withFamilies } from "./families.js";
import { filesOf, holding, standingAlone, withFilesTied } from "./files.js";
import { compiled, titleOf } from "./parsed.js";

const longestRule = 1_000_000;

/** Two rules with one source still differ if their files do. */
function wholeText(rules: readonly OpenRule[], index: number): string {
  const { source, language } = rules[index];
  return JSON.stringify([source, language, filesOf(rules, index).files]);
}

/** How open rules are kept, listed and shared. */
export const openRules: Kind<State> = {
  id: "draft",
  list: "My rules",
  read: readState,
  prepare: (state) => withFamilies(withFilesTied(state)),
  fragment: fragmentOf,
  writing: ({ rules }) =>
    JSON.stringify(
      rules.map(({ name, source, files, language }) => [name, source, ...[files, language].filter(Boolean)]),
    ),
  title({ rules }, last) {
    const [{ name }] = rules;
    if (!/^(Original|Variant( \d+)?|)$/.test(name)) return name;
    const title = titleOf(compiled(standingAlone(rules, 0)), last);
    return name.startsWith("Variant") && title !== last ? `${title} (${name})` : title;
  },
  detail: ({ rules }) => (rules.length > 1 ? rules.map(({ name }) => name || "unnamed").join(", ") : ""),
  closed(before, after) {
    if (after.rules.length >= before.rules.length) return [];
    const left = after.rules.map((_, index) => wholeText(after.rules, index));
    const gone = before.rules.flatMap((_, index) =>
      left.includes(wholeText(before.rules, index)) ? [] : standingAlone(before.rules, index),
    );
    return gone.map(({ name, source, language, set, result, files = {} }) =>
      stateWith([holding({ name, source, ...(language && { language }), set, result }, files)]),
    );
  },
};

const noteStart = (language?: Language): string => `\n${language ? "\\" : "#"} In the workbench: `;

/** One rule as a file. A name or settings that its text does not give go in a comment on the last line. */
export function ruleFileText({ name, source, language, set }: OpenRule): string {
  const named = name !== "" && name !== titleOf(compiled({ source, language }));
  const moved = Object.keys(set).length > 0;
  if (!named && !moved) return source;
  // JSON leaves these as they are, and they would end the comment.
  const json = JSON.stringify({ name, set }).replace(
    /[\u0085\u2028\u2029]/g,
    (end) => `\\u${end.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  // A backslash ends a comment in AnyDice.
  return `${source}${noteStart(language)}${language ? `${json.replace(/[%\\]/g, encodeURIComponent)} \\` : json}\n`;
}

function notedRule(text: string, language?: Language): State | undefined {
  const at = text.lastIndexOf(noteStart(language));
  if (at < 0) return undefined;
  try {
    const note = text.slice(at + noteStart(language).length);
    const { name, set } = JSON.parse(language ? decodeURIComponent(note.replace(/\\\s*$/, "")) : note) as Record<
      string,
      unknown
    >;
    return readState({ rules: [{ name, set, language, source: text.slice(0, at) }] });
  } catch {
    return undefined;
  }
}

/** A rule with no title is named after its file. */
export function readRuleFile(text: string, fileName: string): State {
  if (text.length > longestRule) throw new FileError("at over 1 MB, it is far too large to be a rule.");
  const source = withPlainLineEnds(text);
  const name = titleIn(source) ? "" : fileName.replace(/\.(dice|anydice|txt)$/i, "");
  const language = languageOf(fileName.replace(/\.txt$/i, ""));
  return notedRule(source, language) ?? stateWith([{ name, source, ...(language && { language }), set: {} }]);
}
