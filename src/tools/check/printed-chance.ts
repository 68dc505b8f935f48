import { compareRatios, minus, plus, ratio, times, type Ratio } from "../../results/index.js";

/** What a printed cell claims. */
export interface PrintedChance {
  /** The figure, or the two ends of a range such as `1-2%`. */
  readonly low: Ratio;
  readonly high: Ratio;
  /** Half a unit in its last place: half a point for `21%`, and 0 for a fraction. */
  readonly rounding: Ratio;
  /** It says that the outcome cannot happen, which is more than `0%` says. */
  readonly impossible?: boolean;
  /** The same chance in a second form, as in `4/9 (44.4%)`. Both must hold. */
  readonly also?: PrintedChance;
}

export type CellVerdict = "agrees" | "noise" | "wrong";

/**
 * A cell agrees if it is within rounding of the exact chance, is noise if within three standard errors of `trials`
 * simulated rolls beyond that, and is otherwise wrong. With no `trials`, nothing is noise.
 */
export function cellVerdict(printed: PrintedChance, exact: Ratio, trials?: number, cutoff = ratio(0n)): CellVerdict {
  if (printed.also) {
    const both = [{ ...printed, also: undefined }, printed.also].map((one) => cellVerdict(one, exact, trials, cutoff));
    return both.includes("wrong") ? "wrong" : both.includes("noise") ? "noise" : "agrees";
  }
  if (printed.impossible) return exact.numerator === 0n ? "agrees" : "wrong";
  const beyond = minus(distanceFrom(printed, exact), plus(printed.rounding, cutoff));
  if (beyond.numerator <= 0n) return "agrees";
  if (trials === undefined) return "wrong";
  const threeErrorsSquared = times(times(exact, minus(ratio(1n), exact)), ratio(9n, BigInt(trials)));
  return compareRatios(times(beyond, beyond), threeErrorsSquared) <= 0 ? "noise" : "wrong";
}

/** How far the exact chance lies outside the printed figure or range. */
function distanceFrom({ low, high }: PrintedChance, exact: Ratio): Ratio {
  if (compareRatios(exact, low) < 0) return minus(low, exact);
  return compareRatios(exact, high) > 0 ? minus(exact, high) : ratio(0n);
}

const NUMBER = String.raw`(\d+(?:[.,]\d+)?(?:e[-+]?\d{1,3})?|[.,]\d+)`;
const FIGURE = new RegExp(`^([<>]=?|[≤≥])?[~≈]?${NUMBER}(?:(%)?(?:-|to|\\.\\.)${NUMBER})?(%)?$`);
const IMPOSSIBLE = /^(notpossible|impossible|never)$/;
const CERTAIN = /^(always|certain)$/;
/** A computer prints more digits than it gets right. */
const FINEST = 10n ** 13n;
/** Printed for "none" and for "next to none" alike. */
const DASH = /^(n\/?a|-+)$/;

/** A bare 0 or 1 is within rounding of so many figures that it cannot show what a table measures. */
export function isNoneOrAll(text: string): boolean {
  return /^[01]([.,]0*)?$/.test(text);
}

/** Without spaces, letter case or typographer's marks. */
export function plainCell(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/^'|\s|[*†‡]+$|\[\w\]$/g, "")
    .replace(/[−–—‐]/g, "-")
    .replace(/⁄/g, "/")
    .replace(/(percent|pct)$/, "%")
    .replace(/^(under|lessthan|below)/, "<")
    .replace(/^(over|morethan|above)/, ">")
    .replace(/^(about|approx\.?|ca?\.|=)(?=[\d.])/, "")
    .replace(/[×x*]10\^?(?=-?\d)/, "e");
}

/**
 * Reads `21%`, `0,21`, `2.1E-01`, `7/36 (19%)`, `1 in 6`, `5 to 1`, `1-2%`, `<1%` or "not possible"; otherwise undefined.
 * `bare` says what a number with no % sign is out of.
 */
export function readChance(text: string, bare: bigint = 1n): PrintedChance | undefined {
  const [, main, second] =
    /^(.*?[\d%]) ?(?:[([]|=|≈|~|, | or | (?=[\d.,]+ ?%$|\d+\/\d+$)(?<=% |\/\d+ )| [-–/] (?=.*%))(?<!% ?[-–] ) ?(.+?)[)\]]?$/.exec(
      text,
    ) ?? [];
  const forms = main
    ? [main, second].flatMap((form) => (/[%/]|\bin\b|^0?[.,]\d|\de-\d/.test(form) && readChance(form)) || [])
    : [];
  // Beside a chance, a whole number is a count, and anything else a remark.
  const isPair = forms.length === 2 && /[/]|\bin\b|\(/.test(text);
  if (isPair || (forms.length === 1 && /[([]/.test(text))) return { ...forms[0], also: forms[1] };
  return oneChance(
    text.replace(/(%?) ?(?:±|\+\/-) ?[\d.,]+ ?(%?)$/, (_, first, last) => first || last),
    bare,
  );
}

function oneChance(text: string, bare: bigint): PrintedChance | undefined {
  // Two numbers side by side, as in a mixed fraction, must not run together into one.
  if (/\d\s+\d|\d[¼-¾⅐-⅞]/.test(text)) return undefined;
  const cell = plainCell(text);
  const zero = ratio(0n);
  if (IMPOSSIBLE.test(cell)) return { low: zero, high: zero, rounding: zero, impossible: true };
  if (DASH.test(cell)) return readChance("0%");
  if (CERTAIN.test(cell)) return readChance("1/1");
  if (cell === "nearlyalways") return readChance(">99.5%");
  const grouped = cell.replace(/(?<=\d),(?=\d{3}(?!\d))/g, "");
  const rolls = /^1in([1-9]\d*(?:[.,]\d+)?)(?:e(\d{1,4}))?$/.exec(grouped);
  if (rolls) return oneIn(decimalOutOf(rolls[1], 1n), 10n ** BigInt(rolls[2] ?? 0));
  const against = /^(\d+(?:\.\d+)?)(?::|to)1(?:against)?$/.exec(grouped);
  if (against && Number(against[1]) >= 1) return oneIn(plus(decimalOutOf(against[1], 1n), ratio(1n)), 1n);
  const fraction = /^(\d+)(?:\/|in|outof|of)(\d*[1-9]\d*)$/.exec(grouped);
  if (fraction) {
    const value = ratio(BigInt(fraction[1]), BigInt(fraction[2]));
    return { low: value, high: value, rounding: zero };
  }
  const match = FIGURE.exec(cell);
  if (!match) return undefined;
  const [, bound, first, firstSign, second, sign] = match;
  const whole = sign || firstSign ? 100n : bare;
  const [low, high] = [first, second ?? first].map((digits) => decimalOutOf(digits, whole));
  if (compareRatios(low, high) > 0 || (bound && second)) return undefined;
  if (bound) return /[<≤]/.test(bound) ? { low: zero, high, rounding: zero } : { low, high: ratio(1n), rounding: zero };
  const finest = low.denominator > high.denominator ? low.denominator : high.denominator;
  // A spreadsheet writes 0.20 as 0.2 and 0.00 as 0, so no decimal is taken as coarser than a whole percentage.
  const unit = whole === 1n && finest < 100n ? 100n : finest;
  return { low, high, rounding: ratio(1n, 2n * (unit < FINEST ? unit : FINEST)) };
}

/** `1 in 6` is anything from 1 in 5.5 to 1 in 6.5. */
function oneIn({ numerator, denominator }: Ratio, power: bigint): PrintedChance {
  const [low, high] = [1n, -1n].map((half) => ratio(2n * denominator, (2n * numerator + half) * power));
  return { low, high: numerator * power > denominator ? high : ratio(1n), rounding: ratio(0n) };
}

/** Unreduced, so that its denominator tells its last place. */
function decimalOutOf(digits: string, whole: bigint): Ratio {
  const [mantissa, exponent = "0"] = digits.replace(",", ".").split("e");
  const [units, decimals = ""] = mantissa.split(".");
  const places = decimals.length - Number(exponent);
  const power = 10n ** BigInt(Math.abs(places));
  return places < 0 ? ratio(BigInt(units + decimals) * power, whole) : ratio(BigInt(units + decimals), whole * power);
}

/** Keeps a sum of squares finite where the result is certain, and so has no standard error. */
const MOST_ERRORS = 1000;

/** As `cellVerdict`, for a mean or a spread with this standard error. Undefined if the text is not a number. */
export function amountVerdict(
  text: string,
  exact: number,
  doubt: number,
  error: number,
): { verdict: CellVerdict; errors: number } | undefined {
  const [, digits, decimals = "", exponent = "0"] =
    /^[~≈+]?(-?\d+(?:[.,](\d+))?(?:e([-+]?0*\d{1,2}))?)$/.exec(plainCell(text)) ?? [];
  if (!digits) return undefined;
  const rounding = 0.5 * 10 ** (Number(exponent) - decimals.length) + Math.abs(exact) / Number(FINEST);
  const beyond = Math.abs(Number(digits.replace(",", ".")) - exact) - rounding - doubt;
  const errors = beyond <= 0 ? 0 : Math.min(MOST_ERRORS, beyond / error);
  return { verdict: errors === 0 ? "agrees" : errors <= 3 ? "noise" : "wrong", errors };
}
