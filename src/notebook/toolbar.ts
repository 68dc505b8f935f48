import { h, type Child } from "../markup/index.js";
import { markdownOfPage, singlePageHere } from "../notes/single-page.js";
import { showDialog } from "../ui/dialog.js";
import { FileError } from "../ui/file-text.js";
import { menu } from "../ui/menu.js";
import { onceButton } from "../ui/picker.js";
import { openFile, showDrafts, type Session } from "../ui/saved/index.js";
import { toast } from "../ui/toast.js";
import { chooseFile, copyText, download } from "../ui/transfer.js";
import { fileBlock, joinBlocks } from "../notes/blocks.js";
import { endingOf, withoutEnding } from "../notes/paths.js";
import { stemOf } from "./files.js";
import { notebooks, type Notebook } from "./saving.js";

function savedIn(page: string): string | undefined {
  try {
    return markdownOfPage(page);
  } catch {
    throw new FileError("it is damaged, or was saved by a newer Oddsmith than this site runs.");
  }
}

/** A note, or a page that was saved from one. A rule or a spreadsheet starts a notebook. */
export function readNotebookFile(text: string, name: string): Notebook {
  const ending = endingOf(name).toLowerCase();
  const isPage = /^\.html?$/.test(ending) || /^\s*<!doctype html/i.test(text);
  const file = /^\.(dice|anydice|csv)$/.test(ending) && fileBlock(stemOf(withoutEnding(name)) + ending, text);
  const notebook = notebooks.read({ markdown: isPage ? savedIn(text) : file ? joinBlocks([file]) : text });
  if (!notebook) throw new FileError("this page was not saved from a notebook.");
  return notebook;
}

export function chooseNotebook(session: Session<Notebook>): void {
  chooseFile(
    ".md,.markdown,.html,.json,.txt,.dice,.anydice,.csv",
    (file) => void openFile(session, file, readNotebookFile),
  );
}

function askToSave(faults: readonly string[], save: () => void): void {
  const anyway = onceButton("Save anyway", () => (dialog.close(), save()));
  const dialog = showDialog(
    "This notebook has faults",
    h("p", {}, "Your readers may see them in place of its figures."),
    faults.slice(0, 3).map((fault) => h("p", { class: "notice bad" }, fault)),
    h("p", {}, anyway),
  );
}

async function savePage({ work }: Session<Notebook>, reminder: string): Promise<void> {
  toast("Making the page…");
  try {
    const { html, faults } = await singlePageHere(work.markdown);
    const save = (): void => {
      download(notebooks.title(work), "html", html, "text/html");
      toast(`Saved as one page. It opens with no network, so you can email it.${reminder}`);
    };
    if (faults.length === 0) return save();
    toast("");
    askToSave(faults, save);
  } catch (error) {
    toast(`The page could not be made. ${(error as Error).message}`);
  }
}

/** `done` closes any editor first, so that what leaves the page is what it shows. */
export function toolbar(
  session: Session<Notebook>,
  done: () => void,
  slid: () => boolean,
  undoing: Child,
  printing: Child,
): HTMLElement {
  const reminder = (): string =>
    slid() ? " Its sliders start where the rules' param lines put them, not where you have moved them." : "";
  const saveNote = (): void => download(notebooks.title(session.work), "md", session.work.markdown, "text/markdown");
  const files = menu("File", [
    onceButton("New notebook", () => session.open({ markdown: "" }, "example")),
    onceButton("Open file", () => chooseNotebook(session)),
    onceButton("Download as Markdown", saveNote),
    onceButton("Save as one web page", () => void savePage(session, reminder())),
    printing,
  ]);
  files.addEventListener("toggle", () => files.open && done());
  return h("div", { class: "wb-toolbar row toolbar no-print" }, [
    onceButton("My notebooks", () => showDrafts(session)),
    files,
    undoing,
    session.status,
    onceButton("Copy link", () => void copyText(session.link, "Link", reminder()), "outlined"),
  ]);
}
