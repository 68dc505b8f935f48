import type { Program } from "../language/index.js";
import { fill, h } from "../markup/index.js";
import type { RuleSource } from "../tools/tool.js";
import { Controls } from "../ui/index.js";
import { siteRoot } from "../ui/site-root.js";
import type { Block } from "./blocks.js";
import { rulesAt } from "./embed.js";
import { ruleAt } from "./figures.js";
import { mountEmbed, type Unmount } from "./live-embed.js";
import { noFolder, programOf } from "./note-files.js";
import { readNote, remarksView, type Note, type ReadBlock } from "./note.js";
import { isRule } from "./paths.js";
import { printReference } from "./print.js";
import { referenceTables } from "./quick-reference.js";
import { embedView } from "./still-embed.js";

interface Shown {
  /** All that the block is drawn from. */
  readonly key: string;
  readonly element: HTMLElement;
  readonly unmounts: readonly Unmount[];
}

type ShownBlock = Pick<Shown, "element"> & Pick<ReadBlock, "mentions">;

/** A notebook that is being edited. Only a block that an edit touches is drawn and worked out again. */
export class NoteView {
  readonly controls = new Controls([]);
  #note?: Note;
  #shown: Shown[] = [];
  #showing: Promise<unknown> = Promise.resolve();

  get files(): { name: string; content: string; program?: Program }[] {
    const files = this.#note?.files;
    return [...(files?.own ?? [])].map(([name, content]) => ({
      name,
      content,
      program: isRule(name) ? programOf(files!.rule(name)) : undefined,
    }));
  }

  /** The rule at an address, with its files, as the controls now stand. Throws if there is none. */
  rule(address: string): RuleSource {
    const { files } = this.#note!;
    return rulesAt(files.shared([ruleAt(address, files)]), this.controls.settings)[0];
  }

  /** Prints the profiles and tables of its rules, and those in `article`. */
  printReference(article: HTMLElement): Promise<void> {
    return printReference(article, this.#note ? referenceTables(this.#note) : []);
  }

  /** Each block's element is the same one as before, if nothing that it shows has changed. */
  show(blocks: readonly Pick<Block, "text">[]): Promise<ShownBlock[]> {
    const showing = this.#showing.then(() => this.#show(blocks.map(({ text }) => ({ text }))));
    this.#showing = showing.catch(() => {});
    return showing;
  }

  async #show(blocks: readonly Pick<Block, "text">[]): Promise<ShownBlock[]> {
    const note = (this.#note = await readNote("notebook.md", blocks, noFolder));
    const keys = note.blocks.map(({ slots, faults, warnings, outline }, i) => {
      const remarks = [...faults, ...warnings].map(({ message }) => message);
      return JSON.stringify([blocks[i].text, outline, slots.map(({ embed }) => embed), remarks]);
    });
    const spare = [...this.#shown];
    const kept = keys.map((key) => {
      const at = spare.findIndex((shown) => shown.key === key);
      return at < 0 ? undefined : spare.splice(at, 1)[0];
    });
    for (const { unmounts } of spare) for (const unmount of unmounts) unmount();
    const params = note.blocks.flatMap(({ slots }) => slots.flatMap(({ embed }) => embed.params));
    this.controls.add([...new Map(params.map((param) => [param.name, param])).values()]);
    this.#shown = kept.map((shown, i) => shown ?? { key: keys[i], ...this.#mount(note.blocks[i]) });
    return this.#shown.map(({ element }, i) => ({ element, mentions: note.blocks[i].mentions }));
  }

  #mount(block: ReadBlock): Omit<Shown, "key"> {
    const unmounts = block.slots.map(({ element, embed }) => {
      const root = embedView(embed);
      const link = root.querySelector<HTMLAnchorElement>(".embed-open");
      if (link) link.href = new URL(`workbench.html${link.hash}`, siteRoot()).href;
      fill(element, root);
      return mountEmbed(root, embed, this.controls, false);
    });
    return { element: h("div", { class: "note-block" }, block.content, remarksView(block)), unmounts };
  }
}
