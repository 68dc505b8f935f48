// The blocks that the Add buttons start from. Each works as it stands.
import { csvFormatRows, tsvParseRows } from "d3-dsv";
import { languageOf, markFor } from "../language/files/endings.js";
import { filesNamed, type Language, type Program } from "../language/index.js";
import { figureBlock, fileBlock, type Block } from "../notes/blocks.js";
import type { NoteView } from "../notes/note-view.js";
import { isRule, withoutEnding } from "../notes/paths.js";
import { readRows } from "../text/rows.js";
import { freeName, stemOf, type NoteFile } from "./files.js";
import { variantOf } from "./rules.js";

/** The notebook's rules. Two that have one title are told apart by their files. */
export function rulesOf({ files }: NoteView): { name: string; title: string }[] {
  const rules = files.filter(({ name }) => isRule(name));
  return rules.map(({ name, program }) => {
    const title = program?.title;
    const shared = rules.some((other) => other.name !== name && other.program?.title === title);
    return { name, title: !title ? name : shared ? `${title} (${name})` : title };
  });
}

export function programOf({ files }: NoteView, wanted?: string): Program | undefined {
  return files.find(({ name }) => name === wanted)?.program;
}

/** The file that a rule is a variant of. A copy that takes its params from a rule with results counts as one. */
export function originalOf(view: NoteView, name: string): string | undefined {
  const { variantOf, source = "" } = programOf(view, name) ?? {};
  const copied = name.replace(/-variant(-\d+)?(?=\.anydice$)/, "");
  if (copied !== name && programOf(view, copied)) return copied;
  const used = filesNamed(source).find(({ isSheet }) => !isSheet)?.name;
  return variantOf ?? (programOf(view, used)?.outline.some(({ kind }) => kind === "show") ? used : undefined);
}

/** What to set beside `subject`, with the baseline first: its original or variant, or else a rule with a result in common. */
export function pairFor(view: NoteView, subject: string): string[] {
  const names = rulesOf(view).map(({ name }) => name);
  const pairs = names.flatMap((name) => {
    const original = originalOf(view, name);
    return original ? [[original, name]] : [];
  });
  const labels = (name: string): string[] => programOf(view, name)?.outline.flatMap(({ label }) => label ?? []) ?? [];
  const others = names.filter((name) => name !== subject);
  const alike = others.find((name) => labels(name).some((label) => labels(subject).includes(label)));
  const own = pairs.find((pair) => pair[1] === subject) ?? pairs.find((pair) => pair[0] === subject);
  return (
    own ?? (alike ? undefined : pairs.at(-1)) ?? names.filter((name) => [subject, alike ?? others[0]].includes(name))
  );
}

/** `subject`, unless it has no profiles and another rule has. */
export function withUnits(view: NoteView, subject: string): string {
  const names = [subject, ...rulesOf(view).map(({ name }) => name)];
  return names.find((name) => programOf(view, name)?.profiles.length) ?? subject;
}

export function ruleBlock(view: NoteView, title: string, source: string, language?: Language): Block {
  return fileBlock(freeName(`${stemOf(title)}.${markFor(language)}`, view.files), source);
}

export function variantBlock(view: NoteView, name: string, program: Program): Block {
  // AnyDice has no way to build on another program.
  if (languageOf(name)) return ruleBlock(view, `${withoutEnding(name)} variant`, program.source, "anydice");
  const titles = view.files.map((file) => file.program?.title);
  const first = `${program.title ?? withoutEnding(name)} variant`;
  let title = first;
  for (let n = 2; titles.includes(title); n++) title = `${first} ${n}`;
  return ruleBlock(view, title, variantOf(name, program, title));
}

/** A rule's odds; or, for a variant, what it changes. */
export function firstFigure(view: NoteView, rule: string): Block {
  const original = originalOf(view, rule);
  return figureBlock(original ? ["compare", original, rule] : ["eval", rule]);
}

/** A spreadsheet pastes its cells with tabs between them, which would not survive an email. */
export function asCsv(text: string): string {
  return /^.*\t/.test(text) ? csvFormatRows(tsvParseRows(text)) : text;
}

export function tableBlock(view: NoteView, text = ""): Block {
  return fileBlock(freeName("units.csv", view.files), asCsv(text));
}

/** A rule that reads a spreadsheet as profiles, and shows one of its columns for a chosen row. */
export function profilesBlock(view: NoteView, { name, content }: NoteFile): Block {
  const word = (text: string): string => (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join("_");
  const [headings = [], first = []] = readRows(content, Boolean).rows.map((row) => row.map(({ text }) => text));
  const [stem, columns] = [word(withoutEnding(name)), headings.slice(1).map(word)];
  const table = /^\p{L}/u.test(stem) ? stem : "units";
  const title = withoutEnding(name).replace(/^./u, (letter) => letter.toUpperCase());
  const lines = [
    `title "${title}"`,
    `profiles ${table} from "${name}"`,
    `param chosen = "${first[0]}" in ${table} "${headings[0] || "Row"}"`,
    "",
    `# Its columns are ${columns.map((column) => `chosen.${column}`).join(", ")}.`,
    `show "${headings[1]}" = chosen.${columns[0]}`,
  ];
  return ruleBlock(view, title, lines.join("\n"));
}
