import { beforeEach, describe, expect, test } from "vitest";
import { bundleText, readBundle } from "../../../src/ui/saved/bundle.js";
import { Drafts } from "../../../src/ui/saved/drafts.js";
import { Keeper } from "../../../src/ui/saved/keeper.js";
import { stateWith } from "../../../src/ui/saved/state.js";
import { versionsOf } from "../../../src/ui/saved/versions.js";
import { withReference, withRule, withRuleClosed, withVariant } from "../../../src/workbench/actions.js";
import { openRules } from "../../../src/workbench/saving.js";
import download from "./fixtures/download-1.json" with { type: "json" };
import fixture from "./fixtures/draft-1.json" with { type: "json" };
import { FakeStorage } from "./storage.js";

let storage;
const drafts = new Drafts(openRules, () => storage);
const work = (source, set = {}) => stateWith([{ name: "", source, set }]);
const textOf = ({ state }) => state.rules.map(({ source }) => source).join(" & ");
const sources = () => drafts.list().map(textOf).sort();
const titles = () => drafts.list().map(({ title }) => title);

function tabOn(state, draft?) {
  const keeper = new Keeper(drafts);
  keeper.open(state, draft);
  return keeper;
}

function tabThatWrote(source) {
  const keeper = tabOn(work(""));
  keeper.change(work(source));
  return keeper;
}

const secondTab = () => tabOn(drafts.list()[0].state, drafts.list()[0]);

function resumed(tab) {
  const keeper = new Keeper(drafts);
  keeper.resume(tab.work, tab.bookmark);
  return keeper;
}

beforeEach(() => void (storage = new FakeStorage()));

test("a draft of format 1 is still read, and what cannot be read is left alone", () => {
  storage.setItem("oddsmith.draft.a", JSON.stringify(fixture));
  storage.setItem("oddsmith.draft.b", JSON.stringify({ ...fixture, format: 2 }));
  storage.setItem("oddsmith.draft.c", "{");
  storage.setItem("oddsmith.draft.d", "null");
  expect(drafts.list()).toEqual([
    { id: "a", title: "Orders", saved: fixture.saved, writer: fixture.writer, state: fixture.state },
  ]);
  expect(storage.length).toBe(4);
});

test("a link becomes a draft only when its text is changed, and then stays one draft", () => {
  const tab = tabOn(work("d6"));
  tab.change(work("d6", { n: "2" }));
  expect([tab.status, sources()]).toEqual(["untouched", []]);
  tab.change(work("d8"));
  tab.change(work("d10"));
  expect([tab.status, sources()]).toEqual(["saved", ["d10"]]);
});

describe("a second tab", () => {
  test("never writes over the first's text, nor the first over what the second shows", () => {
    const first = tabThatWrote("d6");
    const [second, third] = [secondTab(), secondTab()];
    second.change(work("d12"));
    expect([first.status, sources()]).toEqual(["saved", ["d12", "d6"]]);
    first.change(work("d8"));
    first.change(work("d10"));
    expect([third.status, sources()]).toEqual(["saved", ["d10", "d12", "d6"]]);
  });

  test("makes no new draft by moving a control", () => {
    tabThatWrote("d6");
    secondTab().change(work("d6", { n: "2" }));
    expect(drafts.list().map(({ state }) => state.rules[0].set)).toEqual([{ n: "2" }]);
  });

  test("does not make an earlier version the latest by moving a control", () => {
    const first = tabThatWrote("d6");
    secondTab().change(work("d8"));
    first.change(work("d6", { n: "2" }));
    expect(drafts.list().map(textOf)).toEqual(["d8", "d6"]);
  });

  test("made by duplicating the first or by reloading it keeps the text that it started from", () => {
    const reloaded = resumed(tabThatWrote("d6"));
    reloaded.change(work("d8"));
    expect(sources()).toEqual(["d6", "d8"]);
    resumed(reloaded).change(work("d10"));
    expect(sources()).toEqual(["d10", "d6", "d8"]);
  });

  test("that writes in the same instant is noticed, and the text saved again", () => {
    const tab = tabThatWrote("d6");
    drafts.put({ ...tab.draft, writer: "other", state: work("d8") });
    tab.check();
    expect([tab.status, sources()]).toEqual(["saved", ["d6", "d8"]]);
  });
});

test("a deleted draft is not called saved, and only a change to its text saves it again", () => {
  const tab = tabThatWrote("d6");
  drafts.remove(tab.draft.id);
  tab.check();
  tab.change(work("d6", { n: "2" }));
  expect([tab.status, sources()]).toEqual(["deleted", []]);
  tab.change(work("d8"));
  expect([tab.status, sources()]).toEqual(["saved", ["d8"]]);
});

test("each closed rule becomes a draft, behind the one that is still open", () => {
  const tab = tabThatWrote("d6");
  for (const source of ["d8", "d10"]) tab.change(withRule(withVariant(tab.work), tab.work.rules.length, { source }));
  tab.change(withRuleClosed(tab.work, 2));
  tab.change(withRuleClosed(tab.work, 1));
  expect(drafts.list().map(textOf)).toEqual(["d6", "d8", "d10"]);
  expect(titles()).toEqual(["d6", "d8 (Variant)", "d10 (Variant 2)"]);
});

test("a closed variant that differs only in its spreadsheet becomes a draft", () => {
  const sheet = (shots) => ({ files: { "units.csv": `Unit,Shots\nLine,${shots}` } });
  const tab = tabThatWrote('profiles units from "units.csv"\nshow "Line".shots');
  tab.change(withVariant(withRule(tab.work, 0, sheet(6))));
  tab.change(withRule(tab.work, 1, sheet(8)));
  tab.change(withRuleClosed(tab.work, 1));
  expect(drafts.list().map(({ state }) => state.rules)).toMatchObject([[sheet(6)], [sheet(8)]]);
});

test("with no room for a closed rule, the draft that holds it is left as it is", () => {
  const tab = tabThatWrote("d6");
  tab.change(withReference(tab.work, { name: "", source: "d8", set: {} }));
  storage.room = storage.used;
  tab.change(withRuleClosed(tab.work, 0));
  expect([tab.status.message, sources()]).toEqual([expect.stringContaining("full"), ["d6 & d8"]]);
  storage.room = Infinity;
  tab.check();
  expect([tab.status, sources()]).toEqual(["saved", ["d6", "d8"]]);
});

test.each(['title "Mine"\nshow "Hits" = d6 +', 'titel "Mine"\nshow "Hits" = d6', 'title "Mine\nshow "Hits" = d6'])(
  "a draft keeps its title through the slip in %j, and a reload",
  (source) => {
    const tab = tabThatWrote('title "Mine"\nshow "Hits" = d6');
    tab.change(work(source));
    resumed(tab).change(work(`${source} `));
    expect(titles()).toEqual(["Mine", "Mine"]);
  },
);

test("earlier versions are grouped under the latest, but not under a draft with another title", () => {
  tabThatWrote('title "A"; d4');
  for (const source of ['title "A"; d6', 'title "B"; d8']) secondTab().change(work(source));
  expect(versionsOf(drafts.list()).map((versions) => versions.map(textOf))).toEqual([
    ['title "B"; d8'],
    ['title "A"; d6', 'title "A"; d4'],
  ]);
});

test.each([
  ["QuotaExceededError", "storage is full"],
  ["SecurityError", "blocking storage"],
])("%s is explained", (name, message) => {
  const failing = new Drafts(openRules, () => {
    throw new DOMException("", name);
  });
  const tab = new Keeper(failing);
  tab.adopt(work("d6"));
  expect(tab.status.message).toContain(message);
  expect(failing.list()).toBeUndefined();
});

describe("a download of drafts", () => {
  const text = JSON.stringify(download);

  test("of format 1 opens whole", () => {
    expect(readBundle(openRules, text)).toEqual(download.drafts.map((draft) => ({ ...draft, writer: "" })));
  });

  test("restores them in another browser, and replaces and repeats none in this", () => {
    const tab = tabThatWrote("d6");
    tabThatWrote("d8");
    const [before, file] = [drafts.list(), bundleText(openRules, drafts.list())];
    tab.change(work("d10"));
    drafts.add(readBundle(openRules, file));
    expect(sources()).toEqual(["d10", "d6", "d8"]);
    storage = new FakeStorage();
    drafts.add(readBundle(openRules, file));
    expect(drafts.list()).toEqual(before.map((draft) => ({ ...draft, writer: "" })));
  });

  test.each([
    [text.slice(0, -9), "cut off"],
    [JSON.stringify({ ...download, drafts: [download.drafts[0], null] }), "damaged"],
    [JSON.stringify({ ...download, format: 2 }), "newer"],
    ['{"name": "oddsmith"}', "not downloaded from"],
  ])("is refused with its cause (%#)", (broken, cause) => {
    expect(() => readBundle(openRules, broken)).toThrow(cause);
  });
});
