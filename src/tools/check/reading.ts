import { group } from "d3-array";
import {
  combinedCutoff,
  largest,
  ratio,
  toNumber,
  viewTowards,
  type Ratio,
  type Result,
  type View,
} from "../../results/index.js";
import type { TextCell } from "../../text/rows.js";
import { figuresIn } from "./figures.js";
import { eventIn, type Event } from "./headings.js";
import type { Layout } from "./layout.js";
import type { Meaning } from "./phrases.js";
import { cellVerdict, type CellVerdict, type PrintedChance } from "./printed-chance.js";
import type { Line } from "./roles.js";
import { cornerChance, spanOf, type Span } from "./spans.js";
import type { Setting, Subject } from "./subject.js";
import { TableError } from "./table-error.js";

export interface CheckedCell {
  /** Its place in its table, from 0; and its line in the text, from 1. */
  readonly row: number;
  readonly column: number;
  readonly line: number;
  readonly result: string;
  /** The params that the table sets for it. */
  readonly setting: Setting;
  /** As the table has it. */
  readonly outcome: string;
  readonly printed: string;
  readonly exact: Ratio;
  /** It is a mean or a spread, and no chance. */
  readonly isAmount?: boolean;
  readonly verdict: CellVerdict;
  /** Of a simulated mean: how many standard errors it is out, beyond rounding. */
  readonly errors?: number;
  /** Of a chance: what the test of the whole table needs. */
  readonly observed?: { readonly chance: PrintedChance; readonly span: Span };
}

/** One way to take a table's headings and figures. */
export interface Reading {
  readonly layout: Layout;
  readonly lines: readonly Line[];
  /** What the titles add to the headings. */
  readonly context: Meaning;
  /** The table names no outcome, and this one was found by its odds. */
  readonly guessed?: true;
  readonly cutoff: Ratio;
  readonly notes: readonly string[];
  /** The views that could apply where a heading names none. */
  readonly views: readonly View[];
  cellsAs(view: View): CheckedCell[];
  /** Whether the rule can give the outcome that a cell stands for. */
  isPossible(row: number, column: number): boolean;
}

/** All that its headings say of one place in the table. */
interface Place {
  readonly row: number;
  readonly column: number;
  readonly result: Result;
  readonly setting: Setting;
  /** The heading that gives its outcome. */
  readonly heading: TextCell;
  readonly event: Event;
  readonly view: Meaning["view"];
}

export const VIEWS = ["exactly", "at least", "at most"] as const;

export function readingOf(layout: Layout, lines: readonly Line[], context: Meaning, subject: Subject): Reading {
  const places = placesOf(layout, lines, context, subject);
  const printed = places.flat().filter((place): place is Place => !!place && !!layout.cells[place.row][place.column]);
  if (printed.length === 0) throw new TableError(layout.across[0], "There are no chances under these headings.");
  refuseStrangers(printed);
  const cellAt = ({ row, column }: Place): TextCell => layout.cells[row][column]!;
  const chances = new Map<Place, PrintedChance>();
  const notes = new Set<string>();
  // Columns with names may each be written in their own way, as counts beside percentages are.
  const named = lines.findLast(({ role }) => role === "names")?.direction;
  const alike = (place: Place): number =>
    named === "across" ? place.column : named && lines.length === 2 ? place.row : 0;
  for (const own of group(printed, alike).values()) {
    const figures = own.map((place) => ({
      cell: cellAt(place),
      whole: JSON.stringify([place.result.label, place.setting]),
      likely: VIEWS.map((view) => toNumber(exactAt(place, viewAt(place, view)))),
    }));
    const heads = named === "across" ? [layout.across[own[0].column]] : [...layout.across, layout.down[0].corner];
    const words = [...layout.titles, ...heads.map(({ text }) => text)].join(" ");
    const read = figuresIn(figures, words, subject.trials);
    own.forEach((place, at) => chances.set(place, read.chances[at]));
    if (read.note) notes.add(read.note);
  }
  const judged = (place: Place, usual: View): CheckedCell => {
    const { row, column, result, setting, heading, event } = place;
    const [{ line, text }, chance, view] = [cellAt(place), chances.get(place)!, viewAt(place, usual)];
    const exact = exactAt(place, view);
    const isRun = result.kind !== "tuple" || view === "exactly";
    return {
      ...{ row, column, line, setting, exact, result: result.label, printed: text },
      outcome: place.view && view !== "exactly" ? `${view} ${heading.text}` : heading.text,
      verdict: cellVerdict(chance, exact, subject.trials, combinedCutoff(result)),
      observed: isRun ? { chance, span: spanOf(result, event, view) } : undefined,
    };
  };
  const byView: Partial<Record<View, CheckedCell[]>> = {};
  const isOpen = ({ view, event, result }: Place): boolean =>
    (!view || view === "cumulative") && event.low === event.high && result.kind !== "boolean";
  return {
    ...{ layout, lines, context, notes: [...notes] },
    cutoff: largest([...new Set(printed.map(({ result }) => result))].map((result) => combinedCutoff(result))),
    views: printed.some(isOpen) ? VIEWS : ["exactly"],
    cellsAs: (view) => (byView[view] ??= printed.map((place) => judged(place, view))),
    isPossible: (row, column) => !!places[row][column] && canHappen(places[row][column]),
  };
}

/** Beside a "cumulative" column, which takes the view of the whole, the others are "exactly". */
function viewAt({ view, result, heading }: Place, usual: View): View {
  if (view === "cumulative") return usual === "exactly" ? "at most" : usual;
  if (view !== "better" && view !== "worse") return view ?? usual;
  const towards = viewTowards(view, result);
  if (towards) return towards;
  throw new TableError(
    heading,
    `The labels of "${result.label}" do not run from worse to better, so "or ${view}" is not clear.`,
  );
}

function exactAt({ result, event }: Place, view: View): Ratio {
  if (result.kind === "tuple" && view !== "exactly") return cornerChance(result, event.low!, view);
  const { from, to, total } = spanOf(result, event, result.kind === "boolean" ? "exactly" : view);
  return ratio(to - from, total);
}

function canHappen(place: Place): boolean {
  return exactAt(place, "exactly").numerator > 0n;
}

/** Every heading is read before the rule is run, so that a wrong guess at the headings costs nothing. */
function placesOf(layout: Layout, lines: readonly Line[], context: Meaning, subject: Subject): (Place | undefined)[][] {
  const meanings = lines.map((line) => line.meanings());
  const hasViews = lines.some(({ role }, at) => role === "names" && meanings[at].some((meaning) => meaning?.view));
  const named = new Set(meanings.flat().map((meaning) => meaning?.result ?? context.result ?? subject.sample.label));
  const hasNumbers = subject.results.some(({ label, kind }) => kind === "number" && named.has(label));
  const isCounted =
    hasNumbers &&
    !context.outcome &&
    meanings.flat().every((meaning) => /^[-−]?[\d./]+$/.test(meaning?.outcome ?? "0"));
  const asHeaded = (result: Result): Result => (isCounted && result.kind === "boolean" ? asNumbers(result) : result);
  const events = new Map<string, Event>();
  const seen = new Map<string, TextCell[]>();
  const described = layout.cells.map((cells, row) =>
    cells.map((_, column) => {
      const at = ({ direction }: Line): number => (direction === "down" ? row : column);
      const said = lines.map((line, index) => meanings[index][at(line)]);
      if (!said.every((meaning) => meaning !== undefined)) return undefined;
      const headings = lines.map((line) => line.headings[at(line)]);
      const { result: label = subject.sample.label, view }: Meaning = Object.assign({}, context, ...said);
      const setting: Setting = Object.assign({}, context.setting, ...said.map((meaning) => meaning.setting));
      const sample = asHeaded(subject.results.find((result) => result.label === label)!);
      const items = said.flatMap(({ outcome }) => outcome ?? []);
      const text = items.length > 1 ? `(${items.join(", ")})` : (items[0] ?? context.outcome ?? "true");
      const heading = { ...(headings[said.findIndex(({ outcome }) => outcome !== undefined)] ?? headings[0]), text };
      const key = `${label}\n${text}`;
      if (!events.has(key)) events.set(key, eventIn(heading, sample));
      const event = events.get(key)!;
      // The same chance may come twice under two names, as a fraction and as a percentage.
      const names = headings.filter((_, index) => lines[index].role === "names").map(({ text }) => text);
      refuseRepeat(seen, JSON.stringify([label, setting, event, view, names]), headings);
      const usual = hasViews ? ("exactly" as const) : undefined;
      return { row, column, label, setting, heading, event, view: view ?? usual };
    }),
  );
  return described.map((row) =>
    row.map((one) => one && { ...one, result: asHeaded(subject.resultAt(one.label, one.setting)) }),
  );
}

/** Beside a number, true is 1. */
function asNumbers(result: Result): Result {
  const outcomes = result.outcomes.map((outcome) => ({ ...outcome, value: outcome.value === "true" ? "1" : "0" }));
  return { ...result, kind: "number", outcomes };
}

function refuseRepeat(seen: Map<string, TextCell[]>, meaning: string, headings: TextCell[]): void {
  const earlier = seen.get(meaning);
  seen.set(meaning, headings);
  if (!earlier) return;
  const at = headings.findLastIndex((heading, index) => heading !== earlier[index]);
  throw new TableError(
    headings[at],
    `"${headings[at].text}" means the same as an earlier heading, "${earlier[at].text}". If a second table starts here, check it by itself.`,
  );
}

/** Any number reads as an outcome, so headings that the rule never gives are a sign of reading the wrong ones. */
function refuseStrangers(places: readonly Place[]): void {
  const numeric = places.filter(({ result }) => result.kind === "number");
  const byHeading = [...group(numeric, ({ heading }) => heading.text).values()];
  const strangers = byHeading.filter((own) => !own.some(canHappen)).map(([first]) => first);
  const few = (byHeading.length - strangers.length) * 4 < byHeading.length;
  // A fraction that the rule never gives is more likely a chance, in a row that was taken for the headings.
  const stranger = strangers.find(({ event }) => few || event.low?.includes("/"));
  if (!stranger) return;
  throw new TableError(
    stranger.heading,
    `"${stranger.result.label}" never gives "${stranger.heading.text}". Are these the headings, and is this the right result?`,
  );
}

/** A row that ends early may have lost a cell from its middle, unless it ends where the possible outcomes do. */
export function refuseShifted({ layout, isPossible }: Reading, cells: readonly CheckedCell[]): void {
  for (const row of layout.short) {
    const own = cells.filter((cell) => cell.row === row);
    const end = own.at(-1)?.column ?? 0;
    const complete = layout.across.every((_, column) => column < end || isPossible(row, column) === (column === end));
    const isTelling = !layout.spaced || own.some(({ exact }) => 20n * exact.numerator > exact.denominator);
    if (complete || (isTelling && own.every(({ verdict }) => verdict !== "wrong"))) continue;
    const cause = layout.spaced
      ? "and spaces do not show which are blank. Part the cells with tabs or commas."
      : "so its figures may be under the wrong ones. Leave an empty cell for each that is missing.";
    throw new TableError(layout.down[0].headings[row], `This row has fewer cells than there are headings, ${cause}`);
  }
}
