import { FileError, fileText } from "../file-text.js";
import { readBundle } from "./bundle.js";
import { showDrafts } from "./draft-list.js";
import { StorageError, type Draft } from "./drafts.js";
import type { Session } from "./session.js";

/** Reads a file that is no bundle, such as a rule. May throw a `FileError`. */
export type ReadPlain<Work> = (text: string, fileName: string) => Work;

/** Several times what a browser stores for a site. */
const largestFile = 30_000_000;

/** A file's first work, and a bundle's drafts. Undefined, with a warning, if it cannot be opened. */
export async function readFile<Work>(
  session: Session<Work>,
  file: File,
  readPlain: ReadPlain<Work>,
): Promise<{ first: Work; drafts: Draft<Work>[] } | undefined> {
  session.warn("file");
  try {
    const text = await fileText(file, largestFile);
    const { kind } = session.drafts;
    const drafts = readBundle(kind, text) ?? [];
    const works = drafts.length > 0 ? drafts.map(({ state }) => state) : [readPlain(text, file.name)];
    const excess = works.map((work) => kind.excess?.(work)).find(Boolean);
    if (excess) throw new FileError(excess);
    return { first: works[0], drafts };
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    return void session.warn("file", `${file.name} was not opened: ${error.message}`);
  }
}

/** Opens a file's work. Several drafts join the list, and none that is there is written over. */
export async function openFile<Work>(session: Session<Work>, file: File, readPlain: ReadPlain<Work>): Promise<void> {
  const read = await readFile(session, file, readPlain);
  if (!read) return;
  if (read.drafts.length < 2) return session.open(read.first, "file");
  try {
    session.drafts.add(read.drafts);
    session.check();
    showDrafts(session, `All ${read.drafts.length} drafts in ${file.name} are now here.`);
  } catch (error) {
    if (!(error instanceof StorageError)) throw error;
    session.open(read.first, "file");
    session.warn("file", `Not all of ${file.name} could be saved, so keep the file. ${error.message}`);
  }
}
