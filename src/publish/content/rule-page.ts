import { h, type Child } from "../../markup/index.js";
import { sourceCode } from "../../notes/source-code.js";
import { withoutHeading, workingReadings } from "../../ui/rule-heading.js";
import { nicknames } from "../../ui/search-terms.js";
import type { Page } from "../site.js";
import { withoutFacts } from "./facts.js";
import { ruleAddress, type RuleFile } from "./rule-file.js";

function factList({ kinds, leavesOut, credit }: RuleFile): Child {
  const links = kinds.map((kind, i) => [
    i > 0 && ", ",
    h("a", { href: `/rules/?kind=${encodeURIComponent(kind)}` }, kind),
  ]);
  const facts = Object.entries({ "Leaves out": leavesOut, Source: credit, Kind: kinds.length > 0 && links });
  const items = facts.map(([name, fact]) => fact && h("div", {}, h("dt", {}, name), h("dd", {}, fact)));
  return items.some(Boolean) && h("dl", { class: "rule-facts" }, items);
}

/** The rule and its reading, but for what heads the page. */
function ruleText({ program, language }: RuleFile): HTMLElement {
  const items = workingReadings(program).map(({ depth, text }) => h("li", { style: `--depth: ${depth}` }, text));
  return h(
    "div",
    { class: "rule-text" },
    h(
      "section",
      {},
      h("h2", {}, language ? "The AnyDice program" : "The rule"),
      sourceCode(withoutFacts({ source: withoutHeading(program), language }), language),
    ),
    items.length > 0 &&
      h(
        "section",
        { "data-unsearched": true },
        h("h2", {}, "In plain English"),
        h("ul", { class: "rule-reading" }, items),
      ),
  );
}

export function rulePage(rule: RuleFile): Page {
  const { title, program, slug, game, family, embed } = rule;
  const kicker = [game, family].filter(Boolean).join(" · ");
  const header = h(
    "header",
    {},
    kicker && h("p", { class: "kicker" }, kicker),
    h("h1", {}, title),
    program.about && h("p", { class: "lede" }, program.about),
  );
  const tactic = rule.tactic && h("section", { class: "rule-tactic" }, h("h2", {}, "The best play"), rule.tactic);
  const main = h("main", {}, h("article", { class: "rule" }, header, embed, tactic, factList(rule), ruleText(rule)));
  return { address: ruleAddress(slug), title, main, script: "note", names: nicknames(game) };
}
