import type { Program, Reading } from "../../language/index.js";
import { h } from "../../markup/index.js";
import { button } from "../../ui/fields.js";
import { workingReadings } from "../../ui/rule-heading.js";
import { Slot } from "../../ui/slot.js";

const mostShown = 300;
const hints = {
  noLine: "Put the cursor on a line to see what it does.",
  noRule: "What the rule does will be put into words here.",
};

/** The index of the innermost reading at the cursor, or -1. In a line's margin or comment, it is that line's. */
function readingAt(readings: readonly Reading[], position: number, line: number): number {
  const within = readings.findLastIndex(({ from, to }) => from <= position && position <= to);
  const onLine = readings.findIndex((reading) => reading.line === line);
  return onLine < 0 || readings[within]?.line === line ? within : onLine;
}

/** The readings of the whole top-level statement that holds one of them, since a branch alone makes little sense. */
function statementRound(readings: readonly Reading[], index: number): readonly Reading[] {
  if (index < 0) return [];
  const start = readings.findLastIndex(({ depth }, at) => at <= index && depth === 0);
  const next = readings.findIndex(({ depth }, at) => at > index && depth === 0);
  return readings.slice(Math.max(start, 0), next < 0 ? undefined : next);
}

/** The statement at the cursor in plain English, or on request the whole rule. */
export class ReadingView {
  readonly #list = new Slot("wb-readings");
  readonly #note = h("span", { class: "muted" });
  readonly #toggle = button("Read it all", () => this.#setWhole(!this.#whole), "quiet no-print");
  readonly element = h("div", { class: "wb-reading" }, [
    h("header", {}, h("strong", {}, "In plain English"), this.#note, this.#toggle),
    this.#list.element,
  ]);
  #program?: Program;
  #readings: readonly Reading[] = [];
  #cursor = { position: 0, line: 1 };
  #whole = false;

  show(program: Program | undefined, stale: boolean): void {
    this.#note.textContent = stale && program ? "(before the fault)" : "";
    if (program === this.#program) return;
    this.#program = program;
    this.#readings = program ? workingReadings(program) : [];
    this.#draw();
  }

  follow(position: number, line: number): void {
    this.#cursor = { position, line };
    this.#draw();
  }

  #setWhole(whole: boolean): void {
    this.#whole = whole;
    this.#toggle.textContent = whole ? "Show less" : "Read it all";
    this.element.classList.toggle("wb-whole", whole);
    this.#draw();
  }

  #draw(): void {
    const all = this.#readings;
    const current = readingAt(all, this.#cursor.position, this.#cursor.line);
    const wanted = this.#whole ? all : statementRound(all, current);
    const shown = wanted.slice(0, mostShown);
    this.#list.show([all, shown.at(0), shown.length], () => {
      const items = shown.map(({ line, depth, text }, at) => {
        const number = h("span", { class: "wb-line" }, line !== shown[at - 1]?.line && String(line));
        return h("li", {}, number, h("span", { style: `margin-left:${Math.min(depth, 6)}em` }, text));
      });
      return h("ul", { tabindex: 0, "aria-label": "The rule in plain English" }, [
        items,
        items.length === 0 && h("li", { class: "wb-hint" }, all.length > 0 ? hints.noLine : hints.noRule),
        wanted.length > mostShown && h("li", { class: "wb-hint" }, `The first ${mostShown} statements.`),
      ]);
    });
    const items = [...this.element.querySelectorAll("li")];
    const item = shown.length > 1 ? items[shown.indexOf(all[current])] : undefined;
    for (const other of items) other.classList.toggle("wb-current", other === item);
    // Not scrollIntoView, which would move the page as well.
    if (item) item.parentElement!.scrollTop = item.offsetTop - 24;
  }
}
