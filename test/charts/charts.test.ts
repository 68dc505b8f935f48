import fc from "fast-check";
import { parseHTML } from "linkedom";
import { describe, expect, test } from "vitest";
import { chartFigure, drawChart, thumbnail } from "../../src/charts/index.js";
import { sidesOf } from "../../src/results/sides.js";
import { Room } from "../../src/charts/room.js";
import "../../src/markup/headless.js";
import { chartTable, columnText, factText, groupResults, summaryFacts } from "../../src/report/index.js";
import { compile } from "../../src/language/index.js";
import { percent, ratio } from "../../src/results/index.js";

const results = (source) => compile(source).run().results;
const resultChart = (results, options = {}) => ({ type: "results", results: [results].flat(), ...options });
const differenceChart = (results) => resultChart(results, { difference: true });
const rows = (chart, notation?) => {
  const { columns } = chartTable(chart);
  return columns[0].cells.map((_, row) => columns.map((column) => columnText(column, row, notation)));
};
const draw = (chart, width = 640) => drawChart(chart, { width });
const figure = (chart) => chartFigure(chart, { still: true });
const texts = (chart, width?) =>
  draw(chart, width).panels.flatMap(({ svg }) => [...svg.querySelectorAll("text")].map((text) => text.textContent));

describe("a number", () => {
  test("has its chances on its bars, and all three notations in a tooltip", () => {
    const chart = resultChart(results("2d6"));
    expect(texts(chart)).toContain("16.7%");
    expect(draw(chart).panels[0].spot(5).tip()).toEqual({
      heading: "2d6: 7",
      lines: [{ text: "16.67% · 1 in 6 · 1/6" }],
    });
  });

  test("is overlaid on the outcomes of both, with a true cumulative chance where one has none", () => {
    const chart = resultChart(results("d2 * 2; d3"), { view: "at least" });
    expect(rows(chart, "fraction")).toEqual([
      ["1", "1/1", "1/1"],
      ["2", "1/1", "2/3"],
      ["3", "1/2", "1/3"],
      ["4", "1/2", "0/1"],
    ]);
  });

  test("differs from a baseline by signed points", () => {
    expect(rows(differenceChart(results("d2; d2 + 1")))).toEqual([
      ["1", "−50.00"],
      ["2", "0"],
      ["3", "+50.00"],
    ]);
  });

  test("with 10,000 outcomes is a small drawing, and keeps every one in its table", () => {
    const chart = resultChart(results("d10000"));
    expect(draw(chart).panels[0].svg.outerHTML.length).toBeLessThan(40_000);
    expect(rows(chart).length).toBe(10_000);
    expect(rows(chart)[9999]).toEqual(["10000", "0.01%"]);
  });

  test("says so when its far tails are left off", () => {
    const chart = resultChart(results("40d6"));
    expect(draw(chart).notes.join()).toContain("from 40 to 240");
    expect(rows(chart)[0]).toEqual(["40", "<0.01%"]);
  });

  test("with a cutoff says so, and is never called certain", () => {
    const chart = resultChart(results("d6!!"), { view: "at most" });
    expect(figure(chart).textContent).toContain("Not exact");
    expect(rows(chart).at(-1)[1]).toBe("≈100%");
    expect(draw(chart).notes.join()).not.toContain("run from");
  });

  test("is summed up by mean, spread and usual range", () => {
    expect(summaryFacts(results("2d6")[0]).map(({ text }) => text)).toEqual(["7.00", "2.42", "4 to 10"]);
    const written = (source, notation) => summaryFacts(results(source)[0]).map((fact) => factText(fact, notation));
    expect(written("d6 > 4", "fraction")).toEqual(["1/3", "2/3"]);
    expect(written('if d6 > 4 then "hit" else "miss"', "one in")).toEqual(["miss at 1 in 1.5"]);
  });
});

test("labels keep their order across two rules that each lack one", () => {
  const order = 'order "lose", "draw", "win"\n';
  const chart = resultChart([...results(`${order}d["win", "draw"]`), ...results(`${order}d["win", "lose"]`)]);
  expect(draw(chart).legend.map(({ name }) => name)).toEqual(["lose", "draw", "win"]);
});

test("a label keeps its shade when a setting rules another out, and later labels are deeper", () => {
  const shades = (modifier) => {
    const chart = resultChart(results(`table d6 + ${modifier} { 2-: "short", 3-5: "medium", 6+: "long" }`));
    return draw(chart).legend.map(({ colour }) => colour);
  };
  expect(shades(2)).toEqual(shades(0).slice(1));
  const greens = shades(0).map((colour) => parseInt(colour.slice(3, 5), 16));
  expect(greens).toEqual([...new Set(greens)].sort((a, b) => b - a));
});

test("a pair's cumulative cells match a direct count", () => {
  const faces = fc.array(fc.tuple(fc.integer({ min: 0, max: 3 }), fc.integer({ min: 0, max: 3 })), { minLength: 1 });
  const property = fc.property(faces, fc.constantFrom("at least", "at most"), (pairs, view) => {
    const chart = resultChart(results(`d[${pairs.map(([a, b]) => `(${a}, ${b})`)}]`), { view });
    const passes = (face, bound) => (view === "at least" ? face >= bound : face <= bound);
    for (const [place, chance] of rows(chart)) {
      const [a, b] = place.split(", ").map(Number);
      const count = pairs.filter(([x, y]) => passes(x, a) && passes(y, b)).length;
      expect(chance).toBe(percent(ratio(BigInt(count), BigInt(pairs.length)), 2));
    }
  });
  fc.assert(property, { seed: 4, numRuns: 40 });
});

test("the results of one `show … for` are grouped, and named by their values", () => {
  const groups = groupResults(results('show "Sum" = n d6 for n in 1..2\nshow "Other" = d4'));
  expect(groups.map(({ label }) => label)).toEqual(["Sum", "Other"]);
  expect(draw(resultChart(groups[0].results)).legend.map(({ name }) => name)).toEqual(["n = 1", "n = 2"]);
});

test("a sweep leaves a gap where it has no figure", () => {
  const x = { label: "n", values: ["1", "2"] };
  const measure = { valueLabel: "Chance", unit: "chance" } as const;
  const values = [ratio(1n, 4n), undefined];
  expect(rows({ ...measure, type: "series", x, series: [{ name: "A", values }] })[1]).toEqual(["2", ""]);
  expect(rows({ ...measure, type: "grid", x, y: { label: "m", values: ["0"] }, values: [values] })).toEqual([
    ["0", "25.00%", ""],
  ]);
});

test("markup in a label stays text", () => {
  const html = figure(resultChart(results('d["<b>x</b>", "y"]'), { title: "<i>" })).outerHTML;
  expect(parseHTML(html).document.querySelector("b, i")).toBeNull();
  expect(html).toContain("&lt;b&gt;x");
});

const shapes = [
  ...["7", "-d6 / 3", "d[0, 1, 1000000]", "d[1, 10^400]", "d100 * d100", "d6 > 3", "true", '"only"'],
  ...[
    'd["a", "b", "c", "d", "e", "f", "g", "h", "i"]',
    "(d6, d6 > 2)",
    '(d3, d["x", "y"])',
    "(d100, d100)",
    "(d2, d2, d2)",
  ],
];

test.each(shapes)("%s draws at any width, alone and against any other kind", (source) => {
  const [result] = results(source);
  const others = [result, ...results('d4; d["a", "z"]; (d2, d2)')];
  const charts = others.flatMap((other) => [resultChart([result, other]), differenceChart([result, other])]);
  for (const chart of [...charts, resultChart(result), resultChart(result, { view: "at least", style: "lines" })]) {
    const { panels } = draw(chart, 300);
    expect(panels.map(({ svg }) => svg.outerHTML).join()).not.toMatch(/NaN|undefined|Infinity/);
    expect(panels[0].spot(0).tip().lines[0].text).toMatch(/\d/);
  }
  expect(thumbnail(result).outerHTML).not.toMatch(/NaN|undefined/);
});

describe("opposed outcomes", () => {
  test.each([
    ["lose, draw, win", [-1, 0, 1]],
    ["win, draw, lose", [1, 0, -1]],
    ["win, lose, draw", [1, -1, 0]],
    ["loss, draw, no row, win, overwhelming win", [-1, 0, 0, 1, 1]],
    ["destroyed, recoil, locked, push back, destroy", [-1, -1, 0, 1, 1]],
    ["defender holds, both wiped out, attacker wins", [-1, 0, 1]],
    ["attacker falls, both fall, nobody falls, defender falls", [-1, 0, 0, 1]],
    ["critical glitch, failure, success with a glitch, success", [-1, -1, 1, 1]],
    ["miss, hit, kill", [-1, 1, 1]],
    ["Ann wins, Bob wins", [1, -1]],
    ["no effect, disabled, destroyed", undefined],
    ["win, big win", undefined],
  ])("are found in %s", (labels, sides) => {
    expect(sidesOf(labels.split(", "))).toEqual(sides);
  });

  test("get a warm colour, a grey and a cool one", () => {
    const { legend } = draw(resultChart(results('d["lose", "draw", "win"]')));
    const warmth = legend.map(({ colour }) => parseInt(colour.slice(1, 3), 16) - parseInt(colour.slice(5), 16));
    expect(warmth.map((more) => Math.sign(Math.trunc(more / 50)))).toEqual([1, 0, -1]);
  });

  test("are never said to come at least", () => {
    const chart = resultChart(results('order "lose", "draw", "win"\nd["lose", "draw", "win"]'), { view: "at least" });
    expect(texts(chart)).toEqual(expect.arrayContaining(["draw or win", "66.7%"]));
    expect(figure(chart).textContent + draw(chart).panels[0].spot(1).tip().heading).not.toContain("at least");
  });
});

describe("a grid", () => {
  const axis = { label: "n", values: ["1", "2", "3"] };
  const fills = (more) => {
    const chart = { type: "grid", x: axis, y: { label: "m", values: ["1"] }, valueLabel: "Wins", ...more };
    return [...draw(chart).panels[0].svg.querySelectorAll("rect")].map((cell) => cell.getAttribute("fill"));
  };

  test("of win chances turns at 50%, and one of differences at 0", () => {
    for (const [under, alsoUnder, over] of [
      fills({ unit: "chance", turnsAt: 0.5, values: [[0.1, 0.49, 0.51]] }),
      fills({ unit: "chance", values: [[0.1, 0.45, 0.4]], leads: [[-0.5, -0.1, 0]] }),
      fills({ unit: "difference", values: [[-0.2, -0.01, 0.01]] }),
    ]) {
      expect(alsoUnder).toBe(under);
      expect(over).not.toBe(under);
    }
    expect(new Set(fills({ unit: "chance", values: [[0.1, 0.49, 0.51]] })).size).toBe(1);
  });

  test("of a pair prints only the chances that matter, and keeps the rest in its tooltips", () => {
    const chart = resultChart(results("(12d6 on 5+, 12d6 on 4+)"));
    expect(texts(chart).filter((text) => text.startsWith("<"))).toEqual([]);
    expect(texts(chart)).toContain("5.4%");
    expect(draw(chart).panels[0].spot(0).tip().lines[0].text).toContain("1 in 531,441");
  });
});

test("several series are rows with their means and usual ranges", () => {
  const chart = resultChart(results('show "Sum" = n d6 for n in 1..3'));
  expect(texts(chart)).toEqual(expect.arrayContaining(["n = 2", "7.00", "4 to 10"]));
  expect(draw(chart).legend).toEqual([]);
});

test.each(["d6 * 4", "d[1, 2, 3, 7, 8]", "d6 * 4; d30"])("no line crosses a result that %s cannot give", (source) => {
  const [first] = results(source);
  const { svg } = draw(resultChart(results(source), { style: "lines" })).panels[0];
  const path = svg.querySelector('g[stroke="var(--series-1)"][stroke-width="2"] path')?.getAttribute("d") ?? "";
  const neighbours = first.outcomes.filter(({ value }, at) => value - first.outcomes[at - 1]?.value === 1);
  expect(path.split("L").length - 1).toBe(neighbours.length);
});

test("a lone line is named when its chart names lines where they lie", () => {
  const series = [{ name: "at least 1 hit", values: [0.2, 0.6] }];
  const chart = { type: "series", x: { label: "n", values: ["1", "2"] }, series, unit: "chance", valueLabel: "Chance" };
  expect(figure({ ...chart, labelled: true }).textContent).toContain("at least 1 hit");
});

describe("room for labels", () => {
  const size = { width: 40, height: 10 };

  test("is found on the free side of a line", () => {
    const room = new Room({ x: 0, y: 0, width: 200, height: 100 });
    room.avoid([{ x: 110, y: 0, width: 90, height: 100 }]);
    const box = room.claim(size, [[100, 50]], [8]);
    expect(box.x + box.width).toBeLessThan(100);
  });

  test("is not given twice, nor outside the frame", () => {
    const room = new Room({ x: 0, y: 0, width: 60, height: 20 });
    expect(room.claim(size, [[0, 20]], [8])).toEqual({ ...size, x: 8, y: 2 });
    expect(room.claim(size, [[0, 20]], [8])).toBeUndefined();
  });
});

test("a change in wins, draws and losses keeps the colour of each", () => {
  const both = results(
    'order "lose", "draw", "win"; d["lose", "draw", "win"]; d["lose", "draw", "draw", "win", "win", "win"]',
  );
  const fills = (chart) =>
    [...draw(chart).panels[0].svg.querySelectorAll("rect")].map((bar) => bar.getAttribute("fill"));
  expect(new Set(fills(differenceChart(both))).size).toBe(3);
  expect(fills(resultChart(both))).toEqual(expect.arrayContaining(fills(differenceChart(both))));
});

test("a grid boxes a marked square that has no figure, and none that is off the grid", () => {
  const [x, y] = [
    { label: "a", values: ["1", "2"] },
    { label: "b", values: ["1"] },
  ];
  const boxes = (marked) => {
    const chart = { type: "grid", x, y, values: [[1, undefined]], valueLabel: "Mean", unit: "number", marked };
    return draw(chart).panels[0].svg.querySelectorAll('[fill="none"][stroke-width="2"] rect').length;
  };
  expect([boxes([["1", "1"]]), boxes([["2", "1"]]), boxes([["3", "1"]])]).toEqual([1, 1, 0]);
});
