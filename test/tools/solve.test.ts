import { expect, test } from "vitest";
import { compile } from "../../src/language/index.js";
import { reportText } from "../../src/report/index.js";
import { runTool } from "../../src/tools/run.js";
import { goalText, parseGoal } from "../../src/tools/tune/goal.js";
import { solutionTable } from "../../src/tools/tune/parts.js";
import { bestSettings } from "../../src/tools/tune/solve.js";
import { tool } from "../../src/tools/tune/tool.js";
import { caseRule, rowsOf } from "./rules.js";

const bloodybacks = caseRule("article-bloodybacks");
const report = ({ source }, goal, ...free) => runTool(tool, [{ source }], { goal, free });
const tuned = (...call) => report(...call).data;
const values = (solution) => bestSettings(solution).map(({ settings }) => Object.values(settings).join(" "));

test("six Bloodybacks dice give no orders at most 5% of the time from 5 up", () => {
  const solution = tuned(bloodybacks, ["no orders at most 5% of the time"], "succeed");
  expect(values(solution)).toEqual(["6", "5", "7", "8", "9", "10", "11"]);
  const [head, ...rows] = rowsOf(solutionTable(solution, solution.settings));
  expect(rows.find((row) => row[1] === "5").slice(0, 3)).toEqual(["meets", "5", "3.9%"]);
  expect(rows.find((row) => row[1] === "4").slice(0, 3)).toEqual(["misses", "4", "8.8%"]);
  expect(head).toContain("Mean");
});

test("every goal must be met, over every free param", () => {
  const rule = compile("param n = 6 in 1..20; param needs = 4 in 2..6; n d6 on needs+");
  const expected = [];
  for (let n = 1; n <= 20; n++) {
    for (let needs = 2; needs <= 6; needs++) {
      if (Math.abs(n * (7 - needs) - 24) <= 3 && ((needs - 1) / 6) ** n < 0.01) expected.push(`${n} ${needs}`);
    }
  }
  expect(values(tuned(rule, ["mean near 4 within 0.5", "0 under 1%"], "n", "needs")).sort()).toEqual(expected.sort());
});

test("a limit is judged exactly, for a spread too", () => {
  const rule = compile("param n = 1 in 1..6; n d2");
  expect(values(tuned(rule, ["spread at most 1"], "n"))).toEqual(["1", "2", "3", "4"]);
  expect(values(tuned(rule, ["spread under 1"], "n"))).toEqual(["1", "2", "3"]);
  expect(values(tuned(rule, ["3 = 1/2"], "n"))).toEqual(["2"]);
});

test("a cutoff does not decide whether a mean or a spread reaches its limit", () => {
  const rule = compile("param n = 1 in 1..3; n d6!!");
  expect(values(tuned(rule, ["mean at least 8.4"], "n"))).toEqual(["2", "3"]);
  expect(values(tuned(rule, ["mean under 8.4"], "n"))).toEqual(["1"]);
});

test("the smallest change is by size, however the values are listed", () => {
  const rule = compile("param n = 25 in 1..30; n d6 on 5+");
  expect(values(tuned(rule, ["mean at least 4"], "n=20,10,26,12"))).toEqual(["26", "20", "12"]);
  expect(values(tuned(rule, ["mean at least 4"], "n=10..13"))).toEqual(["13", "12"]);
});

test("what cannot be reached is said plainly, with the nearest miss", () => {
  const alone = tuned(bloodybacks, ["mean at least 3.5"], "succeed");
  expect(alone.headline).toBe(
    "This cannot be reached: no setting gives a mean at least 3.5. The nearest miss is succeed = 11.",
  );
  expect(tuned(bloodybacks, ["mean over 2", "0 over 10%"], "succeed").headline).toContain("each goal can be met alone");
});

test("a point is a hundredth of a chance, and a whole one of a mean", () => {
  expect(goalText(parseGoal("mean near 2 within 1 point"))).toBe("Mean within 1 of 2");
  expect(goalText(parseGoal("0 near 5% within 1 point"), true)).toBe("Chance of 0 within 1 percentage point of 5%");
});

test("a goal may name another result, or a label", () => {
  const solution = tuned(caseRule("dba-combat"), ["Combat: push back or better at least 90%"], "mine");
  expect(values(solution)).toEqual(["6", "7", "8"]);
  expect(goalText(solution.goals[0])).toBe("Combat: Chance of at least push back at least 90%");
});

test.each([
  ["0 at most 5", /percentage/],
  ["0 at most 1", /1% or 100%/],
  ["mean near 5%", /no % sign/],
  ["0 near 5% within 2", /margin/],
  ["lots of hits", /not a goal/],
])("%s is refused", (goal, message) => {
  expect(() => parseGoal(goal)).toThrow(message);
});

test("a label is reached or passed, in words", () => {
  const text = reportText(report(caseRule("dba-combat"), ["Combat: push back or better at least 90%"], "mine"), "text");
  expect(text).toContain('Chance of "push back" or "destroy"');
  expect(text).not.toContain("at least push back");
  const top = reportText(report(caseRule("dba-combat"), ["Combat: at least destroy over 9%"], "mine"), "text");
  expect(top).toContain('Chance of "destroy" over 9%');
});

test("a search works out only its goal's result, and the others where they are shown", () => {
  const program = compile('param n = 1 in 1..9; show "Hits" = n d2; show "Slow" = n d6');
  const asked = [];
  const run = (question) => (asked.push(String(question.only)), program.run(question));
  const { data } = runTool(tool, [{ source: program.source, program: { ...program, run } }], { goal: ["mean near 6"] });
  expect(asked.filter((only) => only === "Hits")).toHaveLength(9);
  expect(asked.filter((only) => only === "Slow")).toHaveLength(1);
  expect(data.settings[0].others.at(-1).value).toBe(14);
});

test("CSV has a number for a rare chance", () => {
  const csv = reportText(report(compile("param n = 20 in 20..21; n d6 on 4+"), ["0 under 1%"], "n"), "csv");
  expect(csv).toContain(`now: meets,20,${2 ** -20}`);
});

test.each([
  ["in view", "d6 + a + b", ["a", "b"], 1],
  ["outside the range tried", "d6 + a + b", ["a=2..3", "b"], 0],
  ["at another value of a third param", "d6 + a + b + 9 * c", ["a", "b", "c"], 0],
])("the grid speaks of a box only if it has one: the present setting is %s", (_, roll, free, boxes) => {
  const source = `param a = 1 in 1..3; param b = 1 in 1..3; param c = 0 in 0..1; ${roll}`;
  const goal = free.length > 2 ? "mean at least 16" : "mean at least 8";
  const { chart } = report({ source }, [goal], ...free).parts.find((part) => part.chart);
  expect(chart.marked).toHaveLength(boxes);
  expect(chart.notes).toEqual([`✓ meets the goal.${" The present setting is boxed.".repeat(boxes)}`]);
});
