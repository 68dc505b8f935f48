import { h } from "../markup/index.js";
import { isLoaded, loadLanguages } from "../tools/languages.js";
import type { Values } from "../ui/param-controls.js";
import { openFile, readFile, Session } from "../ui/saved/index.js";
import { mostRules, stateWith, type State } from "../ui/saved/state.js";
import { toast } from "../ui/toast.js";
import { takeDroppedFiles } from "../ui/transfer.js";
import { withSettings, withShortVariant, withVariant } from "./actions.js";
import { answerSide } from "./answers/answer-side.js";
import type { Answered, Bench } from "./bench.js";
import { settingControls } from "./controls.js";
import { divider } from "./divider.js";
import { RuleColumn } from "./editor/rule-column.js";
import { holding } from "./files.js";
import { firstRule, libraryRules, siteFiles, type LibraryRule } from "./library.js";
import { parseRules, type ParsedRule } from "./parsed.js";
import { showRivals } from "./pickers.js";
import { openRules, readRuleFile } from "./saving.js";
import { toolbar } from "./toolbar.js";

/** Joins the parts: each change of state is saved, read, and then shown on both sides. */
class Workbench implements Bench {
  readonly session = new Session(openRules, { opened: (linked) => this.#opened(linked), changed: () => this.#show() });
  rules: readonly ParsedRule[] = [];
  readonly #ruleSide = new RuleColumn(this);
  readonly #controls = settingControls(this);
  readonly #answerSide = answerSide(this);
  readonly #answers = h("div", { class: "wb-odds" }, this.#controls.element, this.#answerSide.element);
  /** On a phone, the verdict or table that a link was posted for would be a screen below the rule. */
  #leadsWithAnswer = false;
  #library?: Promise<LibraryRule[]>;

  constructor(root: HTMLElement) {
    const columns = h("div", { class: "wb-columns" });
    columns.append(this.#ruleSide.element, divider(columns), this.#answers);
    root.querySelector("header")!.append(toolbar(this.session, (file) => this.#open(file)));
    root.querySelector(".wb-loading")!.replaceWith(this.session.warnings, columns);
    takeDroppedFiles(root, (file) => this.#open(file));
  }

  get state(): State {
    return this.session.work;
  }

  get saved(): boolean {
    return this.session.saved;
  }

  change(update: (state: State) => State): void {
    this.session.change(update(this.state));
  }

  add(update: (state: State) => State): boolean {
    const room = this.state.rules.length < mostRules;
    if (room) this.change(update);
    else toast(`No more than ${mostRules} rules can be open together. Close one first.`);
    return room;
  }

  moveSettings(values: Values, rule = this.state.active): void {
    const params = this.rules.map(({ program }) => program?.params ?? []);
    this.change((state) => withSettings(state, params, values, rule));
  }

  tryVariant(): void {
    const { program, title } = this.rules[this.state.active];
    const isRuleSet = program !== undefined && program.profiles.length > 0 && program.variantOf === undefined;
    if (this.add((state) => (isRuleSet ? withShortVariant(state, title.split(":")[0]) : withVariant(state))))
      this.#ruleSide.invite();
  }

  compareWith(): void {
    showRivals(this, this.session);
  }

  answered(answered: Answered): void {
    this.#ruleSide.answered(answered);
    if (this.#leadsWithAnswer) this.#answers.scrollIntoView();
    this.#leadsWithAnswer = false;
  }

  /** A spreadsheet goes into the rule in the editor, and any other file takes its place. */
  #open(file: File): void {
    if (!/\.[ct]sv$/i.test(file.name)) return void openFile(this.session, file, readRuleFile);
    void readFile(this.session, file, (text) => (this.#ruleSide.addProfiles(text, file.name), this.state));
  }

  #opened(linked: boolean): void {
    const { panel, rules, baseline } = this.state;
    const asksForRival = linked && panel === "compare" && rules.length === 1 && !baseline;
    this.#leadsWithAnswer = linked && panel !== "results" && !matchMedia("(min-width: 60rem)").matches;
    this.rules = [];
    this.#ruleSide.reset();
    this.#answerSide.reset();
    this.#show();
    if (asksForRival) this.compareWith();
  }

  #show(): void {
    this.rules = parseRules(this.state.rules, this.rules, this.session.draft?.title);
    // The worker starts before the rest is drawn, so that the two overlap.
    if (this.rules.every(isLoaded)) this.#answerSide.show();
    else void this.#fetchLanguages();
    this.#controls.show();
    this.#ruleSide.show();
    if (this.rules.some(({ missing }) => missing.length > 0)) void this.#fetchMissing();
  }

  /** Meanwhile the text can be edited, and no answer is shown. */
  async #fetchLanguages(): Promise<void> {
    this.#answerSide.reset();
    try {
      await loadLanguages(this.rules);
    } catch {
      return this.session.warn("file", "AnyDice could not be fetched. Check the connection and reload the page.");
    }
    this.#show();
  }

  /** Rules take copies of the site's files, so that their links and drafts open anywhere. */
  async #fetchMissing(): Promise<void> {
    const library = await (this.#library ??= libraryRules()).catch(() => ((this.#library = undefined), []));
    const before = this.state.rules;
    const rules = before.map((rule, at) => holding(rule, siteFiles(library, this.rules[at].missing)));
    if (rules.some((rule, at) => rule !== before[at])) this.change((state) => ({ ...state, rules }));
  }
}

/** Brings the workbench to life in `root`, the outline that its page holds. */
export async function mountWorkbench(root: HTMLElement): Promise<void> {
  await new Workbench(root).session.start(async () => stateWith([await firstRule()]));
}
