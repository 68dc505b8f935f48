import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { withFigure } from "../../src/notebook/addition.js";
import { fixedAlike, readFigure, writeFigure } from "../../src/notebook/figure.js";
import { filesIn, renamed } from "../../src/notebook/files.js";
import { sharingParams, variantOf } from "../../src/notebook/rules.js";
import { compile } from "../../src/language/index.js";
import { figureBlock, figureOf, splitBlocks } from "../../src/notes/blocks.js";
import { comparisonFragment } from "../../src/ui/saved/rule-links.js";

const source =
  'title "Musketry"\nparam figures = 12 in 4..36\nrule volley(n) = n d6 on 5+\nshow "Hits" = volley(figures)';
const better = source.replace("5+", "4+");
const commands = (markdown) => splitBlocks(markdown).flatMap((block) => figureOf(block)?.words.join(" ") ?? []);
const files = (markdown) =>
  Object.fromEntries(filesIn(splitBlocks(markdown)).map(({ name, content }) => [name, content]));
const added = (command, rules, options = {}, markdown = "") => withFigure(markdown, { command, rules, options });

test("a figure brings its rule once, fixes only what was moved, and leaves the text before it alone", async () => {
  const first = await added("eval", [{ source, set: { figures: "12" } }], {}, "# Mine\n\nText\n");
  const second = await added("eval", [{ source, set: { figures: "20" }, result: "Hits" }], { view: "at least" }, first);
  expect(first.startsWith("# Mine\n\nText\n") && second.startsWith(first)).toBe(true);
  expect(files(second)).toEqual({ "musketry.dice": source });
  expect(commands(second)).toEqual(["eval musketry.dice", "eval musketry.dice?figures=20#Hits --view at least"]);
});

test("a variant takes its name as its title, and a held baseline keeps its settings", async () => {
  const rules = [
    { name: "Variant", source: better },
    { name: "Original", source, baseline: true, held: true },
  ];
  const markdown = await added("sweep", rules, { by: ["figures"], difference: "true", lines: "" });
  expect(files(markdown)["musketry-variant.dice"]).toBe(
    better.replace("Musketry", "Musketry (variant)").replace(/param.*/, 'variant of "musketry.dice"'),
  );
  expect(commands(markdown)).toEqual([
    "sweep musketry-variant.dice musketry.dice?figures=12 --by figures --difference",
  ]);
});

test("two rules that each fight themselves come as a fight each", async () => {
  const markdown = await added("fight", [{ source }, { source: better, baseline: true }]);
  expect(commands(markdown)).toEqual(["fight musketry.dice", "fight musketry-2.dice"]);
});

test("a file whose name is taken by another text is renamed wherever the new rules name it", async () => {
  const rule = {
    source: 'title "Army"\nuse "../core.dice"\nshow "Hits" = volley(6)',
    files: { "../core.dice": source },
  };
  const markdown = await added("eval", [rule], {}, "```dice core.dice\nd6\n```\n");
  expect(files(markdown)).toEqual({
    "core.dice": "d6",
    "core-2.dice": source,
    "army.dice": rule.source.replace("../core", "core-2"),
  });
});

test("a checked table comes as a file, and a study's link as its comparison", async () => {
  const checked = await added("check", [{ source }], { table: "0,1%\n1,5%" });
  expect([files(checked)["table.csv"], ...commands(checked)]).toEqual(["0,1%\n1,5%", "check musketry.dice table.csv"]);
  const link = comparisonFragment({ source, result: "Hits" }, { source: better, result: "Hits" });
  expect(commands(await withFigure("", link))).toEqual([
    "compare musketry.dice#Hits musketry-2.dice#Hits --view exactly",
  ]);
});

test("a form writes back the command that it read", async () => {
  const block = figureBlock(
    ["sweep", "a.dice?n=3#Hits %26 50%25", "--by", "n=4..36 step 4", "--measure", '"routed"'],
    "Why",
  );
  const figure = await readFigure(block, ["a.dice"]);
  expect(figure.rules).toEqual([{ name: "a.dice", set: { n: "3" }, result: "Hits & 50%" }]);
  expect(writeFigure(figure)).toEqual(block);
});

test("a form opens again though its table has yet to be pasted", async () => {
  const block = figureBlock(["check", "a.dice"]);
  expect(writeFigure(await readFigure(block, ["a.dice"]))).toEqual(block);
});

test("renaming a file leaves longer names alone", () => {
  const { text } = renamed(
    { kind: "prose", text: "{{a.dice#Hits: 3+}} {{big-a.dice#Hits: 3+}} a.dice." },
    "a.dice",
    "b.dice",
  );
  expect(text).toBe("{{b.dice#Hits: 3+}} {{big-a.dice#Hits: 3+}} b.dice.");
});

test.each([source, 'hits = 6d6 on 4+\nshow "Hits" = hits', 'show "Hits" = 2d6', "3d6"])(
  "a new variant has its original's odds",
  (text) => {
    const original = compile(text);
    const variant = compile(variantOf("a.dice", original, "Mine"), { "a.dice": text });
    expect([variant.title, variant.run().results]).toEqual(["Mine", original.run().results]);
  },
);

const steps =
  'param n = 3 in 1..6 # Dice\nparam need = 4 in 2..6\nhits = n d6 on need+\nshow "A" = hits\nhits -= 1\nshow "B" = hits';

test.each([
  [source, better, "variant of"],
  [source, better.replace("Hits", "Kills"), undefined],
  [source, better.replace("12", "13"), undefined],
  [steps, steps.replace("-= 1", "-= 2"), "use"],
])("a copy takes its params from its original only where that changes no odds", (original, copy, by) => {
  const shared = sharingParams(compile(copy), "a.dice", compile(original));
  expect(/^(use|variant of) "a.dice"$/m.exec(shared)?.[1]).toBe(by);
  expect(compile(shared, { "a.dice": original }).run().results).toEqual(compile(copy).run().results);
});

test("a variant of each of the gallery's rules has its params and results", () => {
  const texts = readdirSync("data/rules", { withFileTypes: true }).filter((entry) => entry.isFile());
  const files = Object.fromEntries(texts.map(({ name }) => [name, readFileSync(`data/rules/${name}`, "utf8")]));
  const shape = ({ params, outline }) => [params, outline.flatMap(({ label }) => label ?? [])];
  for (const name of Object.keys(files).filter((name) => name.endsWith(".dice"))) {
    const original = compile(files[name], files);
    expect(shape(compile(variantOf(name, original, "Mine"), files)), name).toEqual(shape(original));
  }
});

test("a changed rule comes back under a title of its own, and only once", async () => {
  let markdown = await added("eval", [{ source }]);
  for (let times = 0; times < 2; times++) markdown = await added("eval", [{ source: better }], {}, markdown);
  expect(Object.values(files(markdown))).toEqual([source, better.replace("Musketry", "Musketry 2")]);
});

test("a rule that joins a fixed figure is fixed alike", () => {
  const before = [{ name: "a", set: { figures: "18" } }];
  const paramsOf = (name) => compile(name === "other" ? "d6" : source).params;
  const rules = fixedAlike([...before, { name: "b" }, { name: "other" }, { name: "freed", set: {} }], before, paramsOf);
  expect(rules.map(({ set }) => set)).toEqual([{ figures: "18" }, { figures: "18" }, {}, {}]);
});

test.each(["'Volley'", "«Volley»", "„Volley“"])("a rule titled %s is renamed, and not titled twice", async (title) => {
  const markdown = await added("eval", [{ name: 'The 6" volley', source: `title ${title}\nshow d6` }]);
  expect(Object.values(files(markdown)).map((text) => compile(text).title)).toEqual(['The 6" volley']);
});

test.each([`use 'parts/core.dice'`, `use "parts\\core.dice"`, `variant  of "parts/core.dice"`])(
  "a rule that says %s brings that file",
  async (line) => {
    const rule = { source: `${line}\nshow "More" = volley(6)`, files: { "parts/core.dice": source } };
    const held = files(await added("eval", [rule]));
    expect(held["core.dice"]).toBe(source);
    for (const text of Object.values(held)) expect(() => compile(text, held)).not.toThrow();
  },
);
