import { h } from "../markup/index.js";
import { showDialog } from "./dialog.js";
import { toast } from "./toast.js";

/** Saves a file named after a title. */
export function download(title: string, ending: string, content: BlobPart, type: string): void {
  const stem = title
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, "-")
    .slice(0, 60)
    .replace(/^-|-$/g, "");
  const href = URL.createObjectURL(new Blob([content], { type }));
  h("a", { href, download: `${stem || "rule"}.${ending}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Where the clipboard is out of reach, as on a plain http site, shows the text to be copied by hand. */
export async function copyText(text: string, what: string, reminder = ""): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    toast(`${what} copied.${reminder}`);
  } catch {
    const box = h("textarea", { readonly: true, rows: 8, "aria-label": what }, text);
    showDialog(what, h("p", {}, "This browser would not copy it for you. Copy it from here."), box);
    box.focus();
    box.select();
  }
}

export function takeDroppedFiles(area: HTMLElement, take: (file: File) => void): void {
  area.addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  area.addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    take(file);
  });
}

/** `endings` is a list such as `.dice,.txt`, or empty for any. */
export function chooseFile(endings: string, take: (file: File) => void): void {
  const input = h("input", { type: "file", onchange: () => input.files?.[0] && take(input.files[0]) });
  // A phone greys out files whose ending it does not know.
  if (!matchMedia("(pointer: coarse)").matches) input.accept = endings;
  input.click();
}
