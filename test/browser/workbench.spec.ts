import { comparisonFragment } from "../../src/ui/saved/rule-links.js";
import { expect, expectAccessible, expectFitsPhone, phone, settled, test, watchForProblems } from "./helpers.js";
import { ask, button, copied, editor, open, openRule, panel, saved, tab, write } from "./workbench-helpers.js";

// At a rating of 8, of 36 rolls: 10, 11, 5, 10 give 0 to 3 moves as written, and 10, 11, 9, 6 with this line.
const houseRule = "  else table rating - roll { 0-1: 1, 2-3: 2, 4+: 3 }";
const verdict = /variant runs lower than the original in "Moves": the chance of 3 falls from 27\.8% to 16\.7%/;

test("from Black Powder to a variant, its verdict, a sweep, a picture and a link", async ({ page, browser }) => {
  await open(page);
  await expect(page.getByRole("tab", { name: "Black Powder" })).toBeVisible();
  await expect(panel(page)).toContainText("30.6%");

  await button(page, "Try a variant").click();
  await expect(panel(page)).toContainText("No difference yet");
  await page.keyboard.press("Shift+Home");
  await page.keyboard.insertText(houseRule.trim());
  await expect(page.locator(".report-finding")).toHaveText(verdict);
  await expect(page.locator(".findings")).toContainText("Falls from 1.42 to 1.31");
  await expect(page.locator(".wb-changed")).toHaveCount(1);
  await expectAccessible(page);

  await ask(page, "Sweep");
  const rows = panel(page).locator("tbody tr");
  await expect(rows.locator("th")).toHaveText(["5", "6", "7", "8", "9", "10"]);
  await expect(rows.nth(3).locator("td")).toHaveText(["1.42", "+0.39", "1.31", "+0.36"]);
  await expectAccessible(page);

  const png = await saved(page, "Save as PNG");
  expect(png.bytes.subarray(1, 4).toString()).toBe("PNG");
  const svg = (await saved(page, "Save as SVG")).bytes.toString();
  expect(svg).toContain(houseRule);
  expect(svg).not.toContain("var(--");
  expect(await copied(page, "Copy as BBCode")).toContain("[tr][td]8[/td][td]1.42[/td]");

  const link = await copied(page, "Copy link");
  expect(link).toBe(page.url());
  const reader = await browser.newContext();
  const problems = watchForProblems(reader);
  const other = await reader.newPage();
  await other.goto(link);
  await expect(other.locator(".report")).toHaveText((await page.locator(".report").textContent())!);
  await expect(editor(other)).toContainText(houseRule);
  await tab(other, "Compare").click();
  await expect(other.locator(".report-finding")).toHaveText(verdict);
  expect(problems).toEqual([]);
  await reader.close();
});

test("the keyboard alone can make a variant, move a setting and read a chart", async ({ page }) => {
  const tabTo = async (target) => {
    for (let presses = 0; !(await target.evaluate((element) => element === document.activeElement)); presses++) {
      expect(presses).toBeLessThan(40);
      await page.keyboard.press("Tab");
    }
  };
  await open(page);
  await tabTo(button(page, "Try a variant"));
  await page.keyboard.press("Enter");
  await page.keyboard.press("Shift+Home");
  await page.keyboard.type("else 1");
  await tabTo(page.getByRole("slider", { name: "Staff rating" }));
  await page.keyboard.press("ArrowLeft");
  await settled(page);
  await tabTo(page.locator(".chart-panel").first());
  await page.keyboard.press("ArrowRight");
  await expect(page.locator(".chart-tooltip").first()).toContainText("41.67% · 1 in 2.4 · 5/12");
  await tab(page, "Compare").focus();
  for (const key of ["Tab", "Enter", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await expect(tab(page, "Roll it once")).toBeFocused();
  await expect(panel(page)).toContainText("Roll again");
});

test.describe("on a phone, in the dark", () => {
  test.use({ viewport: phone, hasTouch: true, isMobile: true, colorScheme: "dark" });

  test("every view fits and is accessible", async ({ page }) => {
    await open(page);
    await button(page, "Try a variant").tap();
    await write(page, 'param rating = 8 in 5..10\nshow "Moves" = 3d6 on (11 - rating)+');
    await expect(page.locator(".findings")).toBeVisible();
    await page.getByText("Baseline: Original").tap();
    await expectFitsPhone(page);
    await ask(page, "Sweep");
    await expect(panel(page)).toContainText("Worth of +1");
    await expectFitsPhone(page);
    await page.locator(".chart-panel").tap();
    await expect(page.locator(".chart-tooltip")).toContainText("Original");
    await button(page, "My rules").tap();
    await expectAccessible(page);
  });

  test("the variant being edited shows its own verdict", async ({ page }) => {
    await openRule(page, "2d6");
    for (const source of ["2d6 + 1", "2d6 + 2", "2d6 - 3"]) {
      await button(page, "Try a variant").tap();
      await write(page, source);
    }
    await expect(page.locator(".wb-glance")).toContainText(/^Variant 3 runs lower/i);
  });

  test("a link to a comparison opens at its verdict", async ({ page }) => {
    const notes = "# a note\n".repeat(30);
    await open(page, comparisonFragment({ source: `${notes}2d6` }, { source: `${notes}3d4` }));
    await expect(page.locator(".report-finding")).toBeInViewport();
  });
});

test("results below the window follow a control too", async ({ page }) => {
  await openRule(page, 'param n = 1 in 1..9\nshow d4\nshow d6\nshow d8\nshow "Last" = n d6');
  const last = page.locator(".wb-card").last();
  await expect(last).not.toBeInViewport();
  await page.getByRole("slider").fill("4");
  await expect(last).toContainText("Mean14.00");
});

test("a fault is underlined, and the last good result stays, marked as stale", async ({ page }) => {
  await openRule(page, "roll = 2d6\nshow roll");
  await write(page, "roll = 2d6\nshow rol");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("rol");
  await expect(page.locator(".wb-problems")).toContainText(/Line 2.*roll/);
  await expect(page.locator(".live-status")).toContainText("last good answer");
  await expect(panel(page)).toContainText("16.7%");
  await page.keyboard.press("Escape");
  await expectAccessible(page);
  await page.keyboard.insertText("l + 1");
  await expect(panel(page)).toContainText("Mean8.00");
  await expect(page.locator(".live-status, .wb-problems")).toHaveText(["", ""]);
});

test("the editor colours, completes with help, warns and reads aloud", async ({ page }) => {
  await openRule(page, "2d6 on 7+");
  await expect(page.locator(".cm-lintRange-warning")).toBeVisible();
  await write(page, "6d6 ");
  await page.keyboard.type("rer");
  await expect(
    page
      .getByRole("option", { name: /^reroll/ })
      .first()
      .locator(".wb-help"),
  ).not.toBeEmpty();
  await page
    .getByRole("option", { name: /^reroll/ })
    .first()
    .click();
  await page.keyboard.type(" 1");
  await expect(editor(page).locator(".tok-keyword")).toHaveText("reroll");
  await expect(page.locator(".wb-reading")).toContainText("six-sided dice");
});

test("a long run shows progress, can be stopped, and is cancelled by an edit", async ({ page }) => {
  const slow = "x = 0\nrepeat 90000 { x = (x * 7 + d100) mod 997 }\nshow x";
  await openRule(page, "d6");
  await write(page, slow);
  await button(page, "Stop").click();
  await expect(page.locator(".live-status")).toContainText("Stopped");
  await button(page, "Start again").click();
  await expect(page.getByRole("progressbar")).toBeVisible();
  await write(page, "d20");
  await expect(panel(page)).toContainText("Mean10.50");
  await expect(page.getByRole("progressbar")).toBeHidden();
});

test("a rule that is too big has a button that allows more work", async ({ page }) => {
  await page.addInitScript(() => {
    // A millionth of the standard limit, so that a small rule is too big until the limit is raised.
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (jobs) {
      post.call(
        this,
        jobs.map((job) => ({ ...job, workLimit: (job.workLimit / 10) ** 6 })),
      );
    };
  });
  await openRule(page, "30d20 keep highest 15");
  await expect(panel(page)).toContainText("too big");
  await expect(page.locator("#workbench")).not.toContainText("--work-limit");
  await button(page, "Allow 10 times the work").click();
  await expect(panel(page)).toContainText("Mean");
});

test("each kind of param and result has its control and its view", async ({ page }) => {
  await openRule(
    page,
    `param p = 0.5 in 0..1 step 0.05
param troops = "line" in ["line", "guard"]
param cover = false
param bonus = 0
show "Hit" = chance(p)
show "Who" = troops
show "Pair" = (d2 + bonus, cover)
show "Many" = d10000`,
  );
  await page.getByRole("slider").press("ArrowRight");
  await page.getByRole("radio", { name: "guard" }).check();
  await page.getByRole("checkbox", { name: "Cover" }).check();
  const bonus = page.getByRole("textbox", { name: "Bonus" });
  for (const text of ["+1", ".5", "7/2"]) {
    await bonus.fill(text);
    await expect(bonus).toHaveAttribute("aria-invalid", "false");
  }
  await page.getByText("Display").click();
  await page.getByRole("radio", { name: "Fraction" }).check();
  await page.getByRole("radio", { name: "Table" }).check();
  await page.keyboard.press("Escape");
  const lastRow = (index) => page.locator(".wb-card").nth(index).locator("tbody tr").last().locator("> *");
  await expect(lastRow(0)).toHaveText(["yes", "11/20"]);
  await expect(lastRow(1)).toHaveText(["guard", "1/1"]);
  await expect(lastRow(2)).toHaveText(["5.5, yes", "1/2"]);
  await page.locator(".table-pager select").selectOption({ label: "9801 to 10000" });
  await expect(lastRow(3)).toHaveText(["10000", "1/10000"]);
  await page.getByText("Display").click();
  await page.getByRole("radio", { name: "%", exact: true }).check();
  await expect(lastRow(3), "the table keeps its page").toHaveText(["10000", /%$/]);
});

test("a pinned result stays while the settings move, and other rules can be set against it", async ({ page }) => {
  await open(page);
  await page.getByRole("button", { name: "Pin as baseline" }).click();
  await page.getByRole("slider").press("ArrowRight");
  await expect(page.locator(".report-finding")).toContainText(
    "runs higher than the original (Staff rating: 9 against 8)",
  );
  await page.getByText("Baseline, held").click();
  await page.getByRole("checkbox", { name: "Hold its settings" }).uncheck();
  await expect(page.locator(".report-finding")).toContainText("No difference yet");
  await button(page, "Compare with…").click();
  await page.getByRole("searchbox", { name: "Search this list" }).fill("warmaster");
  await page
    .getByRole("button", { name: /Warmaster/ })
    .first()
    .click();
  await expect(page.locator(".report-finding").nth(1)).toContainText("Warmaster");
});

test("results of different kinds are each drawn, with the reason that there is no verdict", async ({ page }) => {
  await open(page, comparisonFragment({ source: "d6" }, { source: 'd["hit", "miss"]' }));
  await expect(page.locator(".report")).toContainText("cannot be compared");
  await expect(panel(page).locator(".chart-plot")).toHaveCount(2);
});

test("one score is not enough: the verdict gives both the worst gap and the total variation", async ({ page }) => {
  await openRule(page, "40d6");
  await button(page, "Try a variant").click();
  await write(page, "10d6 * 2 + 70");
  await expect(page.locator(".findings")).toContainText(/gap1\.\d percentage points/);
  await expect(page.locator(".findings")).toContainText("50.0% of the time");
});
