import { greatest } from "d3-array";
import { cellText, columnsFor, type Cell, type Part, type Table } from "../../report/index.js";
import { capital, counted, listed } from "../../results/index.js";
import { quantityOf } from "../shared/figure.js";
import { isShare, turningPoint, unitOf } from "../shared/measure.js";
import { captionOf } from "../shared/subjects.js";
import { measurePhrase } from "../shared/usual-measure.js";
import type { FairPoints, Price } from "./fair-points.js";
import type { Standing } from "./match-ups.js";
import type { Plan } from "./plan.js";

const amount = (value: number): string => value.toLocaleString("en", { maximumFractionDigits: value < 1 ? 2 : 1 });
const force = ({ size, unit }: Price): string => `${amount(size)} ${unit}`;

export function standingsFinding({ measure, result, question }: Plan, standings: readonly Standing[]): string {
  const text = ({ average }: Standing): string => cellText(quantityOf(average), { unit: unitOf(measure) });
  const named = (like: Standing): string =>
    listed(standings.flatMap((each) => (text(each) === text(like) ? each.unit : [])));
  const [best, worst] = [standings[0], standings.at(-1)!];
  const phrase = measurePhrase(measure, result);
  const ranking =
    text(best) === text(worst)
      ? `Every unit's ${phrase} averages ${text(best)}.`
      : `Averaged over every enemy, the ${phrase} is ${text(best)} for ${named(best)} and ${text(worst)} for ${named(worst)}.`;
  if (question) return `${question} Until then, no unit is called better.\n${ranking}`;
  const outdone = standings.flatMap(({ unit, outdoneBy }) => (outdoneBy.length > 0 ? unit : []));
  if (outdone.length === 0) return `${ranking} No unit is outdone by another against every enemy.`;
  return `${ranking} Cost aside, ${listed(outdone)} ${outdone.length > 1 ? "are" : "is"} never the better pick.`;
}

export function standingsParts(plan: Plan, standings: readonly Standing[], approximate: boolean): Part[] {
  const { us, them, theirs, measure, result } = plan;
  const [unit, valueLabel] = [unitOf(measure), capital(measurePhrase(measure, result))];
  const names = standings.map((each) => each.unit);
  // Where both sides have the same units, the columns follow the rows, so that a unit meets itself on the diagonal.
  const columns = theirs.toSorted((a, b) => names.indexOf(a) - names.indexOf(b));
  const cells = standings.map(({ matchUps }) => columns.map((enemy) => matchUps[theirs.indexOf(enemy)]));
  const values = cells.map((row) => row.map(({ figure }) => quantityOf(figure)));
  const leads = plan.loss && cells.map((row) => row.map(({ margin }) => margin!.value));
  const x = { label: captionOf(them), values: columns };
  const y = { label: captionOf(us), values: names };
  const column = columnsFor(standings);
  const few = (units: readonly string[]): string => listed(units, "and", 4);
  const table: Table = {
    title: "Each unit against them all",
    columns: [
      column(captionOf(us), (each) => each.unit),
      column("Average", ({ average }) => quantityOf(average), { unit, approximate, places: 1 }),
      column("Best pick against", ({ bestAgainst: own }) =>
        own.length === theirs.length ? "all" : few(own) || "none",
      ),
      column("Always outdone by", ({ outdoneBy }) => few(outdoneBy)),
    ],
  };
  const turnsAt = leads ? undefined : turningPoint(measure, result);
  return [
    { chart: { type: "grid", title: valueLabel, x, y, values, valueLabel, unit, approximate, turnsAt, leads } },
    { table: plan.question ? { ...table, columns: table.columns.slice(0, 2) } : table },
  ];
}

function priceText({ price, beyond }: Price): string {
  return (beyond === "more" ? "under " : beyond ? "over " : "") + amount(price);
}

/** Listed costs can be set against fair prices only if the yardstick is at its own. */
function bargains(yardstick: Price, prices: readonly Price[]): string[] {
  if (prices.find(({ unit }) => unit === yardstick.unit)?.listed !== yardstick.price) return [];
  const off = ({ listed: cost, price, beyond }: Price): number =>
    cost && !beyond ? Math.abs(Math.log(cost / price)) : 0;
  const worst = greatest(prices, off)!;
  if (off(worst) < Math.log(1.05)) return [];
  const way = worst.listed! < worst.price ? "cheap" : "dear";
  return [`The listed cost that is furthest out is ${worst.unit}, too ${way} at ${amount(worst.listed!)}.`];
}

export function pointsFinding({ measure }: Plan, { yardstick, prices, replays }: FairPoints): string {
  const others = prices.filter(({ unit }) => unit !== yardstick.unit).map((each) => `${each.unit} ${priceText(each)}`);
  const lopsided = replays.filter((each) => each.lopsided);
  const fair = `With ${yardstick.unit} at ${amount(yardstick.price)} each, fair prices are ${listed(others)}.`;
  const opening = [fair, ...bargains(yardstick, prices)].join(" ");
  // A pair with the yardstick in it is even by its price.
  if (prices.filter(({ beyond }) => !beyond).length < 3) return opening;
  if (lopsided.length === 0) return `${opening} At equal points, no pair that was priced is lopsided.`;
  const [{ units, scores }] = lopsided;
  const [ahead, behind] = scores.map((score) => cellText(score, { unit: unitOf(measure) }));
  const count = `${counted(lopsided.length, "pair stays", "pairs stay")} lopsided`;
  return `${opening} At equal points, ${count}${lopsided.length > 1 ? ", most of all" : ":"} ${units[0].unit} over ${units[1].unit}, by ${ahead} to ${behind}.`;
}

export function pointsParts({ measure, result }: Plan, points: FairPoints, cutoff: number): Part[] {
  const { yardstick, prices, replays } = points;
  const priced = columnsFor(prices.toSorted((a, b) => b.price - a.price));
  const sizeCell = ({ size, beyond }: Price): Cell =>
    beyond ? `${beyond === "more" ? "over" : "under"} ${amount(size)}` : size;
  const unpriced = prices.some(({ beyond }) => beyond);
  const priceTable: Table = {
    title: "Fair points",
    columns: [
      priced("Unit", ({ unit }) => unit),
      priced(`Size that is even with ${force(yardstick)}`, sizeCell, { unit: "number" }),
      priced("Fair price, each", (own) => (own.beyond ? priceText(own) : own.price), { unit: "number" }),
      ...(prices.some((own) => own.listed) ? [priced("Listed cost", (own) => own.listed, { unit: "number" })] : []),
    ],
    notes: [
      "Two units are even when each does as well as the other, with each taking our side in turn. A size between two whole ones is " +
        "a mix of the two, and more of a unit is taken never to be worse. Prices hold at this size of fight.",
      ...(unpriced
        ? ["A unit that is even at no size in the param's range is not replayed. Widen the range to price it."]
        : []),
    ],
  };
  const shown = replays.filter(({ units }) => units.every(({ unit }) => unit !== yardstick.unit));
  const [column, look] = [columnsFor(shown), { unit: unitOf(measure), places: 1 }];
  const marks = shown.map(({ lopsided }) => (lopsided ? "doubtful" : undefined));
  const margin = amount(100 * cutoff) + (isShare(measure) ? " percentage points" : "% of the two together");
  const replayTable: Table = {
    title: `Replayed at ${amount(yardstick.price * yardstick.size)} points a side: ${measurePhrase(measure, result)}`,
    columns: [
      column("Pair", ({ units }) => units.map(force).join(" against ")),
      column("First", ({ scores }) => scores[0], look),
      column("Second", ({ scores }) => scores[1], look),
      column("Verdict", ({ lopsided }) => (lopsided ? "lopsided" : "fair"), { marks }),
    ],
    notes: [
      `Lopsided means that one side leads by over ${margin}. Pairs with ${yardstick.unit} are even by their prices.`,
    ],
  };
  return [{ table: priceTable }, ...(shown.length > 0 ? [{ table: replayTable }] : [])];
}
