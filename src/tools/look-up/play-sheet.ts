import type { Param, Program, Settings } from "../../language/index.js";
import { cutoffNotes, gapText, labelsOf, largest, type Ratio } from "../../results/index.js";
import { paramNamed } from "../shared/axis.js";
import { faultNotes, overGrid, type Axis, type SearchOptions } from "../shared/grid.js";
import { movedTo, resultOf } from "../shared/pick-result.js";
import { fitTable, gapName, orderSource, tableSource, type LookUp, type TableDice } from "./fit-table.js";
import { indented, labelSource, paramSource } from "../shared/source-text.js";
import { captionOf, settingOf } from "../shared/subjects.js";

export interface PlaySheetOptions extends SearchOptions {
  /** The param that heads the columns. */
  readonly axis: Axis;
  readonly dice: TableDice;
  /** The result's label. The first by default. */
  readonly result?: string;
}

/** One look-up table for each value of a param. */
export interface PlaySheet {
  /** Its own label, and that of the result that it stands for. */
  readonly label: string;
  readonly result: string;
  readonly dice: TableDice;
  /** The param that heads the columns, and its caption. */
  readonly by: string;
  readonly caption: string;
  readonly columns: readonly { readonly value: string; readonly table: LookUp }[];
  /** The worst of any column. */
  readonly worstGap: Ratio;
  readonly cutoff: Ratio;
  /** A whole program with the same param, which shows that column's table. */
  readonly program: string;
  readonly notes: readonly string[];
}

export function playSheet(program: Program, options: PlaySheetOptions): PlaySheet {
  const { axis, dice, set = {}, onProgress } = options;
  // A `show … for` may put another result first at other settings, so the first pick stands.
  let wanted = options.result;
  const fit = (settings: Settings): { table: LookUp; label: string; order: readonly string[] } => {
    const result = resultOf(movedTo({ program, set }, settings), wanted);
    wanted = result.label;
    return { table: fitTable(result, dice), label: wanted, order: result.kind === "label" ? labelsOf(result) : [] };
  };
  const [grid] = overGrid([axis], [fit], onProgress);
  const fitted = grid.flatMap(({ settings, found }) => (found ? [{ value: settings[axis.name], ...found }] : []));
  const columns = fitted.map(({ value, table }) => ({ value, table }));
  const worstGap = largest(columns.map(({ table }) => table.worstGap));
  const cutoff = largest(columns.map(({ table }) => table.cutoff));
  const param = paramNamed(program, axis.name);
  const given = new Set(columns.flatMap(({ table }) => table.result.labelOrder ?? []));
  const order = orderSource(fitted[0].order.filter((label) => given.has(label)));
  const label = `${fitted[0].label} on ${dice}`;
  const declared = declaration(param, columns, settingOf({ set }, param));
  const rare = columns.some(({ table }) => table.lost.length > 0)
    ? ["Results too rare to get a roll are left out."]
    : [];
  return {
    label,
    dice,
    result: fitted[0].label,
    by: axis.name,
    caption: captionOf(param),
    columns,
    worstGap,
    cutoff,
    program: `${declared}${param.caption ? ` ${labelSource(param.caption)}` : ""}\n${order}\nshow ${labelSource(label)} = ${sheetSource(param, columns)}\n`,
    notes: [
      `${gapName(columns[0].table.result.kind)} in any column: ${gapText(worstGap)}.`,
      ...rare,
      ...cutoffNotes(cutoff),
      ...faultNotes(grid),
    ],
  };
}

function declaration(param: Param, columns: PlaySheet["columns"], current: string): string {
  const values = columns.map(({ value }) => value);
  const start = `param ${param.name} = ${paramSource(param, values.includes(current) ? current : values[0])}`;
  if (param.kind === "boolean") return start;
  const unbroken = values.every((value, index) => /^-?\d+$/.test(value) && Number(value) === Number(values[0]) + index);
  if (unbroken && values.length > 1) return `${start} in ${values[0]}..${values.at(-1)}`;
  return `${start} in [${values.map((value) => paramSource(param, value)).join(", ")}]`;
}

function sheetSource(param: Param, columns: PlaySheet["columns"]): string {
  if (columns.length === 1) return tableSource(columns[0].table);
  if (param.kind === "boolean") {
    const [yes, no] = columns[0].value === "true" ? columns : columns.toReversed();
    return `if ${param.name} then ${tableSource(yes.table)} else ${tableSource(no.table)}`;
  }
  const test = (value: string): string => paramSource(param, value).replace(/^-?\d+\/\d+$/, "($&)");
  const rows = columns.map(({ value, table }) => `${test(value)}: ${tableSource(table)}`);
  return `table ${param.name} {\n${indented(rows.join("\n"))}\n}`;
}
