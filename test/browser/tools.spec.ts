import { readFileSync } from "node:fs";
import { ruleFragment } from "../../src/ui/saved/rule-links.js";
import { expect, expectAccessible, expectFitsPhone, settled, test } from "./helpers.js";
import { ask, button, copied, exportMenu, saved } from "./workbench-helpers.js";

const caseRule = (name) => readFileSync(`test/cases/${name}.dice`, "utf8");

async function openTool(page, panel, source, set = {}) {
  await page.goto(`workbench.html${ruleFragment({ source, set }, { panel })}`);
  await expect(page.locator(".tool-form")).toBeAttached();
  return { answer: page.locator(".wb-panel .live-cell"), form: page.locator(".tool-form") };
}

async function expectUsable(page) {
  await settled(page);
  await expectAccessible(page);
  await expectFitsPhone(page);
}

test("Tune marks the settings that meet a goal, uses one, and says when none does", async ({ page }) => {
  const { answer, form } = await openTool(page, "tune", caseRule("article-bloodybacks"), { succeed: "3" });
  await form.getByRole("combobox", { name: "Free to change" }).selectOption("succeed");
  await expect(answer).toContainText("7 of 11 settings meet the goal. The smallest change is succeed = 5.");
  await expect(answer.getByRole("row", { name: "Use succeed = 5" })).toContainText(/3\.9\d?%/);
  await answer.getByRole("button", { name: "Use succeed = 5" }).click();
  await expect(answer.getByRole("row", { name: "now" })).toContainText(/3\.9\d?%/);

  await form.getByRole("button", { name: "Add a goal" }).click();
  await form.getByRole("group", { name: "Goal 2" }).getByLabel("Target").fill("9");
  await expect(answer).toContainText("This cannot be reached");
  await expect(answer).toContainText("The nearest miss is succeed = 11");
  await expectUsable(page);
  const covered = await answer
    .getByRole("row")
    .last()
    .evaluate((row) => {
      const [figure, button] = [...row.children].slice(-2).map((cell) => cell.getBoundingClientRect());
      return figure.right > button.left + 1;
    });
  expect(covered, "a button over a figure, on a phone").toBe(false);

  await form.getByRole("group", { name: "Goal 2" }).getByLabel("Target").fill("");
  await expect(answer).toHaveText("“Target” needs a number.");
});

test("a sweep's boxes and its table agree, as the result and the settings change", async ({ page }) => {
  const source = `param n = 2 in 1..4\nparam bonus = 0 in 0..9\nshow "Test" = if d6 > n then "pass" else "fail"\nshow "Sum" = n d2 + bonus`;
  const { answer, form } = await openTool(page, "sweep", source);
  await form.getByLabel("Outcome").selectOption("pass");
  await page.getByLabel("Result", { exact: true }).selectOption("Sum");
  await form.getByLabel("Measure").selectOption("at least");
  const outcome = await form.getByLabel("Outcome").inputValue();
  await page.getByRole("slider", { name: "Bonus" }).fill("2");
  await expect(answer.getByRole("row", { name: /^1 50\.0%/ })).toBeVisible();
  await expect(form.getByLabel("Outcome")).toHaveValue(outcome);
  await expect(answer.getByRole("table")).toContainText(`at least ${outcome}`);
});

test("a tool's choices survive a reload", async ({ page }) => {
  const { answer, form } = await openTool(page, "stand-in", "24d6 on 5+");
  const before = page.url();
  await form.getByLabel("Most dice").fill("1");
  await expect(answer).toContainText("with 1 die");
  await expect.poll(() => page.url()).not.toBe(before);
  await page.reload();
  await expect(answer).toContainText("with 1 die");
});

test("Stand-in lists trade-offs, and compares one with the rule", async ({ page }) => {
  const { answer } = await openTool(page, "stand-in", "24d6 on 5+");
  const candidate = answer.getByRole("row", { name: /^4d4 - 2 / });
  await expect(candidate).toContainText("0.97");
  await expect(candidate).toContainText("0, 1 and 15 to 24");
  await expectUsable(page);
  await candidate.getByRole("button").click();
  await expect(page.getByRole("tab", { name: "Compare" })).toHaveAttribute("aria-selected", "true");
  await expect(page.locator("#wb-panel")).toContainText("0.97 percentage points");

  await ask(page, "Look-up table");
  await expect(page.getByLabel("On the rule").locator(":checked")).toHaveText("24d6 on 5+");
  await expect(answer).not.toContainText("4d4");
  await page.getByLabel("On the rule").selectOption("Stand-in: 4d4 - 2");
  await expect(answer).toContainText("4d4 - 2");
});

test("a long search shows progress and can be stopped", async ({ page }) => {
  const source = "param n = 1 in 1..140; param sides = 2 in 2..140; n d(sides)";
  const { answer, form } = await openTool(page, "tune", source);
  await button(page, "Vary another").click();
  await form.getByLabel("Step, for Sides").fill("1");
  await expect(answer).toHaveAttribute("aria-busy");
  await expect(page.locator("#wb-panel").getByRole("progressbar")).toBeVisible();
  await page.locator("#wb-panel").getByRole("button", { name: "Stop" }).click();
  await expect(answer).toContainText("Stopped.");
  await button(page, "Remove: Free to change 1").click();
  await expect(answer).toContainText("139 settings");
});

test("a result of the wrong kind gets a clear message", async ({ page }) => {
  const { answer } = await openTool(page, "stand-in", caseRule("dba-combat"));
  await expect(answer.getByRole("status")).toContainText('"Combat" gives labels. Try a look-up table instead.');
});

test("Look-up table fits a throw, and prints a play sheet by itself", async ({ page }) => {
  const { answer, form } = await openTool(page, "look-up", caseRule("article-six-dice"), { figures: "1" });
  await expect(answer).toContainText("the odds are exactly the same");
  await form.getByRole("radio", { name: "d20" }).check();
  await expect(answer.getByRole("row", { name: "14–20 1 35.0% 33.3%" })).toBeVisible();
  await form.getByRole("radio", { name: "d66" }).check();
  await form.getByLabel("Columns").selectOption("figures");
  await form.getByLabel("From, for").fill("1");
  await form.getByLabel("To, for").fill("2");
  await expect(answer.getByRole("row", { name: "63–66 1 2", exact: true })).toBeVisible();
  await expectUsable(page);

  await page.evaluate(() => (window.print = () => {}));
  await exportMenu(page).click();
  await button(page, "Print this alone").click();
  await page.emulateMedia({ media: "print" });
  await expect(page.getByRole("row", { name: "63–66 1 2", exact: true })).toHaveCount(1);
  await expect(page.locator(".printout")).toContainText("one for the tens");
  await expect(page.locator("#workbench")).toBeHidden();
});

test("Fight it out sets two mechanisms side by side, and opens the fight as a rule", async ({ page }) => {
  const { answer, form } = await openTool(page, "fight", caseRule("article-six-dice"));
  await form.getByLabel("Compare with").selectOption({ label: "Scaled" });
  await expect(answer).toContainText(/82\.5% of the time under .Bucket., and 92\.0% under .Scaled./);
  await expect(answer.locator("figure", { hasText: "the chance that the attacker wins" })).toHaveCount(2);
  await expectUsable(page);
  await answer.getByRole("button", { name: "Open as a rule: Bucket" }).click();
  await expect(page.locator(".cm-content")).toContainText("param attacker_strength = 12");
  await expect(page.locator("#wb-panel")).toContainText("82.5%");
});

const volley = `param needs = 5 in 2..6 "To hit"
param men = 20 in 4..40 "Men firing"
show "Hits" = men d6 on needs+`;

test("a fight takes the head count as its strength, and doubts any other param", async ({ page }) => {
  const { answer, form } = await openTool(page, "fight", volley);
  await expect(answer).toContainText("the attacker wins 82.5%");
  await expect(answer).not.toContainText("goes no higher");
  await form.getByLabel("Strength stands for").selectOption("needs");
  await expect(answer).toContainText(/To hit. goes no higher than 6/);
});

test("a play sheet has a column for every strength, and can be fought out", async ({ page }) => {
  const { answer, form } = await openTool(page, "look-up", "param men = 12 in 1..30\nmen d6 on 5+");
  await form.getByLabel("Columns").selectOption("men");
  await expect(answer.getByRole("columnheader", { name: "13", exact: true })).toBeVisible();
  await answer.getByRole("button", { name: "Open as a rule" }).click();
  await ask(page, "Fight it out");
  await expect(answer).toContainText("the attacker wins 82.0%");
});

test("what a tool exports states its terms, and no setting that it overrode", async ({ page }) => {
  const { answer, form } = await openTool(page, "fight", volley);
  await form.getByRole("group", { name: "Breaks at" }).getByLabel("Attacker").fill("4");
  await form.getByRole("radio", { name: "Attacker first" }).check();
  await expect(answer).not.toContainText("82.5% of the time");
  await expect(answer).not.toHaveAttribute("aria-busy");
  for (const text of [String((await saved(page, "Save as SVG")).bytes), await copied(page, "Copy as Markdown")]) {
    expect(text).toContain("The attacker fires first");
    expect(text.replace(/<[^>]*>/g, " ").replace(/\s+/g, " ")).toContain(
      "attacker breaks at 4, and the defender at 0.",
    );
    expect(text).toContain("To hit: 5");
    expect(text).not.toContain("Men firing: 20");
  }
});

test("Check a table marks a misprint in a file, and names what it cannot read", async ({ page }) => {
  const { answer, form } = await openTool(page, "check", caseRule("article-bloodybacks"), { succeed: "4" });
  await form.getByLabel("if it was simulated").fill("10,000");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), form.getByText("Open a file…").click()]);
  await chooser.setFiles("data/published/bloodybacks/activation-4.csv");
  await expect(answer.locator("td.wrong")).toHaveText(/11%.*wrong.*20\.99%/);
  await expectUsable(page);
  await form.getByLabel("Paste the table").fill("Hits\t3\t4\n0\t30%\t<img src=x>\n1\t67%\t69%");
  await expect(answer.getByRole("status")).toContainText('Line 2, column 3: "<img src=x>" is not a chance.');
});

const skirmish = readFileSync("data/examples/skirmish.dice", "utf8");

test("Balance ranks the units with nothing typed, and prices them at one press", async ({ page }) => {
  const { answer, form } = await openTool(page, "balance", skirmish);
  await expect(answer).toContainText("is 71.5% for Knights and 14.8% for Levy");
  await button(page, "Work out fair points").click();
  await expect(answer).toContainText("1 pair stays lopsided: Crossbows over Knights");
  await form.getByLabel("one unit's price").fill("Spears = 20");
  await expect(answer).toContainText("With Spears at 20 each");
  await expectUsable(page);
});

test("Tune makes a chance highest, or winning as likely as losing", async ({ page }) => {
  const source = `param bonus = 2 in -3..3\nshow "Fight" = table d6 - d6 + bonus { 1+: "win", 0: "draw", else: "lose" }`;
  const { answer, form } = await openTool(page, "tune", source);
  await form.getByLabel("Should be").selectOption("equals");
  await expect(answer).toContainText("bonus = 0 is the most even");
  await form.getByLabel("Should be").selectOption("highest");
  await expect(answer).toContainText('bonus = 3 gives the highest chance of "win": 83.3%');
});

test("Playtest judges a pasted log, and names a row that cannot be", async ({ page }) => {
  const { answer, form } = await openTool(
    page,
    "playtest",
    'param figures = 6 in 1..12\nshow "Hits" = figures d6 on 5+',
  );
  await form.getByLabel("Paste the log").fill("Figures\tHits\n3\t0\n3\t0");
  await expect(answer).toContainText("0 hits where 2 were expected: this bad about 1 game in 11.");
  await expectUsable(page);
  await form.getByLabel("Paste the log").fill("Figures\tHits\n3\t0\n3\t4");
  await expect(answer).toContainText('Row 3, column 2: the rule cannot give "4"');
});
