import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { compile } from "../../src/language/index.js";
import { runTool } from "../../src/tools/run.js";
import { adviceFor } from "../../src/tools/tactic/advice.js";
import { tool } from "../../src/tools/tactic/tool.js";

const options = { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 300) };

const numbers = (held) => [held].flat().map(Number);
const total = (faces) => faces.reduce((a, b) => a + b, 0);
const largestSet = (faces) => Math.max(0, ...faces.map((face) => faces.filter((other) => other === face).length));

const FACTS = {
  "total of": total,
  "number of dice in": (faces) => faces.length,
  "largest set in": largestSet,
  "highest die in": (faces) => faces.at(-1),
  "lowest die in": (faces) => faces[0],
  "second highest die in": (faces) => faces.at(-2),
  "third highest die in": (faces) => faces.at(-3),
};

/** Reads the English as a player would, with none of the code that wrote it. */
function reader({ names }, { values, picks }) {
  const term = (words) => {
    const [, fact, name] = /^(?:the (.+) )?(\S+)$/.exec(words);
    const held = values[names.indexOf(name)];
    return fact ? FACTS[fact](numbers(held)) : held;
  };
  const holds = (condition) =>
    condition.split(" and ").every((one) => {
      const [subject, said] = one.split(" is ");
      const value = term(subject);
      let match;
      if ((match = /^(\d+) or more$/.exec(said))) return +value >= +match[1];
      if ((match = /^(\d+) or less$/.exec(said))) return +value <= +match[1];
      if ((match = /^under (\d+)$/.exec(said))) return +value < +match[1];
      if ((match = /^from (\d+) to (\d+)$/.exec(said))) return +value >= +match[1] && +value <= +match[2];
      if ((match = /^less than (.+)$/.exec(said))) return +value < +term(match[1]);
      if ((match = /^no more than (.+)$/.exec(said))) return +value <= +term(match[1]);
      return said
        .replace(/[“”]/g, "")
        .split(/, | or /)
        .includes(String(value));
    });
  const offered = picks.map(({ value }) => numbers(value));
  const all = offered.reduce((a, b) => (b.length > a.length ? b : a));
  /** Each pick that the words could mean, as text. */
  const meant = (words) => {
    let match;
    if (words === "none") return [[]];
    if (words === "them all") return [all];
    if (words === "the highest" || words === "the lowest") return [offered.at(words === "the highest" ? -1 : 0)];
    if ((match = /^the (two |three )?(highest|lowest) di/.exec(words))) {
      const count = { "two ": 2, "three ": 3 }[match[1]] ?? 1;
      return [match[2] === "highest" ? all.slice(-count) : all.slice(0, count)];
    }
    if ((match = /^every die that shows (\d)$/.exec(words))) return [all.filter((face) => face === +match[1])];
    if ((match = /^every die of (\d) or (more|less)$/.exec(words)))
      return [all.filter((face) => (match[2] === "more" ? face >= +match[1] : face <= +match[1]))];
    if ((match = /^as many dice of (\d) or (more|less) as you may, the \w+ first$/.exec(words))) {
      const sign = match[2] === "more" ? 1 : -1;
      const passing = offered.filter((faces) => faces.every((face) => sign * (face - match[1]) >= 0));
      return passing.sort((a, b) => b.length - a.length || sign * (total(b) - total(a))).slice(0, 1);
    }
    if (words === "the largest set of matching dice")
      return offered.filter((faces) => faces.length === largestSet(all) && largestSet(faces) === faces.length);
    return [words];
  };
  const follow = (sentence) => {
    let match;
    if ((match = /^(?:when (\w+) is|in (round)) (.+?), ((?:always|never|roll|choose) .+)$/.exec(sentence)))
      return holds(`${match[1] ?? match[2]} is ${match[3]}`) ? follow(match[4]) : [];
    if ((match = /^(always|never) roll again/.exec(sentence))) return [match[1] === "always"];
    if ((match = /^roll again (when|while|if|unless) (.+)$/.exec(sentence)))
      return [holds(match[2]) !== (match[1] === "unless")];
    if ((match = /^always choose (.+)$/.exec(sentence))) return meant(match[1]);
    if ((match = /^choose (.+) (?:when|if) (.+); otherwise choose none$/.exec(sentence)))
      return meant(holds(match[2]) ? match[1] : "none");
    match = /^choose (.+) unless (.+); then choose (.+)$/.exec(sentence);
    return meant(match[holds(match[2]) ? 3 : 1]);
  };
  return (sentences) => {
    const clauses = sentences.map((one) => one.replace(/\..*/, "").replace(/^./, (letter) => letter.toLowerCase()));
    const [first, second] = clauses;
    if (!second?.startsWith("otherwise ")) return clauses.flatMap(follow).map(String);
    const [, habit, condition] = /^choose (.+) when (.+)$/.exec(first);
    return (holds(condition) ? meant(habit) : follow(second.replace("otherwise ", ""))).map(String);
  };
}

function expectTrue(tactic) {
  const { sentences, needsBestPlay: onlyReached, table } = adviceFor(tactic);
  if (/table|is as good|never more|never comes/.test(sentences[0])) return false;
  for (const position of tactic.positions) {
    const best = position.picks.filter(({ isBest }) => isBest).map(({ value }) => String(value));
    if (best.length === position.picks.length || (onlyReached && !position.reached)) continue;
    const taken = reader(tactic, position)(sentences);
    expect(taken.length, sentences.join(" ")).toBeGreaterThan(0);
    expect(best, sentences.join(" ")).toEqual(expect.arrayContaining(taken));
  }
  return table ?? true;
}

const subsets = (faces) =>
  [
    ...new Map(
      faces
        .reduce((all, face) => all.flatMap((some) => [some, [...some, face]]), [[]])
        .map((some) => [String(some), some]),
    ).values(),
  ].sort((a, b) => a.length - b.length);

function madeUp(form, names, rows, worthOf) {
  const positions = rows.map(({ values, reached = true }) => {
    const pool = values.at(-1);
    const offered = form === "whether" ? ["false", "true"] : form === "face" ? [...new Set(pool)] : subsets(pool);
    const worths = offered.map((pick) => worthOf(pick, values));
    const picks = offered.map((value, i) => ({ value, worth: [worths[i]], isBest: worths[i] === Math.max(...worths) }));
    return { values, reached, picks, best: picks.findIndex(({ isBest }) => isBest) };
  });
  return {
    form,
    question: "Roll again?",
    enemy: false,
    aim: { text: "score", highest: true, kind: "number" },
    names,
    positions,
  };
}

test("each sentence is true of a made-up solution", () => {
  const face = fc.integer({ min: 1, max: 4 }).map(String);
  const row = fc.record({
    values: fc.tuple(
      face,
      face,
      fc.constantFrom("calm", "wild"),
      fc.array(face, { minLength: 1, maxLength: 3 }).map((faces) => faces.sort()),
    ),
    reached: fc.boolean(),
  });
  const rows = fc.uniqueArray(row, {
    minLength: 1,
    maxLength: 40,
    size: "max",
    selector: ({ values }) => String(values),
  });
  const factors = fc.array(fc.constantFrom(0, 0, 0, 1, -1, 2, -3), { minLength: 7, maxLength: 7 });
  let worded = 0;
  const isTrue = fc.property(fc.constantFrom("whether", "face", "dice"), rows, factors, (form, rows, k) => {
    const worthOf = (pick, [round, left, mood, hand]) => {
      const faces = form === "whether" ? (pick === "true" ? [1] : []) : numbers(pick);
      const pull = k[0] * round + k[1] * left + k[2] * (mood === "wild") + k[3] * hand.at(-1) + 2 * k[4];
      return pull * (form === "face" ? faces[0] : faces.length) + k[5] * total(faces) + k[6] * largestSet(faces);
    };
    if (expectTrue(madeUp(form, ["round", "left", "mood", "hand"], rows, worthOf))) worded++;
  });
  fc.assert(isTrue, options);
  expect(worded).toBeGreaterThan(0.3 * options.numRuns);
}, 600_000);

const pairs = (count) =>
  Array.from({ length: count ** 2 }, (_, i) => ({ values: [`${Math.floor(i / count)}`, `${i % count}`] }));

test("a name that does not matter is left out, and a pick that never varies is no decision", () => {
  const advice = adviceFor(
    madeUp("whether", ["noise", "total"], pairs(25), (pick, [, total]) => (pick === "true" ? 20 - total : 0)),
  );
  expect(advice.sentences).toEqual(["Roll again while total is under 20."]);
  expect(advice.table.columns.map(({ name }) => name)).toEqual(["total", "Best pick", "Gain"]);
  const always = adviceFor(madeUp("whether", ["a", "b"], pairs(3), (pick) => Number(pick === "true")));
  expect(always).toMatchObject({
    isDecision: false,
    sentences: [expect.stringMatching(/^Always roll again\. .*no decision/)],
  });
});

test("where no sentence is true there is a grid, with each pick's gain", () => {
  const worthOf = (pick, [a, b]) => (pick === "true" ? ((+a + +b) % 2 ? 1.5 : -2) : 0);
  const { table } = adviceFor(madeUp("whether", ["a", "b"], pairs(6), worthOf));
  expect(table.columns[1]).toEqual({
    name: "a: 0",
    dice: true,
    cells: Array(3).fill(["no (2.00)", "yes (1.50)"]).flat(),
    marks: expect.any(Array),
  });
});

test("a grid of two picks tints the rarer", () => {
  const worthOf = (pick, [a, b]) => (pick === "true" ? ((+a + 2 * +b) % 5 ? -2 : 1.5) : 0);
  const { table } = adviceFor(madeUp("whether", ["a", "b"], pairs(6), worthOf));
  const tinted = table.columns.slice(1).flatMap(({ cells, marks }) => cells.filter((_, at) => marks[at]));
  expect(tinted).toEqual(Array(8).fill("yes (1.50)"));
});

const solved = (name, set = {}) =>
  runTool(tool, [{ source: readFileSync(`test/cases/best-play/${name}.dice`, "utf8"), set }]);

test.each([
  ["pig-turn", "Roll again while total is under 20."],
  ["five-alike", "Always choose the largest set of matching dice."],
  ["charge-reroll", "Choose the lowest die when the total of dice is less than distance; otherwise choose none."],
  ["three-throws", "In round 1, throw again if score is under 5.\nIn round 2, throw again if score is under 4."],
  ["hold-fire", "Fire now when range is under 3."],
  ["tokens", "Always spend a token. The best pick never varies, so this is no decision."],
])("the tactic of %s", (name, finding) => expect(solved(name).finding).toBe(finding));

test("a pick's gain is what it is worth over the other", () => {
  // On the last throw a score is given up for a mean of 3.5.
  const { columns } = solved("three-throws").data[0].table;
  expect(columns[2].cells).toEqual(["yes (2.50)", "yes (1.50)", "yes (0.50)", "no (0.50)", "no (1.50)", "no (2.50)"]);
});

test("a rule of thumb and its exceptions give the best pick in every position", () => {
  const [{ sentences, table, tactic }] = solved("risk-defence", { attackers: 8, defenders: 7 }).data;
  expect(sentences[0]).toMatch(
    /^As a rule, choose 2 dice unless the second highest die in attack is 4 or more; then choose 1\./,
  );
  const within = (cell, value) => +value >= +cell.split(" to ")[0] && +value <= +cell.split(" to ").at(-1);
  for (const { values, picks } of tactic.positions.filter(({ reached, picks }) => reached && picks.length > 1)) {
    const [us, them, attack] = ["us", "them", "attack"].map((name) => values[tactic.names.indexOf(name)]);
    const seen = [us, them, attack.at(-2), attack.at(-1)];
    const row = table.columns[0].cells.findIndex((_, at) =>
      seen.every((value, i) => within(table.columns[i].cells[at], value)),
    );
    const pick = table.columns[4].cells[row] ?? (attack.at(-2) >= 4 ? "1" : "2");
    expect(picks.find(({ value }) => value === pick).isBest).toBe(true);
  }
});

test("each sentence is true of a solved game", () => {
  const games = fc.tuple(
    fc.integer({ min: 2, max: 5 }),
    fc.integer({ min: 1, max: 3 }),
    fc.integer({ min: 2, max: 9 }),
    fc.nat(3),
    fc.nat(2),
  );
  let worded = 0;
  const isTrue = fc.property(games, ([sides, rounds, goal, aim, form]) => {
    const turn = [
      `if choose "Roll again?" { hand = 2d${sides}; cost += 1 }`,
      `kept = choose any from hand; hand = [kept, (2 - size(kept)) d${sides}]`,
      `die = choose from hand; hand = [hand without die, d${sides}]; cost += die mod 2`,
    ][form];
    const aims = [
      `highest hand - cost`,
      `highest hand >= ${goal}`,
      `lowest abs(hand - ${goal}) + cost / 4`,
      `highest largest_set(hand)`,
    ];
    const source = `hand = 2d${sides}\ncost = 0\nrepeat ${rounds} { ${turn} }\nplay for ${aims[aim]}\nshow hand + cost`;
    if (expectTrue(compile(source).run({ tactics: true }).choices[0])) worded++;
  });
  fc.assert(isTrue, { ...options, numRuns: Math.max(20, options.numRuns / 5) });
  expect(worded).toBeGreaterThan(options.numRuns / 10);
}, 600_000);

test("a rule with no choice is told how to have one", () => {
  expect(() => runTool(tool, [{ source: "show d6" }])).toThrow(/no choice to make/);
});

test("a limited reroll of misses is said as a player would say it", () => {
  const source = `dice = 4d6; again = choose up to 2 from dice
    hits = ((dice without again) on 5+) + (size(again) d6 on 5+); play for highest hits; show hits`;
  expect(runTool(tool, [{ source }], {}).finding).toBe(
    "Always choose as many dice of 4 or less as you may, the lowest first.",
  );
});

test("a grid says where the pick makes no difference", () => {
  const source = 'a = d3; b = d3; x = if choose "Swap?" then b else a; play for highest x; show x';
  const { columns } = runTool(tool, [{ source }], {}).parts[0].table;
  expect(columns.slice(1).map(({ cells }, at) => cells[at])).toEqual(["either", "either", "either"]);
});

test.each([
  [
    'x = d6; for round in [3, 2, 1] { if choose "Reroll?" { x = d6 } }; play for highest x; show x',
    "In round 1, reroll if x is under 4.\nIn round 2 or 3, reroll if x is under 5.",
  ],
  [
    `rule block() = d["skull", "push": 2, "pow"]; dice = 2 of block(); if choose "Reroll?" { dice = 2 of block() }
    pick = choose from dice; play for highest pick == "pow"; show pick`,
    'eroll when dice on "pow" is 0.',
  ],
  [
    'dice = 20d6; if choose "Reroll one?" { dice = dice reroll up to 1 of 2- }; play for highest dice on 3+ == 14; show 1',
    "Reroll one when dice on 3+ is 13.",
  ],
])("a tactic is told in the designer's own terms: %s", (source, said) => {
  expect(runTool(tool, [{ source }], {}).finding).toContain(said);
});
