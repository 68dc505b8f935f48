import fc from "fast-check";
import { expect, test } from "vitest";
import { fitTable, TABLE_DICE } from "../../src/tools/look-up/fit-table.js";
import { playSheet } from "../../src/tools/look-up/play-sheet.js";
import { tool } from "../../src/tools/look-up/tool.js";
import { runTool } from "../../src/tools/run.js";
import { axisOf } from "../../src/tools/shared/axis.js";
import { worstGap } from "../../src/tools/shared/distance.js";
import { reportText, tableText } from "../../src/report/index.js";
import { compile } from "../../src/language/index.js";
import { fractionText, toNumber } from "../../src/results/index.js";
import { resultOf, seeded, weightLists } from "./results.js";
import { caseRule, firstResult, oddsOf } from "./rules.js";

/** The smallest worst gap of any way to cut the rolls into one range, perhaps empty, for each outcome. */
function exhaustiveGap(weights, ways) {
  const share = (list, count) => list.slice(0, count).reduce((a, b) => a + b, 0) / list.reduce((a, b) => a + b);
  const best = (outcome, start) => {
    if (outcome === weights.length) return 0;
    const ends = Array.from({ length: ways.length - start + 1 }, (_, step) => start + step);
    return Math.min(
      ...ends.map((end) => Math.max(Math.abs(share(weights, outcome) - share(ways, end)), best(outcome + 1, end))),
    );
  };
  return best(1, 0);
}

test.each(["d6", "2d6", "3d6"])("no table on %s is closer than the one fitted", (dice) => {
  const ways = firstResult(dice).outcomes.map(({ weight }) => Number(weight));
  fc.assert(
    fc.property(weightLists(dice === "3d6" ? 4 : 5, 40), (weights) => {
      expect(toNumber(fitTable(resultOf({ ...weights }), dice).worstGap)).toBeCloseTo(exhaustiveGap(weights, ways), 12);
    }),
    { ...seeded, numRuns: 60 },
  );
});

test.each([
  "24d6 on 5+",
  "d4 / 2 - d3",
  "d6!!",
  "d1000",
  "2d6 >= 8",
  "7",
  'order "z", "=1+1"; d["=1+1": 2, “say "no"”: 3, "z": 1, "# {a}": 5]',
])("the program for %s gives the table and the gap that are claimed", (source) => {
  const original = firstResult(source);
  for (const dice of TABLE_DICE) {
    const table = fitTable(original, dice);
    const run = compile(table.program).run();
    expect([oddsOf(run.results[0]), run.warnings]).toEqual([oddsOf(table.result), []]);
    expect(fractionText(worstGap(original, run.results[0]).size)).toBe(fractionText(table.worstGap));
    if (dice === "d66") expect(toNumber(table.worstGap)).toBeLessThanOrEqual(1 / 72);
  }
});

test("outcomes too rare for a roll are named", () => {
  expect(fitTable(firstResult("3d6"), "d20").lost).toEqual(["3", "4", "17", "18"]);
});

test("a result with no order is refused", () => {
  expect(() => fitTable(firstResult("(d6, d6)"), "d66")).toThrow(/several values at once/);
});

test.each([
  ["param n = 6 in 1..9; n d6 on 5+", "n", "2..4"],
  ["param n = 6 in -9..9; d6 + n", "n", "-6, 0, 6"],
  ["param p = 0.5 in 0..1 step 0.25; chance(p)", "p", ""],
  ['param t = "a b" in ["a b", "c"]; if t == "c" then d["x", "y"] else "y"', "t", ""],
  ["param quick = true; if quick then d3 else 2d4", "quick", ""],
])("a play sheet's program gives each column of %s", (source, name, written) => {
  const rule = compile(source);
  const sheet = playSheet(rule, { axis: axisOf(rule, name, written), dice: "d66" });
  for (const { value } of sheet.columns) {
    const set = { [name]: value };
    expect(oddsOf(firstResult(sheet.program, set))).toEqual(oddsOf(fitTable(firstResult(source, set), "d66").result));
  }
  expect(sheet.columns.length).toBeGreaterThan(1);
});

const tablesOf = ({ parts }) => parts.flatMap(({ table }) => table ?? []);

test("a play sheet has rolls down and the param across", () => {
  const [sheet] = tablesOf(runTool(tool, [caseRule("article-six-dice")], { by: "figures=1, 2" }));
  expect(sheet.columns.map(({ name, cells }) => [name, ...cells].join(" "))).toEqual([
    "d66 11–34 35–46 51–62 63–66",
    "1 0 0 1 1",
    "2 0 1 1 2",
  ]);
});

const morale = `param losses = 0 in 0..11 "Figures lost"
show "Kills" = d3
show "Result" = table 2d6 - losses { 2-: "routs from the field", 3-6: "falls back shaken", 7+: "stands firm" }`;

test("a play sheet is headed by its own result and its param's caption", () => {
  const report = runTool(tool, [{ source: morale, name: "Kills", result: "Result" }], { by: "losses" });
  expect([report.title, tablesOf(report)[0].title]).toEqual(["Result on d66", "Result on d66, by Figures lost"]);
  expect(reportText(report, "markdown")).not.toContain("Kills");
});

test("a play sheet of words is split into tables that fit a page, and loses no column", () => {
  const tables = tablesOf(runTool(tool, [{ source: morale }], { by: "losses", result: "Result" }));
  expect(tables.flatMap(({ columns }) => columns.slice(1).map(({ name }) => +name))).toEqual([...Array(12).keys()]);
  const lines = tables.flatMap((table) => tableText({ ...table, notes: [] }, "text").split("\n"));
  expect(Math.max(...lines.map(({ length }) => length))).toBeLessThan(100);
});

test("a table names the rule that it stands for, and says that a param would give it columns", () => {
  const { finding, notes } = runTool(tool, [{ source: 'show "Stand-in" = d4', name: "Four sides" }], { dice: "d20" });
  expect(finding).toBe('One throw of d20 can stand for "Stand-in" in "Four sides": the odds are exactly the same.');
  expect(notes[0]).toMatch(/Give the rule a param.*a column for each value/);
});

test.each([
  ["false", "yes", "true"],
  ["1 in 0..1 step 0.5", "0.5", "1/2"],
  ['"+1" in ["+1", "50%"]', "50%", '"50%"'],
])("a play sheet's param starts as it was set: %s, at %s", (declared, given, written) => {
  const source = `param m = ${declared}; show if m == ${written} then d4 else d6`;
  const { data } = runTool(tool, [{ source, set: { m: given } }], { by: "m" });
  expect(data.program).toContain(`param m = ${written}`);
});

test("a choice that looks like a number is reported as it is written", () => {
  const source = 'param m = "+1" in ["+1", "50%"]; show d6';
  const shown = (set) => runTool(tool, [{ source, set }]).subjects[0].settings[0].value;
  expect([shown({}), shown({ m: "50%" })]).toEqual(["+1", "50%"]);
});
