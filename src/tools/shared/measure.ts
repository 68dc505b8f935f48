import { isNumber } from "../../report/chart-outcomes.js";
import type { Unit } from "../../report/index.js";
import { chanceOf, compareRatios, isExact, isNumberText, labelsBySide, labelsOf } from "../../results/index.js";
import { listed, meanOf, numberText, numericValue, parseRatio, plainValue, quoted } from "../../results/index.js";
import { spread, spreadOf, type Ratio, type Result, type View } from "../../results/index.js";
import { ownLabelsOf, viewTowards } from "../../results/index.js";
import { AnalysisError } from "./analysis-error.js";
import { totalVariation, worstGap } from "./distance.js";
import { figureOf, type Figure } from "./figure.js";
import { isNumeric } from "./pick-result.js";
import { gives } from "./wording.js";

/** One figure to be read off a result. The last two are distances from a baseline. */
export type Measure =
  | { readonly kind: "mean" }
  | { readonly kind: "spread" }
  | {
      readonly kind: "chance";
      readonly view: View;
      readonly outcome: string;
      /** The labels that "at least" or "at most" takes in, as far as can be told. */
      readonly reaches?: readonly string[];
      /** The labels, where the outcome is several joined by "or". */
      readonly anyOf?: readonly string[];
    }
  | { readonly kind: "between"; readonly low: string; readonly high: string }
  | { readonly kind: "worst gap" }
  | { readonly kind: "total variation" };

type Chance = Extract<Measure, { kind: "chance" }>;

export function unitOf(measure: Measure): Unit {
  return !isShare(measure) ? "number" : measure.kind === "worst gap" ? "distance" : "chance";
}

export const WINNING = /\b(wins?|won|winning|victor(y|ious)?|beats?)\b/i;

/** Those of a result's own labels whose chances a measure adds up. */
export function labelsCounted(measure: Measure, result: Result): string[] {
  if (result.kind !== "label" || (measure.kind !== "chance" && measure.kind !== "between")) return [];
  const anyOf = measure.kind === "chance" && measure.anyOf;
  return ownLabelsOf(result).filter(
    anyOf ? (label) => anyOf.includes(label) : rangeTest(placeOf(result), ...endsOf(measure)),
  );
}

/** The first and last outcome that a chance counts. Either may be left open. */
function endsOf(measure: Extract<Measure, { kind: "chance" | "between" }>): [low?: string, high?: string] {
  if (measure.kind === "between") return [measure.low, measure.high];
  const { view, outcome } = measure;
  return [view === "at most" ? undefined : outcome, view === "at least" ? undefined : outcome];
}

/** Whether a measure counts every grade of win, and nothing else. */
export function isWinning(measure: Measure, result: Result): boolean {
  const [wins] = labelsBySide(result);
  return wins.length > 0 && labelsCounted(measure, result).join("\n") === wins.join("\n");
}

/** A grid of the chances of winning turns at a half. */
export function turningPoint(measure: Measure, result: Result): number | undefined {
  if (measure.kind !== "chance") return undefined;
  const isWon = result.kind === "boolean" && measure.outcome === "true" && WINNING.test(result.label);
  return isWon || (WINNING.test(measure.outcome) && isWinning(measure, result)) ? 0.5 : undefined;
}

/** What must be said of a chance that counts one grade of a win or a loss, and leaves out another that may be one. */
export function gradeNotes(measure: Measure, result: Result): string[] {
  if (measure.kind !== "chance" || measure.view !== "exactly") return [];
  const [wins, losses, unplaced] = labelsBySide(result);
  const counted = labelsCounted(measure, result);
  const side = [wins, losses].find((own) => counted.some((label) => own.includes(label)));
  const given = unplaced.filter((label) => result.outcomes.some(({ value }) => value === label));
  const left = side && wins.length * losses.length > 0 ? [...side, ...given].filter((l) => !counted.includes(l)) : [];
  if (left.length === 0) return [];
  const all = [...counted, left[0]].map(quoted).join(" or ");
  return [
    `The chance of ${listed(counted.map(quoted), "or")} leaves out ${listed(left.map(quoted))}. To count more, write ${all}.`,
  ];
}

/** What must be said of a range of labels that the rule has not put in order. */
export function orderNotes(measure: Measure, result: Result): string[] {
  const ranged =
    ["between", "worst gap"].includes(measure.kind) || (measure.kind === "chance" && measure.view !== "exactly");
  if (!ranged || result.ordered !== false) return [];
  const labels = listed(ownLabelsOf(result).map(quoted), "then");
  return [`These labels have no order statement, so they are taken as they first appear: ${labels}.`];
}

export function isDistance({ kind }: Measure): boolean {
  return kind === "worst gap" || kind === "total variation";
}

/** Whether the figure runs from 0 to 1, and so is shown in hundredths. */
export function isShare({ kind }: Measure): boolean {
  return kind !== "mean" && kind !== "spread";
}

/** Throws an `AnalysisError` if the result is of a kind that has no such figure. */
export function measured(measure: Measure, result: Result, baseline?: Result): Figure {
  if (!isShare(measure) && !isNumeric(result)) {
    throw new AnalysisError(
      `${gives(result)}, so it has no ${measure.kind}. Ask for the chance of an outcome instead.`,
    );
  }
  if (measure.kind === "spread")
    return { value: spread(result), doubt: isExact(result) ? undefined : spreadOf(result).doubt };
  if (measure.kind === "mean") {
    const { doubt, ...exact } = meanOf(result);
    return { ...figureOf(exact), doubt };
  }
  return figureOf(exactly(measure, result, baseline));
}

function exactly(measure: Exclude<Measure, { kind: "spread" | "mean" }>, result: Result, baseline?: Result): Ratio {
  if (measure.kind === "chance" && measure.anyOf) return chanceOf(result, measure.anyOf);
  if (measure.kind === "chance" || measure.kind === "between") return chanceBetween(result, ...endsOf(measure));
  if (!baseline) throw new AnalysisError(`The ${measure.kind} is a distance from a baseline, and none is chosen.`);
  if (measure.kind === "total variation") return totalVariation(baseline, result);
  const gap = worstGap(baseline, result);
  if (gap) return gap.size;
  throw new AnalysisError('These outcomes have no one order, so no "at least" gap. Ask for total variation instead.');
}

/** The chance of an outcome from `low` to `high`, either of which may be left open. */
export function chanceBetween(result: Result, low?: string, high?: string): Ratio {
  if (result.kind === "tuple") {
    if (low === undefined || low !== high) {
      throw new AnalysisError(`${gives(result)}, which have no order. Name one outcome: ${result.outcomes[0].value}.`);
    }
    return chanceOf(result, tupleNamed(result, low));
  }
  return chanceOf(result, rangeTest(placeOf(result), low, high));
}

function rangeTest(place: (outcome: string) => Ratio, low?: string, high?: string): (value: string) => boolean {
  const [from, to] = [low, high].map((end) => (end === undefined ? undefined : place(end)));
  if (from && to && compareRatios(from, to) > 0) throw new AnalysisError(`${low} comes after ${high}: swap them.`);
  return (value) => {
    const at = place(value);
    return (!from || compareRatios(at, from) >= 0) && (!to || compareRatios(at, to) <= 0);
  };
}

/** A tuple of numbers that never comes has no chance, but an unknown label or a range is a slip. */
function tupleNamed(result: Result, text: string): string {
  const { outcomes, itemOrders } = result;
  if (outcomes.some(({ value }) => value === text)) return text;
  const parts = text.replace(/^\((.*)\)$/, "$1").split(",");
  const items = parts.map(outcomeNamed).map((part, index) => {
    const known = itemOrders?.[index] ?? [];
    const named = known.includes(part) ? part : known.find((item) => item.toLowerCase() === part.toLowerCase());
    return named ?? (isNumberText(part) && known.every(isNumberText) ? part : undefined);
  });
  if (items.length === outcomes[0].items?.length && !items.includes(undefined)) return `(${items.join(", ")})`;
  throw new AnalysisError(`${gives(result)}. Write an outcome as it does: ${outcomes[0].value}.`);
}

function rangeAdvice(outcome: string): string {
  const [, more, bound] =
    /^(?:(more than|over|above|>)|less than|fewer than|under|below|<) ?(-?\d+)$/i.exec(outcome) ?? [];
  if (!bound) return "";
  const [next, words, sign] = more ? [Number(bound) + 1, "more", "+"] : [Number(bound) - 1, "less", "-"];
  return ` For ${next} or ${words}, write ${next}${sign}.`;
}

/** Where an outcome, as a user might write it, stands on a result's axis. */
function placeOf(result: Result): (outcome: string) => Ratio {
  const labels = result.kind === "label" ? labelsOf(result) : [];
  const ranks = new Map([
    ...labels.map((label, rank) => [label.toLowerCase(), rank] as const),
    ...labels.map((label, rank) => [label, rank] as const),
  ]);
  return (outcome) => {
    if (result.kind === "boolean" && !/^(true|false|0|1)$/.test(outcome)) {
      throw new AnalysisError(`${gives(result)}, so ask for the chance of true or of false.`);
    }
    if (result.kind !== "label") {
      if (/^(-?\d+(\.\d+|\/\d*[1-9]\d*)?|true|false)$/.test(outcome)) return numericValue(outcome);
      if (/^(none|no \p{L}+)$/iu.test(outcome)) return numericValue("0");
      throw new AnalysisError(`${gives(result)}, and "${outcome}" is not one of them.${rangeAdvice(outcome)}`);
    }
    const rank = ranks.get(outcome) ?? ranks.get(outcome.toLowerCase());
    if (rank !== undefined) return parseRatio(String(rank));
    const known = listed(result.outcomes.map(({ value }) => quoted(value)));
    throw new AnalysisError(`"${result.label}" never gives "${outcome}". It gives ${known}.`);
  };
}

/** As JSON and a command's CSV name it: `Mean`, `Chance of at least 3`. */
export function measureName(measure: Measure): string {
  switch (measure.kind) {
    case "chance":
      return `Chance of ${measure.view === "exactly" ? "" : `${measure.view} `}${measure.outcome}`;
    case "between":
      return `Chance of ${measure.low} to ${measure.high}`;
    case "worst gap":
      return 'Worst "at least" gap from the baseline';
    case "total variation":
      return "Total variation from the baseline";
    default:
      return measure.kind === "mean" ? "Mean" : "Spread";
  }
}

/** For a reader: `Chance of at least 3`, `Chance of "draw" or "win"`, and plain `Chance` that a thing happens. */
export function measureWords(measure: Measure, result?: Result): string {
  if (measure.kind !== "chance") return measureName(measure);
  const { view, outcome, reaches } = measure;
  // Labels often run from a win to a loss, where "or higher" would be taken the wrong way.
  const named = measure.anyOf ?? (reaches && reaches.length <= 3 ? reaches : undefined);
  if (named) return `Chance of ${named.map(quoted).join(" or ")}`;
  if (result?.kind === "boolean" && outcome === "true" && view === "exactly") return "Chance";
  if (/^(true|false)$/.test(outcome)) return measureName({ ...measure, outcome: outcome === "true" ? "yes" : "no" });
  if (isNumberText(outcome) || /^\(.*\)$/.test(outcome))
    return measureName({ ...measure, outcome: plainValue(outcome) });
  const beyond = view === "exactly" ? "" : ` or ${view === "at least" ? "a later" : "an earlier"} result`;
  return `Chance of ${quoted(outcome)}${beyond}`;
}

/** A result's good labels and its bad ones, each written as a measure, where their words tell. */
export function winAndLoss(result: Result): [win: string, loss: string] | undefined {
  const labels = result.kind === "label" ? ownLabelsOf(result) : [];
  const [win, loss] = labelsBySide(result).map((own) => {
    const isRun = (from: number): boolean => own.every((label, at) => label === labels[from + at]);
    if (own.length > 1 && result.ordered && isRun(0)) return `at most ${quoted(own.at(-1)!)}`;
    if (own.length > 1 && result.ordered && isRun(labels.length - own.length)) return `at least ${quoted(own[0])}`;
    return own.map(quoted).join(" or ");
  });
  return win && loss ? [win, loss] : undefined;
}

/** What `win` or `lose` stands for, in any of their spellings. */
export function sideNamed(word: string, result: Result): string | undefined {
  const side = [/^(wins?|winning|victory)$/i, /^(loses?|losing|loss(es)?|defeat)$/i].findIndex((w) => w.test(word));
  return (result.kind === "boolean" ? ["true", "false"] : winAndLoss(result))?.[side];
}

/** The labels in `rout or retreat`, as the rule spells them, if it is nothing else. One may have an "or" of its own. */
function labelsJoined(text: string, labels: readonly string[]): string[] | undefined {
  for (const label of labels) {
    const [own, typed] = [label, text].map((words) => `${words.toLowerCase()} or `);
    if (!typed.startsWith(own)) continue;
    const others = labels.filter((other) => other !== label);
    const rest = typed === own ? [] : labelsJoined(text.slice(own.length), others);
    if (rest) return [label, ...rest];
  }
  return undefined;
}

/**
 * Reads `mean`, `spread`, `gap`, `variation`, or a chance: `3`, `3+`, `3-`, `2..4`, `at least 3`, `"recoil"`,
 * `rout or recoil`, `win`.
 * A label of `result` stands for itself, even if it is "average" or "3+".
 */
export function parseMeasure(written: string, result?: Result): Measure {
  const label = written.trim().replace(/^(the )?chance( of)?\s+/i, "");
  const isLabel = (text: string): boolean =>
    result?.kind === "label" && labelsOf(result).some((known) => known.toLowerCase() === text.toLowerCase());
  if (isLabel(label)) return { kind: "chance", view: "exactly", outcome: label };
  if (/[^"][+-]$/.test(label) && isLabel(label.slice(0, -1)))
    return parseMeasure(`"${label.slice(0, -1)}"${label.at(-1)}`, result);
  const text = written.trim().replace(/[−–]/g, "-").replace(/[“”]/g, '"');
  if (/^(the )?(mean|average)$/i.test(text)) return { kind: "mean" };
  if (/^(the )?(spread|sd|standard deviation)$/i.test(text)) return { kind: "spread" };
  if (/^(worst[ -]?)?gap$|^distance$/i.test(text)) return { kind: "worst gap" };
  if (/^(total[ -]?)?variation$/i.test(text)) return { kind: "total variation" };
  const event = text.replace(/^(the )?chance( of)?\s+/i, "").replace(/^p\((.*)\)$/i, "$1");
  if (event === "") throw new AnalysisError("Say what to measure: mean, spread, or an outcome such as 0 or 3+.");
  if (result?.kind === "boolean" && /^(yes|no)$/i.test(event)) return parseMeasure(String(/^y/i.test(event)));
  if (result?.kind === "label" && !isLabel(outcomeNamed(event))) {
    const [anyOf, side] = [labelsJoined(event.replaceAll('"', ""), labelsOf(result)), sideNamed(event, result)];
    if (anyOf) return { kind: "chance", view: "exactly", outcome: anyOf.join(" or "), anyOf };
    if (side) return parseMeasure(side, result);
  }
  const range = /^(-?[\d./]*\d)\s*(?:\.\.|-|to)\s*(-?\d[\d./]*)$/.exec(event) ?? /^(".*")\s*\.\.\s*(".*")$/.exec(event);
  if (range) return { kind: "between", low: outcomeNamed(range[1]), high: outcomeNamed(range[2]) };
  const atLeast = /^(?:at least |>=|≥)(.+)$|^(.*[\d"])\+$|^(.+) or (?:more|higher|better|a later result)$/i.exec(event);
  const atMost = /^(?:at most |<=|≤)(.+)$|^(.*[\d"])-$|^(.+) or (?:less|fewer|lower|worse|an earlier result)$/i.exec(
    event,
  );
  const outcome = (atLeast ?? atMost)?.slice(1).find(Boolean) ?? event.replace(/^exactly /i, "");
  const view = atLeast ? "at least" : atMost ? "at most" : "exactly";
  const measure = { kind: "chance", view, outcome: outcomeNamed(outcome) } as const;
  if (result?.kind !== "label" || view === "exactly") return measure;
  return withReach(/ or (better|worse)$/i.test(event) ? bySides(measure, result) : measure, result);
}

/** For a measure that was written with "or better" or "or worse". */
function bySides(measure: Chance, result: Result): Chance {
  const view = viewTowards(measure.view === "at least" ? "better" : "worse", result);
  if (view) return { ...measure, view };
  const example = ownLabelsOf(result).slice(0, 2).map(quoted).join(" or ");
  throw new AnalysisError(`These labels do not run from worse to better. Name each that counts, as in ${example}.`);
}

function withReach(measure: Chance, result: Result): Chance {
  const labels = ownLabelsOf(result);
  const at = labels.findIndex((label) => label.toLowerCase() === measure.outcome.toLowerCase());
  if (at < 0) return measure;
  return { ...measure, reaches: measure.view === "at least" ? labels.slice(at) : labels.slice(0, at + 1) };
}

function outcomeNamed(written: string): string {
  const text = written.trim();
  return isNumber(text) ? numberText(parseRatio(text)) : text.replace(/^"(.*)"$/, "$1");
}
