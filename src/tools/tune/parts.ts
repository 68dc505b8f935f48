import { columnsFor, type Cell, type Chart, type Table } from "../../report/index.js";
import { listed, plainValue, type Result } from "../../results/index.js";
import type { Param } from "../../language/program.js";
import { uncapital } from "../../results/words.js";
import { paramNamed } from "../shared/axis.js";
import { isWinning, measureName, measureWords, turningPoint } from "../shared/measure.js";
import { figureLook, plotted, quantityIn } from "../shared/figure.js";
import { captionOf, settingsWords, settingText } from "../shared/subjects.js";
import { figureName, goalUnit } from "./goal.js";
import type { Setting, Solution } from "./solve.js";

const MOST_SQUARES = 2500;
/** A longer row of squares has no room for its figures, and is drawn as a line. */
const LONGEST_ROW = 10;

function standing({ met, attempts }: Setting): string {
  if (met) return "meets";
  const missed = attempts.flatMap(({ met, unsure }, at) => (met || unsure ? [] : `${at + 1}`));
  if (missed.length === 0) return "cannot tell";
  return attempts.length > 1 ? `misses ${listed(missed)}` : "misses";
}

/** The present setting, and then these. With the rule's `params` it is in a reader's words, and otherwise a script's. */
export function solutionTable(solution: Solution, changes: readonly Setting[], params?: readonly Param[]): Table {
  const { label, goals, free, watched, present, cutoff } = solution;
  const rows = [present, ...changes];
  const column = columnsFor(rows);
  const settings = free.map(({ name }) => {
    const param = params && paramNamed({ params }, name);
    if (!param) return column(name, (row) => plainValue(row.settings[name]));
    return column(captionOf(param), (row) => settingText(param, row.settings[name]));
  });
  const figures = [...goals, ...watched].map(({ result = label, ...figure }, at) => {
    const name = (result === label ? "" : `${result}: `) + figureName(figure, params ? measureWords : measureName);
    const cell = ({ attempts, others }: Setting): Cell => quantityIn([...attempts, ...others][at]);
    return column(name, cell, figureLook(goalUnit(figure), cutoff));
  });
  const met = column(goals.length > 1 ? "Goals" : "Goal", (row) => (row === present ? "now: " : "") + standing(row));
  return { columns: [met, ...settings, ...figures] };
}

/** The first goal's figure over the first two free params, any others being at their best. */
export function goalGrid(solution: Solution, params: readonly Param[], aimed: Result): Chart | undefined {
  const { free, goals, settings, present, cutoff } = solution;
  const [across, down] = free.slice(0, 2).sort((a, b) => a.values.length - b.values.length);
  if (across.values.length * (down?.values.length ?? 1) > MOST_SQUARES) return undefined;
  const held = Object.fromEntries(free.slice(2).map(({ name }) => [name, settings[0].settings[name]]));
  const inView = (setting: Setting): boolean =>
    free.slice(2).every(({ name }) => setting.settings[name] === held[name]);
  const [goal] = goals;
  const valueLabel = figureName(goal, (measure) => measureWords(measure, aimed));
  const placeOf = ({ settings: at }: Setting): [string, string] => [at[across.name], down ? at[down.name] : ""];
  const found = new Map(settings.filter(inView).map((setting) => [JSON.stringify(placeOf(setting)), setting]));
  const labelOf = (name: string): string => captionOf(paramNamed({ params }, name));
  const [columns, rows] = [across.values, down?.values ?? [""]];
  const values = rows.map((row) =>
    columns.map((column) => plotted(found.get(JSON.stringify([column, row]))?.attempts[0])),
  );
  const ticked = [...found.values()].filter(({ met }) => met).map(placeOf);
  const what = goals.length > 1 ? "every goal" : "the goal";
  const shared = {
    title: `${aimed.label}: ${uncapital(valueLabel)}`,
    x: { label: labelOf(across.name), values: columns },
    ...{ valueLabel, unit: goalUnit(goal), approximate: cutoff.numerator > 0n },
  };
  if (!down && columns.length > LONGEST_ROW) {
    const meeting = new Set(ticked.map(([column]) => column));
    const met = {
      name: `Meets ${what}`,
      values: values[0].map((value, at) => (meeting.has(columns[at]) ? value : undefined)),
    };
    const series = [{ name: valueLabel, values: values[0] }, ...(meeting.size > 0 ? [met] : [])];
    return { ...shared, type: "series", series, style: "lines", marked: present.settings[across.name], height: 230 };
  }
  const marked = inView(present) && found.has(JSON.stringify(placeOf(present))) ? [placeOf(present)] : [];
  const key = [
    ...(ticked.length > 0 ? [`✓ meets ${what}.`] : []),
    ...(marked.length > 0 ? ["The present setting is boxed."] : []),
  ];
  return {
    ...{ ...shared, type: "grid", values, ticked, marked },
    subtitle: free.length > 2 ? `At ${settingsWords({ params }, held)}` : undefined,
    y: { label: down ? labelOf(down.name) : "", values: rows },
    turnsAt: goal.less ? 0 : turningPoint(goal.measure, aimed),
    higherWins: goal.less && isWinning(goal.measure, aimed),
    notes: key.length > 0 ? [key.join(" ")] : [],
  };
}
