// The files that live in a notebook, and their names.
import { filesNamed, pathTo, type Files } from "../language/index.js";
import { fileBlock, fileOf, type Block } from "../notes/blocks.js";
import { endingOf, fileName, isRule, withoutEnding } from "../notes/paths.js";
import { labelSource } from "../tools/shared/source-text.js";
import { retitled, titleIn } from "../ui/rule-heading.js";
import { withPlainLineEnds } from "../ui/saved/read-state.js";

export interface NoteFile {
  readonly name: string;
  readonly content: string;
}

export function filesIn(blocks: readonly Block[]): NoteFile[] {
  return blocks.flatMap((block) => (block.kind === "rule" || block.kind === "table" ? (fileOf(block) ?? []) : []));
}

/** `Steady volley` gives `steady-volley`, which needs no quotes or escapes wherever it is written. */
export function stemOf(title: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["untitled"];
  return words.slice(0, 5).join("-").slice(0, 40);
}

/** The name wanted, or else the same with the first number that no file here has. */
export function freeName(wanted: string, files: readonly NoteFile[]): string {
  const taken = new Set(files.map(({ name }) => name.toLowerCase()));
  let name = wanted;
  for (let n = 2; taken.has(name.toLowerCase()); n++) name = `${withoutEnding(wanted)}-${n}${endingOf(wanted)}`;
  return name;
}

/** Adds a file at the end, unless one here has the same text. Gives its name. A title that is taken gains a number. */
export function addFile(blocks: Block[], wanted: string, content: string): string {
  const files = filesIn(blocks).filter(({ name }) => endingOf(name) === endingOf(wanted));
  const plain = (text: string): string => withPlainLineEnds(text).trim();
  const title = isRule(wanted) && titleIn(content);
  for (let n = 2, text = content; ; text = retitled(content, `${title} ${n++}`)) {
    const twin = files.find((file) => plain(file.content) === plain(text));
    if (twin) return twin.name;
    if (title && files.some((file) => titleIn(file.content) === titleIn(text))) continue;
    const name = freeName(wanted, filesIn(blocks));
    blocks.push(fileBlock(name, withPlainLineEnds(text)));
    return name;
  }
}

/** A rule's text, once the files that it names have been added under whatever names are free. */
export function withFilesAdded(blocks: Block[], text: string, files: Files, path = ""): string {
  const changes = filesNamed(text).flatMap(({ name, from, to }) => {
    const used = pathTo(name, path);
    if (!Object.hasOwn(files, used)) return [];
    const { [used]: content, ...others } = files;
    const wanted = stemOf(withoutEnding(fileName(used))) + (isRule(used) ? ".dice" : ".csv");
    return { from, to, added: addFile(blocks, wanted, withFilesAdded(blocks, content, others, used)) };
  });
  return changes.reduceRight(
    (rest, { from, to, added }) => rest.slice(0, from) + labelSource(added) + rest.slice(to),
    text,
  );
}

/** Renames a file in a block's text, whether the block is that file or refers to it. */
export function renamed(block: Block, from: string, to: string): Block {
  const name = from.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  const text = block.text.replace(new RegExp(`(?<![\\p{L}\\p{N}_./-])${name}(?![\\p{L}\\p{N}_-])`, "giu"), () => to);
  if (text === block.text) return block;
  // The file's mark goes with its ending.
  const file = endingOf(from) !== endingOf(to) && fileOf({ ...block, text });
  return { ...block, text: file && file.name === to ? fileBlock(to, file.content).text : text };
}
