import { extent, greatest, group, groups, least, max, range } from "d3-array";
import { cellText, type Column, type Table } from "../../report/index.js";
import { capital, counted, isNumberText } from "../../results/index.js";
import type { Tactic } from "../../language/index.js";
import { ruleOfThumb, type Thumb } from "./sentence.js";
import { heldText, isRound, numberOf, termsOf, type Position, type Term } from "./terms.js";

const MOST_ROWS = 60;
const SHORT = 24;
const WIDEST_GRID = 12;

/** For an aim of labels, `label` is the first whose chance the pick changes. */
interface Gain {
  readonly amount: number;
  readonly label: number;
}

/** Positions that look alike in the names that matter, and the picks that are best in them all. */
interface Row {
  readonly cells: readonly string[];
  readonly picks: readonly string[];
  readonly positions: readonly Position[];
}

/** Over the best of the worse picks. */
function gainAt({ picks, best }: Position): Gain {
  const gains = picks
    .filter(({ isBest }) => !isBest)
    .map(({ worth }) => {
      const gaps = worth.map((amount, i) => Math.abs(amount - picks[best].worth[i]));
      const label = Math.max(
        0,
        gaps.findIndex((gap) => gap > 1e-14),
      );
      return { amount: Math.max(gaps[label], 1e-14), label };
    });
  return least(gains, (a, b) => b.label - a.label || a.amount - b.amount)!;
}

/** `0.42`, `1.3 to 4.0`; with labels, of the most wanted one that any of them changes. */
export function gainText({ aim }: Tactic, positions: readonly Position[]): string {
  const gains = positions.map(gainAt);
  const { label } = least(gains, (gain) => gain.label)!;
  const unit = aim.kind === "number" ? "number" : "distance";
  const ends = extent(gains, (gain) => (gain.label === label ? gain.amount : 0)).map((amount) =>
    cellText(amount, { unit }),
  );
  return [...new Set(ends)].join(" to ") + (label > 0 ? ` on “${aim.labels![label]}”` : "");
}

/** Undefined if these terms do not settle the pick. */
function rowsBy(
  terms: readonly Term[],
  positions: readonly Position[],
  bestAt: ReadonlyMap<Position, string[]>,
): Row[] | undefined {
  const rows = new Map<string, Row & { picks: string[]; positions: Position[] }>();
  for (const position of positions) {
    const [cells, best] = [terms.map((term) => term.of(position) ?? "none"), bestAt.get(position)!];
    const key = cells.join("\n");
    const row = rows.get(key) ?? rows.set(key, { cells, picks: best, positions: [] }).get(key)!;
    row.positions.push(position);
    row.picks = row.picks.filter((pick) => best.includes(pick));
    if (row.picks.length === 0) return undefined;
  }
  return [...rows.values()];
}

/** Leaves out each name that it can, and in a long table puts a fact or two about a pool in its place. Terms that are `said` already are kept for choice. */
function fewestTerms(tactic: Tactic, positions: readonly Position[], said: string): { terms: Term[]; rows: Row[] } {
  const isSaid = ({ words }: Term): number => Number(` ${said.replace(/[.,;]/g, " ")} `.includes(` ${words} `));
  const bestAt = new Map(
    positions.map((at) => [at, at.picks.filter(({ isBest }) => isBest).map(({ value }) => heldText(value))]),
  );
  const shown = (held: Position["values"][number]): string => (typeof held === "string" ? held : heldText(held));
  let terms = tactic.names.map((words, name): Term => ({ words, name, of: ({ values }) => shown(values[name]) }));
  const facts = termsOf(tactic, positions).filter(({ words, name }) => words !== tactic.names[name]);
  const trade = (term: Term, offers: Term[][]): void => {
    const tried = offers.map((offer) => terms.flatMap((one) => (one === term ? offer : one)));
    terms = tried.find((fewer) => rowsBy(fewer, positions, bestAt)) ?? terms;
  };
  for (const term of terms.toReversed().sort((a, b) => isSaid(a) - isSaid(b))) trade(term, [[]]);
  for (const term of (rowsBy(terms, positions, bestAt)?.length ?? 0) > SHORT ? terms : []) {
    const own = facts.filter(({ name }) => name === term.name).sort((a, b) => isSaid(b) - isSaid(a));
    // With a total or a set in it, a pair of facts would be a riddle.
    const dice = own.filter(({ words }) => / (die|dice) in /.test(words));
    const pairs = dice.flatMap((a, i) => dice.slice(i + 1).map((b) => [a, b]));
    const kinds = (some: readonly Term[]): number =>
      new Set(positions.map((at) => some.map((one) => one.of(at)).join())).size;
    const most = (2 / 3) * kinds([term]);
    trade(
      term,
      [...own.map((fact) => [fact]), ...pairs].filter((offer) => kinds(offer) <= most),
    );
  }
  // A rule with no names to tell its positions apart still offers different picks in them.
  return { terms, rows: rowsBy(terms, positions, bestAt) ?? positions.flatMap((at) => rowsBy(terms, [at], bestAt)!) };
}

function inOrder(a: string, b: string): number {
  return isNumberText(a) && isNumberText(b) ? numberOf(a) - numberOf(b) : a.localeCompare(b, "en", { numeric: true });
}

function valuesIn(rows: readonly Row[], column: number): string[] {
  return [...new Set(rows.map(({ cells }) => cells[column]))].sort(inOrder);
}

/** Rows that differ only by neighbouring values of a number become one. `all` has every row, listed or not. */
function merged(rows: readonly Row[], all: readonly Row[], column: number): Row[] {
  const values = valuesIn(all, column);
  if (!values.every(isNumberText)) return [...rows];
  const place = ({ cells }: Row): number => values.indexOf(cells[column]);
  return groups(rows, ({ cells, picks }) => [picks[0], ...cells.with(column, "")].join("\n")).flatMap(([, alike]) => {
    alike.sort((a, b) => place(a) - place(b));
    return groups(alike, (row, i) => place(row) - i).map(([, run]) => ({
      cells: run[0].cells.with(
        column,
        [...new Set([run[0], run.at(-1)!].map(({ cells }) => heldText(cells[column])))].join(" to "),
      ),
      picks: run[0].picks.slice(0, 1),
      positions: run.flatMap(({ positions }) => positions),
    }));
  });
}

function heading({ words }: Term): string {
  return words.startsWith("the ") ? capital(words.slice(4)) : words;
}

function grid(tactic: Tactic, terms: readonly Term[], rows: readonly Row[]): Column[] | undefined {
  if (terms.length !== 2) return undefined;
  const [across, down] = [0, 1].sort((a, b) => valuesIn(rows, a).length - valuesIn(rows, b).length);
  const [xs, ys] = [valuesIn(rows, across), valuesIn(rows, down)];
  if (xs.length > WIDEST_GRID || ys.length > MOST_ROWS || 2 * rows.length < xs.length * ys.length) return undefined;
  const at = group(
    rows,
    ({ cells }) => cells[across],
    ({ cells }) => cells[down],
  );
  // Where best play comes and there is no row, the pick makes no difference.
  const reached = group(
    tactic.positions.filter((position) => position.reached),
    (position) => terms[across].of(position) ?? "none",
    (position) => terms[down].of(position) ?? "none",
  );
  const rowAt = (x: string, y: string): Row | undefined => at.get(x)!.get(y)?.[0];
  const cell = (x: string, y: string): string => {
    const row = rowAt(x, y);
    if (row) return `${row.picks[0]} (${gainText(tactic, row.positions)})`;
    const most = max(reached.get(x)?.get(y) ?? [], ({ picks }) => picks.length) ?? 0;
    return most > 2 ? "any" : most === 2 ? "either" : "";
  };
  // Of two picks, the rarer is what a player must remember.
  const byPick = groups(rows, ({ picks }) => picks[0]);
  const rarer = byPick.length === 2 ? least(byPick, ([, own]) => own.length)![0] : undefined;
  return [
    { name: heading(terms[down]), cells: ys.map(heldText) },
    ...xs.map((x) => ({
      name: `${heading(terms[across])}${isRound(terms[across].words) ? "" : ":"} ${heldText(x)}`,
      dice: true,
      cells: ys.map((y) => cell(x, y)),
      marks: ys.map((y) => (rarer !== undefined && rowAt(x, y)?.picks[0] === rarer ? "notable" : undefined)),
    })),
  ];
}

/** With no `sentences`, a long table lists only the exceptions to a rule of thumb, if that halves it. */
export function tableOf(
  tactic: Tactic,
  positions: readonly Position[],
  sentences?: readonly string[],
): { table: Table; thumb?: Thumb } {
  const nearest = !sentences && positions.length > SHORT ? ruleOfThumb(tactic, positions) : undefined;
  const { terms, rows: all } = fewestTerms(tactic, positions, sentences?.join(" ") ?? nearest?.sentence ?? "");
  const columns = grid(tactic, terms, all);
  if (columns) return { table: { columns, notes: ["Each cell has the best pick, and in brackets what it gains."] } };
  const exceptions = all.filter((row) => row.positions.some((at) => nearest?.exceptions.has(at)));
  const thumb = all.length > SHORT && 2 * exceptions.length < all.length ? nearest : undefined;
  const listed = thumb ? exceptions : all;
  const rows =
    listed.length > SHORT ? range(terms.length).reduceRight((some, i) => merged(some, all, i), listed) : listed;
  const weight = new Map(
    rows.map((row) => [row, greatest(row.positions.map(gainAt), (a, b) => b.label - a.label || a.amount - b.amount)!]),
  );
  const shown = rows
    .toSorted((a, b) => weight.get(a)!.label - weight.get(b)!.label || weight.get(b)!.amount - weight.get(a)!.amount)
    .slice(0, MOST_ROWS)
    .sort((a, b) => a.cells.reduce((order, cell, i) => order || inOrder(cell, b.cells[i]), 0));
  const cut = `These are the ${MOST_ROWS} of ${counted(rows.length, "row")} where most is at stake. The command's JSON has every position.`;
  const table = {
    columns: [
      ...terms.map((term, i) => ({ name: heading(term), cells: shown.map(({ cells }) => heldText(cells[i])) })),
      { name: "Best pick", dice: true, cells: shown.map(({ picks }) => picks[0]) },
      {
        name: tactic.aim.kind === "number" ? "Gain" : "Gain (percentage points)",
        cells: shown.map((row) => gainText(tactic, row.positions)),
      },
    ],
    notes: rows.length > MOST_ROWS ? [cut] : [],
  };
  return { table, thumb };
}
