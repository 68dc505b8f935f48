import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { roll } from "../../lib/index.js";
import { compile, RuleError } from "../../src/language/index.js";
import { toolFunction } from "../../src/tools/function.js";
import { runTool } from "../../src/tools/run.js";
import { tool } from "../../src/tools/roll/tool.js";
import { stories } from "./support/games.js";
import { namedPoolPrograms, programs } from "./support/programs.js";

const roll = toolFunction(tool);
const seed = Number(process.env.SEED ?? 1);
const numRuns = Number(process.env.RUNS ?? 40);

/** Every outcome rolled is possible, and none comes up further from its odds than chance allows 1 time in 10^7. */
function expectToFit(program, results, rolls) {
  const seen = results.map(() => new Map());
  for (let n = 0; n < rolls; n++) {
    const rolled = program.roll(n).results;
    expect(rolled.map(({ label }) => label)).toEqual(results.map(({ label }) => label));
    rolled.forEach(({ value }, i) => seen[i].set(value, (seen[i].get(value) ?? 0) + 1));
  }
  const entropy = (a, p) => (a > 0 ? a * Math.log(a / p) : 0);
  results.forEach(({ outcomes, total }, i) => {
    expect(outcomes.map(({ value }) => value)).toEqual(expect.arrayContaining([...seen[i].keys()]));
    for (const { value, weight } of outcomes.filter(({ weight }) => weight < total).slice(0, 200)) {
      const [share, chance] = [(seen[i].get(value) ?? 0) / rolls, Number((weight << 200n) / total) / 2 ** 200];
      expect(rolls * (entropy(share, chance) + entropy(1 - share, 1 - chance)), value).toBeLessThan(17);
    }
  });
}

test.each([
  ["the whole grammar", programs],
  ["named pools", namedPoolPrograms],
  ["games with choices", stories.map(({ source }) => source)],
])("rolls fit the exact odds over %s", { timeout: 600_000 }, (_, sources) => {
  const fits = fc.property(sources, (source) => {
    let program, results;
    try {
      results = (program = compile(source)).run().results;
    } catch (error) {
      fc.pre(!(error instanceof RuleError));
      throw error;
    }
    expectToFit(program, results, 200);
  });
  fc.assert(fits, { seed, numRuns, endOnFailure: true });
});

test.each([
  "a = d6\nshow a\ngiven a > 4\nshow a + 0",
  "show { a = d6; b = d6; given a > b; a }",
  "show (3 of (2d2)) reroll 2 on 4",
  "show 2d4 explode 4 keep highest 2",
  "show d4 compound 4",
  "show draw 2 from [1: 5, 2, 3]",
  "show (d2 - 1) of (d2, 1)",
])("rolls fit the odds of %j", (source) => {
  const program = compile(source);
  expectToFit(program, program.run().results, 1500);
});

test.each(readdirSync("test/cases").filter((file) => file.endsWith(".dice")))("%s rolls what is possible", (file) => {
  const program = compile(readFileSync(`test/cases/${file}`, "utf8"));
  expectToFit(program, program.run().results, 5);
});

const VOLLEY = 'hits = 5d6 on 5+\nshow "State" = table hits { 0-1: "steady", 2+: "shaken" }';

test("a roll shows its dice, and what they came to", () => {
  for (let seed = 0; seed < 20; seed++) {
    const { finding, data } = runTool(tool, [{ source: VOLLEY }], { seed });
    const dice = data.steps[0].dice;
    const hits = dice.split(" ").filter((face) => face >= 5).length;
    const state = hits >= 2 ? "shaken" : "steady";
    expect(dice).toMatch(/^[1-6]( [1-6]){4}$/);
    expect(finding).toBe(`${dice} → ${hits === 1 ? "hits: 1" : `${hits} hits`} → ${state}`);
    expect(roll(VOLLEY, { seed }).results).toEqual([{ label: "State", value: state }]);
  }
});

test("a reroll shows the dice before and after", () => {
  expect(roll("show 20d2 reroll 1 forever on 2", { seed: 1 }).steps[0].dice).toMatch(
    /1 → reroll 1 forever: 2( 2){19}$/,
  );
});

test("what is too big for exact odds is rolled, and abridged", () => {
  const source =
    "t = 0\nrepeat 500 { t = (t * d100 + (500d100 keep highest 250)) mod 1000003 }\nshow t\nshow 9000d6 on 6";
  const { steps } = roll(source, { seed: 3 });
  expect(steps.length).toBeLessThan(30);
  expect(steps.map(({ text }) => text)).toEqual(expect.arrayContaining(["… 490 more rounds", "Round 500"]));
  expect(steps.at(-1).dice).toMatch(/^1,\d{3} × 6, 1,\d{3} × 5/);
});

test("a roll that cannot end says why", () => {
  expect(() => roll("a = d6\ngiven a > 6\nshow a")).toThrow(/too rare to roll/);
  expect(() => roll("a = 0\nwhile a >= 0 { a += d6 }\nshow a", { workLimit: 0.01 })).toThrow(/went on too long/);
});

test.each(["tokens", "three-throws", "pig-turn", "charge-reroll", "strike-or-parry", "hold-fire"])(
  "%s is rolled under best play",
  (name) => {
    const program = compile(readFileSync(`test/cases/best-play/${name}.dice`, "utf8"));
    expectToFit(program, program.run().results, 300);
  },
);

test("a roll shows the choices that it took", () => {
  const source = 'a = d6\nif choose "Throw again?" { a = d6 }\nplay for highest a\nshow a';
  for (let seed = 0; seed < 12; seed++) {
    const [first, choice] = roll(source, { seed }).steps;
    expect(choice).toMatchObject({ kind: "choice", line: 2, value: first.value <= 3 ? "yes" : "no" });
  }
});

test.each([
  ['if choose "Again?" { a = d6 }', ['Best play: if choose "Again?"']],
  ['if a > 0 and choose "Again?" { a = d6 }', ['Best play: choose "Again?"', 'if a > 0 and choose "Again?"']],
])("a test has a step apart from its choice only if it says more: %s", (line, texts) => {
  const { steps } = compile(`a = d6\n${line}\nplay for highest a\nshow a`).roll(1);
  expect(steps.map(({ text }) => text).filter((text) => text.includes("choose"))).toEqual(texts);
});

test("a step keeps its inner then, and a pick its name", () => {
  const source =
    'brace = choose "Brace?"\nn = 0\nif d6 >= (if brace then 3 else 4) { n = 1 }\nplay for highest n\nshow n';
  expect(
    compile(source)
      .roll(1)
      .steps.map(({ text }) => text),
  ).toEqual(expect.arrayContaining(['Best play: brace = choose "Brace?"', "if d6 >= (if brace then 3 else 4)"]));
});
