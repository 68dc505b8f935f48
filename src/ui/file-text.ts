import { decodeText } from "../text/decode-text.js";

/** A file that cannot be opened. The message follows its name and "was not opened:". */
export class FileError extends Error {
  override readonly name = "FileError";
}

/** The text of a file that the reader has chosen. Rejects with a `FileError`. */
export async function fileText(file: File, mostBytes: number): Promise<string> {
  if (file.size > mostBytes) throw new FileError(`at over ${mostBytes / 1e6} MB, it is far too large.`);
  const bytes = await file.arrayBuffer().catch(() => undefined);
  if (!bytes) throw new FileError("the browser could not read it.");
  const text = decodeText(new Uint8Array(bytes));
  if (text === undefined) throw new FileError("it is not plain text. Save it as a text file.");
  if (text.trim() === "") throw new FileError("it is empty.");
  return text;
}
