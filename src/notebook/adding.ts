import { h } from "../markup/index.js";
import { fileBlock, type Block } from "../notes/blocks.js";
import type { NoteView } from "../notes/note-view.js";
import type { RuleText } from "../tools/tool.js";
import { onceButton, pickerRow, showPicker } from "../ui/picker.js";
import { titleIn } from "../ui/rule-heading.js";
import { toast } from "../ui/toast.js";
import { starter } from "../workbench/library.js";
import { exampleList } from "../workbench/pickers.js";
import { withFilesAdded } from "./files.js";
import { firstFigure, programOf, ruleBlock, rulesOf, tableBlock, variantBlock } from "./starters.js";

/** A place between two blocks. */
export interface Gap {
  readonly view: NoteView;
  /** The name of the nearest rule above it. */
  readonly ruleAbove?: string;
  /** The last is opened for editing. */
  add(...blocks: Block[]): void;
}

function addRule({ view, add }: Gap, { source, language, files = {} }: RuleText): void {
  const blocks = view.files.map(({ name, content }) => fileBlock(name, content));
  const text = withFilesAdded(blocks, source.trim(), files);
  add(...blocks.slice(view.files.length), ruleBlock(view, titleIn(text) || "rule", text, language));
}

function addVariant({ view, add }: Gap): void {
  const rules = rulesOf(view);
  const vary = (name: string): void => {
    const program = programOf(view, name);
    if (program) add(variantBlock(view, name, program));
    else toast(`${name} has a fault. Mend that first.`);
  };
  if (rules.length === 0) toast("A variant changes a rule. Add a rule first.");
  else if (rules.length === 1) vary(rules[0].name);
  else {
    const rows = rules.map(({ name, title }) => pickerRow(title, name, () => vary(name)));
    showPicker("A variant of which rule?", h("ul", {}, rows));
  }
}

function addFigure({ view, ruleAbove, add }: Gap): void {
  const rule = ruleAbove ?? rulesOf(view).at(0)?.name;
  if (rule) add(firstFigure(view, rule));
  else toast("A figure shows a rule's odds. Add a rule first.");
}

const kinds: readonly (readonly [string, (gap: Gap) => unknown])[] = [
  ["Text", ({ add }) => add({ kind: "prose", text: "" })],
  ["Rule", (gap) => addRule(gap, starter)],
  ["Variant", addVariant],
  ["Figure", addFigure],
  ["Spreadsheet", ({ view, add }) => add(tableBlock(view))],
  [
    "Example rule",
    (gap) =>
      showPicker(
        "Examples",
        exampleList((rule) => addRule(gap, rule)),
      ),
  ],
];

/** A button for each kind of block. */
export function addButtons(gap: () => Promise<Gap> | Gap): HTMLElement[] {
  return kinds.map(([name, add]) => onceButton(name, async () => add(await gap())));
}
