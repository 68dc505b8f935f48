import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { tool as balanceTool } from "../../src/tools/balance/tool.js";
import { toolFunction } from "../../src/tools/function.js";
import { tool as mattersTool } from "../../src/tools/matters/tool.js";
import { tool as movedTool } from "../../src/tools/moved/tool.js";
import { runTool } from "../../src/tools/run.js";
import { tool as tuneTool } from "../../src/tools/tune/tool.js";

const [balance, matters, moved, solve] = [balanceTool, mattersTool, movedTool, tuneTool].map(toolFunction);

const POWER = { Levy: 1, Foot: 2, Horse: 4, Pikes: 2 };
const units = JSON.stringify(Object.keys(POWER));
/** Each side wins in proportion to its weight, and a fifth of fights are drawn. */
const duel = ({ pikes = 6, edge = 1 } = {}) => `param them = "Levy" in ${units}; param us = "Foot" in ${units}
param their_size = 8 in 1..20; param our_size = 8 in 1..20
order "lose", "draw", "win"
rule power(unit, enemy) = table unit { "Levy": 1, "Horse": 4, "Pikes": if enemy == "Horse" then ${pikes} else 2, else: 2 }
a = ${edge} * our_size * power(us, them)
b = their_size * power(them, us)
show "Duel" = if chance(1/5) then "draw" else if chance(a / (a + b)) then "win" else "lose"
show "Move" = 2d6`;
function wins(us, them, { m = 8, n = 8, pikes = 6, edge = 1 } = {}) {
  const power = (unit, enemy) => (unit === "Pikes" && enemy === "Horse" ? pikes : POWER[unit]);
  const [a, b] = [edge * m * power(us, them), n * power(them, us)];
  return (0.8 * a) / (a + b);
}

describe("balance", () => {
  test("sets every unit against every other, whichever side is declared first", () => {
    const answer = balance(duel());
    expect(answer).toMatchObject({ us: "us", them: "them", measure: "Chance of win" });
    for (const { unit, matchUps, average } of answer.units) {
      for (const { against, value } of matchUps) expect(value).toBeCloseTo(wins(unit, against), 12);
      expect(average.value).toBeCloseTo(Object.keys(POWER).reduce((sum, them) => sum + wins(unit, them), 0) / 4, 12);
    }
    expect(answer.units.map(({ unit, outdoneBy, bestAgainst }) => [unit, outdoneBy, bestAgainst])).toEqual([
      ["Horse", [], ["Levy", "Foot"]],
      ["Pikes", [], ["Horse", "Pikes"]],
      ["Foot", ["Pikes"], []],
      ["Levy", ["Foot", "Horse", "Pikes"], []],
    ]);
  });

  test("takes fewer losses to be better", () => {
    expect(balance(duel(), { measure: "lose" }).units.map(({ unit }) => unit)).toEqual([
      "Horse",
      "Pikes",
      "Foot",
      "Levy",
    ]);
  });

  test("takes the side that the measure names", () => {
    const rule = `param red = "A" in ["A", "B"]; param blue = "A" in ["A", "B"]; order "Red wins", "Blue wins"
      show if d6 + (red == "A") > d6 + (blue == "A") then "Red wins" else "Blue wins"`;
    for (const measure of [undefined, "Red wins", "Blue wins"])
      expect(balance(rule, { measure }).units[0].unit).toBe("A");
  });

  test.each([1, 2])("prices units by their power, with an edge of %i to us, and finds the counter", (edge) => {
    const { prices, replays, verdict } = balance(duel({ edge }), { price: "foot=10" });
    expect(prices.map(({ unit, size, price }) => [unit, size, price])).toEqual(
      Object.entries(POWER).map(([unit, power]) => [unit, 16 / power, 5 * power]),
    );
    expect(replays.filter(({ lopsided }) => lopsided).map(({ units }) => units)).toEqual([["Pikes", "Horse"]]);
    const [first, second] = [wins("Pikes", "Horse", { n: 4, edge }), wins("Horse", "Pikes", { m: 4, edge })];
    expect(replays[0].scores[0]).toBeCloseTo((first + 0.8 - second) / 2, 12);
    expect(verdict).toMatch(/1 pair stays lopsided: Pikes over Horse/);
  });

  test("takes a price from the profiles' costs, and names the cost that is furthest out", () => {
    const rule = `profiles army {\npoints\n"Levy": 3\n"Foot": 6\n"Horse": 8\n"Pikes": 7\n}\n${duel()}`;
    const { prices, verdict } = balance(rule, { price: "foot" });
    expect(prices.map(({ price, listed }) => `${price} ${listed}`)).toEqual(["3 3", "6 6", "12 8", "6 7"]);
    expect(verdict).toContain("Horse, too cheap at 8");
    expect(balance(rule, { price: "Foot=10" }).verdict).not.toContain("listed");
  });

  test("finds a size between two whole ones, and gives a bound for one out of range", () => {
    const { prices } = balance(duel(), { price: "Foot=10", set: { their_size: 11 } });
    const [below, above] = [5, 6].map((m) => 2 * wins("Horse", "Foot", { m, n: 11 }) - 0.8);
    expect(prices[2].size).toBeCloseTo(5 + below / (below - above), 12);
    expect(prices[0]).toEqual({ unit: "Levy", size: 20, price: 5.5, beyond: "more" });
  });

  test.each([
    ["show d6", {}, /a param for each side's unit/],
    [duel(), { price: "Guns=3" }, /no unit called "Guns"/],
    [duel(), { price: "Foot" }, /what one of it costs/],
    [duel(), { price: "10", "our-size": "their_size" }, /does no better/],
    [duel(), { us: "them", them: "us", price: "10", "our-size": "their_size" }, /does no better/],
  ])("refuses what it cannot judge: %#", (rule, options, message) => {
    expect(() => balance(rule, options)).toThrow(message);
  });
});

describe("moved", () => {
  test("lists the match-ups that changed, signed, and no others", () => {
    const answer = moved([duel(), duel({ pikes: 2 })]);
    expect(answer.moved.map(({ units }) => units.join()).sort()).toEqual(["Horse,Pikes", "Pikes,Horse"]);
    for (const { units, change } of answer.moved)
      expect(change.value).toBeCloseTo(wins(...units, { pikes: 2 }) - wins(...units), 12);
    expect(answer.same).toHaveLength(15);
    expect(moved([duel(), duel({ pikes: 2 })], { "as-set": true }).verdict).toMatch(/^Nothing moved/);
  });

  test("puts the largest first, and sees a change that leaves the mean alone", () => {
    const before =
      'show "A" = d6; show "B" = d6; show "C" = 2d6; show "D" = d6 > 3; show "E" = d6; show "F" = d6; show "Old" = 1';
    const after =
      'show "A" = d8; show "B" = d6 - 2; show "C" = d11 + 1; show "D" = d6 > 5; show "E" = 7 - d6; show "F" = "x"';
    const answer = moved([before, after]);
    expect(answer.moved.map(({ result, change }) => [result, change.exact])).toEqual([
      ["D", "-1/3"],
      ["C", "-7/66"],
      ["B", "-2/1"],
      ["A", "1/1"],
    ]);
    expect(answer).toMatchObject({ same: ["E"], removed: ["Old"], unlike: ["F"] });
  });

  test("sets a variant against the file that it is a variant of", () => {
    const source = 'variant of "duel.dice"\nparam more = 1\nshow "Move" = 2d6 + more';
    const answer = moved({ source, files: { "duel.dice": duel() }, set: { more: 2, our_size: 3 } });
    expect(answer.moved.map(({ result, change }) => [result, change.exact])).toEqual([["Move", "2/1"]]);
    expect(answer.same).toHaveLength(16);
  });

  test("ranks a result by its losses where they move more than its wins", () => {
    const rule = (win, draw) => `order "lose", "draw", "win"; show "Plain" = d10 <= ${win}
      show "Fight" = table d20 { ${win}-: "win", ${draw}-: "draw", else: "lose" }`;
    expect(moved([rule(5, 15), rule(6, 7)]).verdict).toMatch(/"Fight", the chance of "lose" goes from 25.0% to 65.0%/);
  });

  test("takes a cutoff for no change, and a unit that is set otherwise for one", () => {
    expect(moved(['show "A" = d6!', 'show "A" = d6! + 0']).moved).toEqual([]);
    const { moved: changes } = moved(duel(), { "variant-set": ["us=Horse"] });
    expect(changes).toHaveLength(1);
    expect(changes[0].change.value).toBeCloseTo(wins("Horse", "Levy") - wins("Foot", "Levy"), 12);
    expect(() => moved("show d6")).toThrow(/nothing to set this rule against/);
  });
});

describe("matters", () => {
  const rule = `param n = 12 in 3..12 step 3; param needs = 4 in [5, 3, 4]; param bonus = false; param idle = 2
    param name = "x"; show "Hits" = n d6 on needs+ + bonus`;

  test("ranks each param by one step either way", () => {
    const { params, present, verdict } = matters(rule);
    expect(present.exact).toBe("6/1");
    expect(params.map(({ name, down, up }) => [name, down?.to, down?.change.value, up?.to, up?.change.value])).toEqual([
      ["needs", "3", 2, "5", -2],
      ["n", "9", -1.5, undefined, undefined],
      ["bonus", undefined, undefined, "true", 1],
      ["idle", "1", 0, "3", 0],
      ["name", undefined, undefined, undefined, undefined],
    ]);
    expect(verdict).toMatch(/^"Needs" matters most: moving it from 4 to 3 .* A step in "Idle" changes nothing/);
  });

  test("measures a chance, and keeps going past a step that fails", () => {
    const { params } = matters('param n = 2; show "Best" = d6 / (n - 1)', { measure: "3+" });
    expect(params[0].down.fault).toBeTruthy();
    expect(params[0].up.change.exact).toBe("-1/2");
  });
});

describe("tune's goals with no target", () => {
  const rule = 'param n = 1 in 1..12; show "Sixes" = n d6 on 6';
  const found = (source, ...goal) =>
    solve(source, { goal }).solutions.map(({ settings }) => Object.values(settings).join());

  test("highest and lowest keep ties, and keep to the other goals", () => {
    // One six is likeliest at n = 5 and 6: n × 5^(n − 1) / 6^n is the same at both.
    expect(found(rule, "1 highest")).toEqual(["5", "6"]);
    expect(found(rule, "highest")).toEqual(["12"]);
    expect(found(rule, "lowest mean", "0 at most 50%")).toEqual(["4"]);
    expect(found(rule, "1 highest", "Sixes: mean highest")).toEqual(["6"]);
    expect(solve(rule, { goal: ["mean highest", "0 under 1%"] }).reached).toBe(false);
  });

  test("win equals lose leaves draws out, and puts the most even first", () => {
    const { solutions } = solve(duel(), { goal: ["win equals lose within 5%"], free: ["their_size"] });
    expect(solutions.map(({ settings }) => settings.their_size)).toEqual(["16", "17", "15", "18"]);
    expect(solutions[1].goals[0].value).toBeCloseTo(2 * wins("Foot", "Levy", { n: 17 }) - 0.8, 12);
    const sides =
      'param b = 2 in -3..3; show table d6 - d6 + b { 1+: "attacker wins", 0: "draw", else: "defender wins" }';
    expect(found(sides, "win equals lose")).toEqual(["0"]);
    expect(found(rule, "0 equals 1")).toEqual(["5"]);
    expect(found(rule, "mean equals 1")).toEqual(["6"]);
  });
});

test("the lead that makes a pair lopsided is written as it was given", () => {
  const source = readFileSync("data/examples/skirmish.dice", "utf8");
  const { parts } = runTool(balanceTool, [{ source }], { price: "Spears=10", lopsided: 7 });
  expect(parts.at(-1).table.notes[0]).toContain("by over 7 percentage points");
});
