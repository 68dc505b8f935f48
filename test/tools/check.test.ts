import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { checkTable } from "../../src/tools/check/check-table.js";
import { compile } from "../../src/language/index.js";
import { fractionText } from "../../src/results/index.js";
import { caseRule } from "./rules.js";

const bloodybacks = caseRule("article-bloodybacks");
const check = (text, options = {}) =>
  checkTable(bloodybacks, text, { by: "hand", set: { succeed: 4 }, trials: 10_000, ...options });
const published = (name) => readFileSync(`data/published/bloodybacks/${name}.csv`, "utf8");
const verdicts = ({ cells }) =>
  cells.map(({ setting, exact, verdict }) => `${setting.hand} ${fractionText(exact)} ${verdict}`).sort();

test("the Bloodybacks tables have four wrong cells, and melee has none", () => {
  const cells = Array.from(
    { length: 11 },
    (_, index) => check(published(`activation-${index + 1}`), { set: { succeed: index + 1 } }).cells,
  ).flat();
  const count = (wanted) =>
    cells.filter(({ verdict, printed }) => verdict === wanted && printed !== "not possible").length;
  expect(["agrees", "noise", "wrong"].map(count)).toEqual([181, 46, 4]);
  expect(check(published("melee"), { by: "succeed", result: "Melee losses" }).counts).toEqual({
    agrees: 47,
    noise: 8,
    wrong: 0,
  });
});

describe("a table reads the same", () => {
  const rows = [
    ["Hits", "3", "4", "5"],
    ["0", "30%", "20%", "13%"],
    ["1", "67%", "69%", "66%"],
    ["2", "4%", "11%", "11%"],
  ];
  const saved = (separator, change = (cell) => cell, table = rows) =>
    table.map((row) => row.map(change).join(separator)).join("\n");
  const figures = (write) => (cell) => (cell.endsWith("%") ? write(parseInt(cell)) : cell);
  const headed = (...headings) => [headings, ...rows.slice(1)];
  const expected = verdicts(check(saved(",")));

  test("and its one misprint is found", () => {
    expect(expected.filter((cell) => cell.endsWith("wrong"))).toEqual(["5 17/81 wrong"]);
  });

  test.each(
    Object.entries({
      "with tabs": saved("\t"),
      "with semicolons and decimal commas": saved(
        ";",
        figures((n) => String(n / 100).replace(".", ",")),
      ),
      "with quoted decimal commas": saved(
        ",",
        figures((n) => `"${String(n / 100).replace(".", ",")}"`),
      ),
      "with a space before each sign": saved(
        ", ",
        figures((n) => `${n}\u00a0%`),
      ),
      "with no signs": saved(",", figures(String)),
      "with percentages and decimals mixed": saved(",").replace("67%", "0.67").replace("20%", "0.2"),
      "with one sign left out": saved(",").replace("4%", "4"),
      "with single spaces": saved(
        " ",
        figures((n) => `${n} %`),
      ),
      "with a mark, CRLF, a title, blank rows and a footnote": `\ufeffOdds, by hand; 10,000 trials\r\n\r\n${saved(",").replaceAll("\n", "\r\n,,,\r\n")}\r\nSource: a blog`,
      "with a title of two cells": `Trials,10000,,\n${saved(",")}`,
      "after Excel's separator line": `sep=;\n${saved(";")}`,
      "indented by a column": saved(",").replace(/^/gm, ","),
      "with totals": `${saved(",").replace("5", "5,Total").replace(/%$/gm, "%,99%")}\nTotal,101%,100%,90%`,
      "as Markdown": `| ${saved(" | ").replace("\n", " |\n|---|--:|--:|--:|\n| ")}`,
      "with dice for headings": saved("\t", undefined, headed("", "3d12", "4d12", "5d12")),
      "with words in its headings": saved(",", undefined, headed("", "3 dice", "hand = 4", "Five"))
        .replace("\n0", "\nNo hits")
        .replace("\n2", "\ntwo hits"),
      "with no corner cell": saved("\t", undefined, headed("3d12", "4d12", "5d12")),
      "under a column of row numbers": saved(",")
        .replace(/^(?=\d)/gm, (_, at) => `${at},`)
        .replace(/^/, ","),
      "the other way round": saved(
        ",",
        undefined,
        rows[0].map((_, column) => rows.map((row) => row[column])),
      ),
    }),
  )("%s", (_, text) => {
    expect(verdicts(check(text))).toEqual(expected);
  });
});

test("an article's own layout is read: merged cells, and pairs headed by two rows", () => {
  const activation = check(
    "To succeed = 4 or less\n\t3d12\t4d12\t6d12\nzero hits\t30%\t20%\t9%\nthree hits\tNot possible\t\t0%",
  );
  expect([activation.counts, activation.doubts]).toEqual([{ agrees: 5, noise: 0, wrong: 0 }, []]);
  const melee =
    "Outcome\n\tMajor win\tMinor win\tDraw\nAttacker loss:\t0\t1\t2\nDefender loss:\t3\t2\t2\nTo succeed #:\n1\t0%\t0%\t1%\n6 or less\t1-2%\t33%\t31%";
  expect(check(melee, { by: "succeed", result: "Melee losses" }).counts).toEqual({ agrees: 6, noise: 0, wrong: 0 });
});

test("ranges, thresholds, negative outcomes, fractions, counts and labels are read", () => {
  const shifted = compile("param bonus = 0 in -2..2; 2d6 - 7 + bonus");
  const text =
    "Roll;−1;+0;+1\n-1 or less;21/36;15/36;10/36\n0-1;9/36;11/36;11/36\n2+;6/36;10/36;15/36\n>4;never;1/36;3/36\n-3..-2;9/36;7/36;5/36";
  expect(checkTable(shifted, text, { by: "bonus" }).counts).toEqual({ agrees: 15, noise: 0, wrong: 0 });
  expect(check('hits,1,2\n0,"6,667","4,400"\n1,"3,333","5,600"').counts).toEqual({ agrees: 2, noise: 2, wrong: 0 });
  const morale = compile(
    'param troops = "line" in ["line", "guard"]; if troops == "line" then d["poor", "average"] else "average"',
  );
  expect(checkTable(morale, ",Poor,Average\nLine,50%,50%\nGuard,-,100%", { by: "troops" }).counts.agrees).toBe(4);
});

test("a table may have one row or one column", () => {
  const test = compile('param needs = 7 in 2..12; show "Passes" = 2d6 >= needs');
  expect(checkTable(test, "Needs,Chance\n7+,58%\n8+,42%", { by: "needs" }).counts.agrees).toBe(2);
  expect(checkTable(test, "Needs,7,8\nPasses,0.58,0.42", { by: "needs" }).counts.agrees).toBe(2);
  expect(check("Table 3, from 10000 trials\n,5d12\n0,13%\n1,66%\n2,21%").counts.agrees).toBe(3);
});

test("where both sets of headings could be the param, the sums decide", () => {
  const rule = compile("param n = 1 in 0..9; n d2 on 2");
  expect(checkTable(rule, ",1,2\n0,50%,25%\n1,50%,50%\n2,0%,25%", { by: "n" }).tables[0].outcomes).toBe("down");
  expect(checkTable(rule, ",0,1,2\n1,50%,50%,0%\n2,25%,50%,25%", { by: "n" }).tables[0].outcomes).toBe("across");
  const unclear = ",1,2\n1,10%,20%\n2,30%,35%";
  expect(() => checkTable(rule, unclear, { by: "n" })).toThrow(/down or across/);
  expect(checkTable(rule, unclear, { by: "n", outcomes: "across" }).counts.wrong).toBe(4);
});

test("a table that is cumulative, or for another setting, draws a doubt", () => {
  const atLeast = "hits,3,4\n0,100%,100%\n1,70%,80%\n2,4%,11%";
  expect(check(atLeast).doubts[0].text).toContain('"at least"');
  expect(check(atLeast, { view: "at least" }).counts.wrong).toBe(0);
  expect(check("Succeed: 5\nhits,3\n0,20%\n1,73%\n2,7%").doubts[0].text).toContain("succeed = 4");
});

test.each([
  ["", /No table was found/],
  ["hits,3,4\n0,30%,often\n1,67%,69%", /Line 2, column 3: "often" is not a chance/],
  ["hits,3,4\n0,30%,Jul-36\n1,67%,69%", /date/],
  ["hits,3,4\n0,0,30,0,20\n1,0,67,0,69", /more cells than there are headings. If 0,21/],
  ["hits,3,4,5\n0,30%,20%,13%\n1,69%,66%", /Line 3.*fewer cells/],
  ["hits,3,4\n0,11,7\n1,24,25\n2,1,4", /not clear what "11" is out of/],
  ["hits,3,4\n0,0.30,20\n1,0.67,0.69\n2,0.04,0.11", /not clear what "20" is out of/],
  ["hits,3,4\n0,130%,20%\n1,67%,69%", /more than 100%/],
  ["hits,3,40\n0,30%,20%\n1,67%,69%\n2,4%,11%", /"40" is not a value of hand, which runs from 1 to 14/],
  ["hits,3d12,4d10\n0,30%,20%\n1,67%,69%", /several numbers/],
  ["hits,3,4\n0,30%,20%\nnot over 1,67%,69%", /"not over 1" is not an outcome/],
  ["hits,3,4\n0,30%,20%\n1,67%,69%\n\nhits,3,4\n0,20%,11%\n1,73%,69%", /second table/],
  ["0,0.30,0\n1,0.67,0.69\n2,0.04,0.11", /Line 1, column 2: .*"0.30"/],
  ["   3d12   4d12\n0   30%   20%\n3   0%", /spaces do not show which are blank/],
  ["hand,hits,chance\n3,0,30%\nn/a,1,67%\n4,0,20%", /Line 3, column 1: "n\/a" is not a value of hand/],
  ["hits,3,4\n,30%,20%\n,67%,69%", /rows have no headings/],
  ["0,30%,20%\n1,67%,69%\n2,4%,11%", /is not a value of hand/],
])("%j is refused with its cause", (text, message) => {
  expect(() => check(text)).toThrow(message);
});

describe("tables as people make them", () => {
  const hits = compile('param n = 2 in 1..12; show "Hits" = n d6 on 4+');
  const read = (text, options = {}) => checkTable(hits, text, { by: "n", ...options });
  const cumulative = "1,2,3\n1,50%,75%,87.5%\n2,-,25%,50%\n3,-,-,12.5%";

  test.each([
    ["titled as cumulative", `Chance of at least this many\nHits,${cumulative}`, 9],
    ["cumulative, with no signs", "Dice,1+,2+,3+\n1,50,0,0\n2,75,25,0\n3,87.5,50,12.5", 9],
    ["a triangle parted by spaces", "Dice 0 1 2\n1 50% 50%\n2 25% 50% 25%", 5],
    ["with an unheaded row of totals", "Hits,1,2\n0,50%,25%\n1,50%,50%\n2,0%,25%\n,100%,100%", 6],
    ["with an unheaded column of totals", "Dice,0,1,2,\n1,50%,50%,0%,100%\n2,25%,50%,25%,100%", 6],
    ["with its headings on the right", "1,2,Hits\n50%,25%,0\n50%,50%,1\n0%,25%,2", 6],
    ["with a row of units", "Dice,1,2\nHits,%,%\n0,50,25\n1,50,50\n2,0,25", 6],
    ["with a caption at the side", ",,1,2\nHits,0,50%,25%\n,1,50%,50%\n,2,0%,25%", 6],
    ["in terse Markdown", "Hits | 1d6 | 2d6\n:-|-:|:-:\n0 | *50%* | `25%`\n2 | \\<1% | 25%[1]", 4],
    ["with outcomes in words", "Hits,2,3\n1 or 2,75%,75%\n2 hits+,25%,50%\n=>0,always,always", 6],
  ])("%s", (_, text, agrees) => {
    expect(read(text).counts).toEqual({ agrees, noise: 0, wrong: 0 });
  });

  test("a cumulative table with no title is turned the right way, and draws a doubt", () => {
    const { tables, doubts } = read(`Hits,${cumulative}`);
    expect([tables[0].outcomes, doubts.map(({ text }) => text)]).toEqual([
      "down",
      [expect.stringContaining('"at least"')],
    ]);
  });

  test("a misprint in a triangle's short row is found", () => {
    const { cells } = read("Dice,0,1,2,3\n1,50%,50%\n2,25%,60%,25%\n3,12.5%,37.5%,37.5%,12.5%");
    expect(cells.filter(({ verdict }) => verdict === "wrong")).toMatchObject([{ setting: { n: "2" }, outcome: "1" }]);
  });

  test("counts may be out of a few trials", () => {
    expect(read("Hits,1,2\n0,18,9\n1,18,18\n2,0,9", { trials: 36 }).counts.agrees).toBe(6);
  });

  test.each([
    ["DRM-2;DRM-1", ["-2", "-1"]],
    ["minus 2;- 1", ["-2", "-1"]],
    ["d6;d6+1", ["0", "1"]],
    ["2d6 − 1;2d6", ["-1", "0"]],
    ["1½;¼", ["3/2", "1/4"]],
    ["1,000;0,125", ["1000", "1/8"]],
  ])("the headings %s are %j", (headings, values) => {
    const rule = compile("param n = 0; chance(1/2)");
    const { cells } = checkTable(rule, `Roll;${headings}\nPass;50%;50%`, { by: "n" });
    expect(cells.map(({ setting }) => setting.n)).toEqual(values);
  });
});

describe('"or better" runs towards a win', () => {
  const fight = (order) =>
    compile(`order ${order}; a = d6; show "Fight" = if a == 6 then "win" else if a >= 4 then "draw" else "lose"`);
  const tables = [
    "Outcome\tChance\nwin\t16.7%\ndraw or better\t50%\ndraw or worse\t83.3%",
    "Outcome\tThis or better\nwin\t16.7%\ndraw\t50%\nlose\t100%",
    "Outcome\tThis or worse\nwin\t100%\ndraw\t83.3%\nlose\t50%",
  ];

  test.each(['"win", "draw", "lose"', '"lose", "draw", "win"'])("in the order %s", (order) => {
    for (const table of tables)
      expect(checkTable(fight(order), table).counts).toEqual({ agrees: 3, noise: 0, wrong: 0 });
  });

  test("and is refused where the labels run neither way", () => {
    const rule = fight('"draw", "win", "lose"');
    expect(() => checkTable(rule, tables[0])).toThrow(/draw or better/);
    expect(() => checkTable(rule, tables[1])).toThrow(/do not run from worse to better/);
  });
});

test("a mean with an exponent is rounded at its own last place, as a chance is", () => {
  const judged = (scale, first, second) =>
    checkTable(
      compile(`param n = 1 in 1..3; show "X" = n d6 * ${scale}`),
      `n\tMean\n1\t${first}\n2\t${second}`,
    ).cells.map(({ verdict }) => verdict);
  expect(judged("1 / 1000", "9.9e-3", "7.0e-3")).toEqual(["wrong", "agrees"]);
  expect(judged("1000 / 3", "1.17E+03", "2.35E+03")).toEqual(["agrees", "wrong"]);
});
