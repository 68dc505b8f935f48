import { ownLabelsOf } from "./order.js";
import type { Result } from "./result.js";
import type { View } from "./statistics.js";

/** For whoever the rule is about: a bad result, an even one, or a good one. */
type Side = -1 | 0 | 1;

// The first to match decides, so that a "critical failure" is bad and a "success with a glitch" is good.
const MEANINGS: readonly (readonly [Side, RegExp])[] = [
  [0, /\b(draws?|drawn|tied?|ties|locked|stalemate|stand-?off|deadlock|both|neither|nobody|undecided)\b/],
  [-1, /\b(fail|lose|loss|lost|defeat|miss(es|ed)?\b|fumble|botch|blunder|bad\b)/],
  [1, /\b(wins?\b|won\b|victor|succe|pass|hits?\b|holds?\b|stand(s|ing)\b|steady|obey|surviv|good\b)/],
  [-1, /\b(rout|flee|break|broken|falls?\b|dies\b|glitch)/],
  [1, /\bcrit/],
];
const OTHER_PARTY = /\b(defender|enemy|opponent|foe|target)/;
const DENIAL = /\b(no|not|never)\b/;

/** What a label's own words say, if anything. */
export function meaning(label: string): Side | undefined {
  const words = label.toLowerCase();
  const side = MEANINGS.find(([, pattern]) => pattern.test(words))?.[0];
  return side && OTHER_PARTY.test(words) !== DENIAL.test(words) ? (-side as Side) : side;
}

/** "Red wins" and "Blue wins" are both wins, but not for the same player. */
function namesWinners(labels: readonly string[]): boolean {
  const winners = [labels[0], labels.at(-1)!].map((label) => /^(.+) wins\b/i.exec(label)?.[1].toLowerCase());
  return winners.every(Boolean) && winners[0] !== winners[1];
}

/**
 * Which side each of some ordered labels favours, if their words show that they have sides at all. A label whose words
 * say nothing goes by its place: with the side that it lies beyond, or even if it lies between the two.
 */
export function sidesOf(labels: readonly string[], opposed = false): Side[] | undefined {
  const meant = labels.map(meaning);
  const [bad, even, good] = [-1, 0, 1].map((side) => meant.flatMap((found, at) => (found === side ? [at] : [])));
  const split = (low: number, high: number, later: number): Side[] =>
    labels.map((_, at) => (at <= low ? -later : at >= high ? later : 0) as Side);
  if (bad.length > 0 && good.length > 0) {
    if (bad.at(-1)! < good[0] && !meant.every((side) => side !== undefined)) return split(bad.at(-1)!, good[0], 1);
    if (good.at(-1)! < bad[0] && !meant.every((side) => side !== undefined)) return split(good.at(-1)!, bad[0], -1);
    return meant.map((side) => side ?? 0);
  }
  const pivots = even.filter((at) => at > 0 && at < labels.length - 1);
  const later = meant[0] === 1 || meant.at(-1) === -1 ? -1 : 1;
  if (pivots.length > 0) return split(pivots[0] - 1, pivots.at(-1)! + 1, later);
  if (!opposed && !namesWinners(labels)) return undefined;
  return split(labels.length / 2 - 1, labels.length / 2, later);
}

/**
 * Each of a result's labels, with its side where that can be told. Without an order, a label's place among wins and
 * losses is an accident of how the rule was written, so only its words count.
 */
export function labelSides(result: Result): Map<string, Side | undefined> {
  const labels = ownLabelsOf(result);
  const meant = labels.map(meaning);
  const sides = (!result.ordered && meant.includes(1) && meant.includes(-1) ? meant : sidesOf(labels)) ?? meant;
  return new Map(labels.map((label, at) => [label, sides[at]]));
}

/** A result's wins, of every grade; its losses; and the labels that cannot be placed. */
export function labelsBySide(result: Result): [wins: string[], losses: string[], unplaced: string[]] {
  const sides = result.kind === "label" ? [...labelSides(result)] : [];
  const on = (wanted?: Side): string[] => sides.flatMap(([label, side]) => (side === wanted ? label : []));
  return [on(1), on(-1), on(undefined)];
}

/**
 * The view that "or better" or "or worse" means: towards a win, wherever the rule lists its wins. Undefined if its labels
 * run neither way.
 */
export function viewTowards(way: "better" | "worse", result: Result): View | undefined {
  const sides = result.kind === "label" ? [...labelSides(result).values()].filter((side) => side !== undefined) : [];
  const runs = (sign: number): boolean => sides.every((side, at) => at === 0 || sign * (side - sides[at - 1]) >= 0);
  const rises = !sides.includes(1) || !sides.includes(-1) || runs(1);
  if (!rises && !runs(-1)) return undefined;
  return rises === (way === "better") ? "at least" : "at most";
}
