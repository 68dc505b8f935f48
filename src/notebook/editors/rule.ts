import { languageOf, markFor } from "../../language/files/endings.js";
import { RuleError, type Language, type LineFigure } from "../../language/index.js";
import { h } from "../../markup/index.js";
import { fileBlock, fileOf } from "../../notes/blocks.js";
import { answerView } from "../../notes/embed.js";
import type { NoteView } from "../../notes/note-view.js";
import type { RuleSource } from "../../tools/tool.js";
import { backgroundCalculator } from "../../ui/calculator/ask.js";
import type { WarnedReport } from "../../ui/calculator/protocol.js";
import { button, LiveCell, menu, Slot } from "../../ui/index.js";
import { titleIn } from "../../ui/rule-heading.js";
import { Editor } from "../../workbench/editor/editor.js";
import { ReadingView } from "../../workbench/editor/reading.js";
import { stemOf } from "../files.js";
import { partsOf, textOf } from "../rules.js";
import { programOf, ruleBlock } from "../starters.js";
import { nameField, type BlockEditor, type Desk } from "./editor.js";

const mostResults = 3;

/** For a variant: the lines of its original that it has yet to replace. */
function unchangedParts(view: NoteView, name: string, source: string): [caption: string, text: string][] {
  const original = programOf(view, programOf(view, name)?.variantOf);
  return (original ? partsOf(original) : []).flatMap((part) => {
    const text = textOf(original!, part);
    const [head] = /^[^=({\n]*/.exec(text)!;
    const replaced = source.split("\n").some((line) => /^[^=({]*/.exec(line)![0].trim() === head.trim());
    return replaced ? [] : [[head.trim(), text]];
  });
}

/** The workbench's editor, over the rule's odds. */
export function ruleEditor(desk: Desk): BlockEditor {
  const { view } = desk;
  const file = (): { name: string; content: string } => fileOf(desk.block())!;
  let source = file().content;
  const [holder, reading, parts] = [h("div", { class: "wb-editor" }), new ReadingView(), new Slot()];
  const write = (text: string): void => desk.write(fileBlock(file().name, (source = text)), true);
  const naming = new Slot();
  const show = (): void => {
    const { name } = file();
    editor.show(0, { source, language: languageOf(name) }, source.length);
    naming.show([languageOf(name)], () => nameField(desk, name));
  };
  const switched = (language?: Language): void => {
    desk.rename(file().name, `.${markFor(language)}`);
    show();
  };
  const editor = new Editor(holder, {
    edited: write,
    moved: (position, line) => reading.follow(position, line),
    switched,
    beside: (rule) => (desk.add(ruleBlock(view, titleIn(rule.source) || "pasted", rule.source, rule.language)), true),
  });
  // A file that is named for its title follows it.
  const [firstName, firstStem] = [file().name, stemOf(titleIn(source))];
  const follows = firstName.replace(/(-\d+)?\.dice$/, "") === firstStem.replace(/-\d+$/, "");

  const focus = (): void => editor.select({ from: source.trimEnd().length, to: source.trimEnd().length });
  const append = (text: string): void => {
    write(`${source.trimEnd()}\n${text}`);
    show();
    focus();
  };
  let margin = new AbortController();
  const showMargin = (rules: [RuleSource]): void => {
    margin.abort();
    const { signal } = (margin = new AbortController());
    backgroundCalculator.calculate({ type: "lines", rules }, signal).then(
      (figures) => rules[0].source.trim() === source.trim() && editor.figure(figures as LineFigure[]),
      // The odds tell of any fault.
      () => undefined,
    );
  };
  const odds = new LiveCell({
    async answer(ask) {
      await desk.drawn();
      try {
        const rules: [RuleSource] = [{ ...view.rule(file().name), file: undefined }];
        const report = (await ask.tool("eval", rules)) as WarnedReport;
        showMargin(rules);
        editor.underline([], "error");
        return report;
      } catch (error) {
        if (error instanceof RuleError) editor.underline([error], "error");
        throw error;
      }
    },
    draw(report, width) {
      const shown = { ...report, parts: report.parts.slice(0, mostResults) };
      return answerView({ size: "example", rules: [] }, shown, { width, still: true, tables: "none" });
    },
  });
  const refresh = (): void => {
    const program = programOf(view, file().name);
    const offered = unchangedParts(view, file().name, source);
    const items = offered.map(([caption, text]) => button(caption, () => append(text)));
    show();
    editor.noticing.follow(!program);
    reading.show(program, false);
    parts.show([offered.join()], () => items.length > 0 && menu("Change another part of the original", items));
    odds.update();
  };
  refresh();
  return {
    element: h("div", { class: "workbench nb-rule-editor" }, [
      h("div", { class: "wb-sheet" }, holder, editor.noticing.element, reading.element),
      h("div", { class: "controls" }, naming.element, editor.languageChoice, parts.element),
      odds.element,
    ]),
    focus,
    refresh,
    finish() {
      if (follows && file().name === firstName && stemOf(titleIn(source)) !== firstStem)
        desk.rename(stemOf(titleIn(source)));
    },
    dispose() {
      odds.dispose();
      margin.abort();
    },
  };
}
