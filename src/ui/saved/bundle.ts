import { FileError } from "../file-text.js";
import { draftFormat, newId, readDraft, type Draft } from "./drafts.js";
import type { Kind } from "./kind.js";

export const bundleEnding = "oddsmith.json";

/** Any number of drafts as the text of one file. */
export function bundleText<Work>(kind: Kind<Work>, drafts: readonly Omit<Draft<Work>, "writer">[]): string {
  const entries = drafts.map(({ id, title, saved, from, state }) => ({ id, title, saved, from, state }));
  return `${JSON.stringify({ oddsmith: kind.id, format: draftFormat, drafts: entries }, undefined, 2)}\n`;
}

/** Undefined if the text is no bundle at all. Throws a `FileError` unless all of a bundle can be read. */
export function readBundle<Work>(kind: Kind<Work>, text: string): Draft<Work>[] | undefined {
  if (!/^\s*\{\s*"/.test(text)) return undefined;
  const damaged = new FileError("it is cut off or damaged. Download it again.");
  let json: Record<string, unknown>;
  try {
    json = JSON.parse(text) as typeof json;
  } catch {
    throw damaged;
  }
  if (json.oddsmith !== kind.id) throw new FileError(`it was not downloaded from ${kind.list} or from this page.`);
  if (json.format !== draftFormat) throw new FileError("it was made by a newer Oddsmith than this site runs.");
  const drafts = (Array.isArray(json.drafts) ? (json.drafts as ({ id?: unknown } | null)[]) : []).map((entry) => {
    return readDraft(kind, typeof entry?.id === "string" ? entry.id : newId(), entry);
  });
  if (drafts.length === 0 || !drafts.every((draft) => draft !== undefined)) throw damaged;
  return drafts;
}
