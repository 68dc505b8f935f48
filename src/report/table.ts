import type { Estimate } from "../results/index.js";

/** Exact where it can be: a spread is a plain number. */
export type Quantity = Estimate | number;

/** A chance; a difference between chances, with its sign; a distance between chances; any other number. */
export type Unit = "chance" | "difference" | "distance" | "number";

/** Text is the user's own or ours, and always stays text. A figure takes its column's unit unless it names one. */
export type Cell = string | Quantity | { readonly value: Quantity; readonly unit: Unit } | undefined;

export interface Column {
  readonly name: string;
  /** Absent for a column of text. */
  readonly unit?: Unit;
  /** From a result with a cutoff, where nothing is known to be impossible or certain. */
  readonly approximate?: boolean;
  /** Its numbers are changes, and so have a sign. */
  readonly signed?: boolean;
  /** For percentages and percentage points. 2 by default. */
  readonly places?: number;
  /** Whatever notation the reader has chosen. */
  readonly notation?: "fraction";
  /** Its text is dice, which a page spaces out. */
  readonly dice?: boolean;
  readonly cells: readonly Cell[];
  /** Cells to tint on a page. Their text must say as much. */
  readonly marks?: readonly ("notable" | "doubtful" | "wrong" | undefined)[];
}

/**
 * The one table model, behind the screen, the terminal and every export. The first column names the rows.
 * Figures stay exact until they are written, since reducing thousands of long fractions takes seconds.
 */
export interface Table {
  readonly title?: string;
  readonly columns: readonly Column[];
  readonly notes?: readonly string[];
  /** In plain text, each row ends with a bar as long as its first figure. */
  readonly bars?: boolean;
  /** In CSV, each column of chances comes twice: as decimals for a spreadsheet, and as exact fractions. */
  readonly fractions?: boolean;
}

/** Makes columns that have a cell for each of these rows. */
export function columnsFor<Row>(
  rows: readonly Row[],
): (name: string, cell: (row: Row) => Cell, look?: Partial<Column>) => Column {
  return (name, cell, look) => ({ ...look, name, cells: rows.map(cell) });
}

export function rowCount({ columns }: Table): number {
  return columns[0]?.cells.length ?? 0;
}
