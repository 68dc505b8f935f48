import { h } from "../../markup/index.js";
import { FileError } from "../../ui/file-text.js";
import { onceButton } from "../../ui/picker.js";
import { originalOf, withRule, withStranger } from "../actions.js";
import type { Answered, Bench } from "../bench.js";
import { compiled } from "../parsed.js";
import { settingsAfterEdit } from "../settings.js";
import type { State } from "../../ui/saved/state.js";
import { Slot } from "../../ui/slot.js";
import { Editor } from "./editor.js";
import { Figuring } from "./figuring.js";
import { ReadingView } from "./reading.js";
import { RuleTabs } from "./rule-tabs.js";
import { usedFiles } from "./used-files.js";

/** Half-typed lines are nearly always faulty, so a fault waits for a pause in the typing. */
const pause = 450;
const mostProblems = 10;

/** The open rules: their tabs, the editor, its faults and its reading. */
export class RuleColumn {
  readonly element: HTMLElement;
  readonly #bench: Bench;
  readonly #editor: Editor;
  readonly #figuring: Figuring;
  readonly #tabs: RuleTabs;
  readonly #reading = new ReadingView();
  readonly #files = new Slot("wb-files no-print");
  readonly #problems = new Slot("wb-problems");
  /** On a phone the answers are a screen away, so their gist is repeated under the editor. */
  readonly #glance = h("p", { class: "wb-glance no-print", "aria-hidden": "true" });
  readonly #variant = onceButton("Try a variant", () => this.#bench.tryVariant());
  #answered?: Answered & { readonly state: State };
  #lastEdit = -Infinity;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(bench: Bench) {
    const holder = h("div", { class: "wb-editor", id: "wb-rule" });
    const manual = document.querySelector<HTMLAnchorElement>('.site-header a[href*="manual/tutorial"]');
    this.#bench = bench;
    this.#tabs = new RuleTabs(bench, holder);
    this.#editor = new Editor(holder, {
      edited: (source) => this.#edited(source),
      moved: (position, line) => this.#reading.follow(position, line),
      switched: (language) => bench.change((now) => withRule(now, now.active, { language })),
      beside: (rule) => bench.add((now) => withStranger(now, { ...rule, name: "", set: {} })),
    });
    this.#tabs.element.lastElementChild!.before(this.#editor.languageChoice);
    this.#figuring = new Figuring(bench, this.#editor);
    this.#problems.element.setAttribute("role", "status");
    this.element = h("section", { class: "wb-rules", "aria-label": "Rules" }, [
      this.#tabs.element,
      h(
        "div",
        { class: "wb-sheet" },
        holder,
        this.#editor.noticing.element,
        this.#problems.element,
        this.#files.element,
        this.#reading.element,
      ),
      this.#glance,
      this.#tabs.undo,
      h("div", { class: "wb-next row no-print" }, [
        this.#variant,
        onceButton("Compare with…", () => bench.compareWith()),
        manual && h("a", { href: manual.href, target: "_blank" }, "How to write rules"),
      ]),
    ]);
  }

  reset(): void {
    this.#answered = undefined;
    this.#editor.reset();
    this.#figuring.reset();
    this.#tabs.undo.replaceChildren();
  }

  /** Sends the keyboard to the editor. */
  invite(): void {
    const end = this.#placeToEdit();
    // On a phone the keyboard would spring up over the page.
    if (!matchMedia("(pointer: coarse)").matches) this.#editor.select({ from: end, to: end });
  }

  /** Throws a `FileError` that names the cell at fault. */
  addProfiles(cells: string, fileName: string): void {
    const fault = this.#editor.addProfiles(cells, fileName);
    if (fault) throw new FileError(fault.replace("Row", "row"));
  }

  show(): void {
    const { state, rules } = this.#bench;
    const { files, missing, program, fault } = rules[state.active];
    this.#tabs.show();
    this.#files.show([JSON.stringify([Object.keys(files), missing])], () => usedFiles(this.#bench));
    this.#variant.classList.toggle("primary", !state.baseline);
    this.#reading.show(program, fault !== undefined);
    this.#editor.show(
      state.active,
      rules[state.active],
      this.#placeToEdit(),
      program?.variantOf ? undefined : originalOf(state)?.source,
    );
    this.#editor.know(program);
    this.#editor.noticing.follow(fault !== undefined);
    this.#review();
  }

  answered(answered: Answered): void {
    this.#answered = { ...answered, state: this.#bench.state };
    this.#review();
  }

  /** The likeliest place for a change: at the rule's fault, or after its last result. */
  #placeToEdit(): number {
    const { state, rules } = this.#bench;
    const { source, program, fault } = rules[state.active];
    return fault?.to ?? program?.outline.findLast(({ kind, file }) => kind === "show" && !file)?.to ?? source.length;
  }

  /** Shows what is known of the text in the editor: good news at once, and bad news once the typing has paused. */
  #review(): void {
    const { state, rules } = this.#bench;
    const { source, language, fault } = rules[state.active];
    const asked = this.#answered?.state;
    const isSame = this.#answered?.source === source && asked?.rules[asked.active].language === language;
    const ran = isSame ? this.#answered : undefined;
    const known = fault ? { source, fault, warnings: [] } : ran;
    const clean = known && !known.fault && known.warnings.length === 0;
    const wait = clean ? 0 : this.#lastEdit + pause - performance.now();
    // While a new answer is awaited the last is dimmed, not removed, so that the controls below it stay in place.
    const own = this.#answered?.state.active === state.active && !known?.fault;
    this.#glance.textContent = (own && this.#answered?.gist) || "";
    this.#glance.classList.toggle("wb-awaited", this.#answered?.state !== state);
    this.#figuring.follow(this.#answered?.state === state && !known?.fault);
    clearTimeout(this.#timer);
    if (wait > 0) this.#timer = setTimeout(() => this.#showProblems(known), wait);
    else this.#showProblems(known);
  }

  #showProblems(known?: Answered): void {
    const { fault, warnings = [] } = known?.source.trim() ? known : {};
    const placed = fault && "line" in fault;
    const severity = fault ? "error" : "warning";
    const problems = (placed ? [fault] : warnings).map(({ from, to, line, message, file }) => ({
      from,
      to,
      line,
      message,
      file,
    }));
    this.#editor.underline(problems, severity);
    this.#problems.show([JSON.stringify(problems), fault?.message], () => [
      fault && !placed && h("p", { class: "notice bad" }, fault.message),
      problems.slice(0, mostProblems).map((problem) => {
        const place = onceButton(
          `${problem.file ? `${problem.file}, line` : "Line"} ${problem.line}`,
          () => this.#editor.select(problem),
          "quiet",
        );
        const [tone, joint] = fault ? ["bad", ": "] : ["warn", " looks odd: "];
        return h("p", { class: `notice ${tone}` }, place, joint, problem.message);
      }),
    ]);
  }

  #edited(source: string): void {
    const { state, rules } = this.#bench;
    const [before, after] = [rules[state.active].program, compiled({ ...rules[state.active], source }).program];
    const set = settingsAfterEdit(state.rules[state.active].set, before?.params ?? [], after?.params ?? []);
    this.#lastEdit = performance.now();
    this.#bench.change((now) => withRule(now, now.active, { source, set }));
  }
}
