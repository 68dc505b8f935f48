import { paramValues, type Param } from "../../language/index.js";
import { compareRatios, labelsOf, listed, numberText, parseRatio, quoted, ratio, times } from "../../results/index.js";
import { viewTowards, type Result, type View } from "../../results/index.js";
import type { TextCell } from "../../text/rows.js";
import type { Setting } from "./subject.js";
import { TableError, tried } from "./table-error.js";

/** The outcomes that a heading stands for. An end that is left out is open; a strict end is itself left out. */
export interface Event {
  readonly low?: string;
  readonly high?: string;
  readonly strict?: boolean;
}

const WORDS =
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty".split(
    " ",
  );
const NUMBER_WORD = new RegExp(`\\b(${WORDS.join("|")})\\b`, "g");
const NUMBER = /(?:(?<![\p{L}\d.+%] ?)-|(?<=\p{L} )-|(?<=\.\.)-)?(?:\d+\/[1-9]\d*|\d+(?:[.,]\d+)?)(?: ?%)?/gu;

/** In lower case, without typographer's marks. */
export function plain(text: string): string {
  return text
    .replace(/[−–—‐]/g, "-")
    .replace(/(\d*) ?([¼½¾])/, (_, whole, part) => ` ${Number(whole) + ("¼½¾".indexOf(part) + 1) / 4}`)
    .replace(/^["“](.*)["”]$/, "$1")
    .normalize("NFKC")
    .toLowerCase()
    .trim();
}

/** A heading's numbers, and its other words with `#` in their place. */
function numbersIn(text: string): { numbers: string[]; form: string } {
  const numbers: string[] = [];
  const spelled = plain(text)
    .replace(/^\d(\.\d+)?e\+0\d$/, (power) => `${Number(power)}`)
    .replace(NUMBER_WORD, (word) => `${WORDS.indexOf(word)}`)
    .replace(/(?<![\d.,])[1-9]\d{0,2}(,\d{3})+(?![\d,])/g, (grouped) => grouped.replaceAll(",", ""))
    .replace(/\bminus ?(?=\d)/g, "-")
    .replace(/^([-+]) (?=\d)/, "$1");
  const form = spelled.replace(/^(none|nil|no)\b(?![^]*\d)/, "0").replace(NUMBER, (number) => {
    const value = parseRatio(number.replace(",", ".").replace(/ ?%/, ""));
    numbers.push(numberText(times(value, ratio(1n, number.endsWith("%") ? 100n : 1n))));
    return "#";
  });
  return { numbers, form };
}

const YES_NO: Record<string, string[]> = {
  true: ["true", "yes", "y", "1", "success", "pass"],
  false: ["false", "no", "n", "0", "failure", "fail"],
};

function truthOf(text: string): string | undefined {
  return Object.keys(YES_NO).find((truth) => YES_NO[truth].includes(plain(text)));
}

function labelFor(text: string, labels: readonly string[]): string | undefined {
  return labels.find((label) => label === text) ?? labels.find((label) => plain(label) === plain(text));
}

/** The headings with any modifier standing by itself: the 0, +1 and -1 of `2d6`, `2d6+1` and `2d6-1`, or the -2 of `DRM-2`. */
function withModifiersApart(headings: readonly TextCell[], param: Param): string[] {
  const rolls = headings.map(({ text }) => /^(\d*d\d+)(?: ?([-+]) ?(\d+))?$/.exec(plain(text)) ?? []);
  if (rolls.every(([, dice]) => dice && dice === rolls[0][1]) && rolls.some(([, , sign]) => sign)) {
    return rolls.map(([, , sign = "", size = "0"]) => sign + size);
  }
  return headings.map(({ text }) =>
    plain(text).replace(/(?<=\p{L})-\d+$/u, (number) => (allows(param, number) ? ` ${number}` : number)),
  );
}

/** The params' values for each heading: `5d12`, or for two params `d6 d10`, `3 dice on 4+` or `guard, 3`. */
export function settingsIn(headings: readonly TextCell[], params: readonly Param[]): Setting[] {
  const parts = params.length > 1 ? partsOf(headings, params) : headings.map(({ text }) => [text]);
  const cellsAt = (place: number): TextCell[] =>
    headings.map((heading, at) => ({ ...heading, text: parts[at][place] }));
  const values = params.map((param, place) => valuesIn(cellsAt(place), param));
  return headings.map((_, at) => Object.fromEntries(params.map(({ name }, place) => [name, values[place][at]])));
}

/** One heading's value for a param, if it has one. */
export function valueIn(text: string, param: Param): string | undefined {
  const values = tried(() => valuesIn([{ text, line: 1, column: 1 }], param));
  return values instanceof TableError ? undefined : values[0];
}

/** A piece of each heading for each param: its numbers, those of them that change along the table, or its phrases. */
function partsOf(headings: readonly TextCell[], params: readonly Param[]): string[][] {
  const parsed = headings.map(({ text }) => numbersIn(text.replace(/(?<=d\d+\D+)1d|^1d(?=\d+\D+1?d\d)/gi, "d")));
  // Beside `d6 d10`, `2d6` is two dice of six sides.
  const listsDice = parsed.some(({ form }) => /(?<!#)d#.*d#/.test(form));
  return headings.map((heading, at) => {
    const { form, numbers } = parsed[at];
    if (listsDice && form === "#d#" && Number(numbers[0]) === params.length) return params.map(() => numbers[1]);
    const varying = numbers.filter((number, place) => parsed.some((other) => other.numbers[place] !== number));
    const phrases = heading.text.split(/ ?[,;/&] ?| (?:vs?\.?|against|and|on|at|with|-) /i);
    const undiced = numbersIn(heading.text.replace(/(?<=\d)d\d+/i, " ")).numbers;
    const parts = [numbers, varying, undiced, phrases, heading.text.split(" ")].find(
      ({ length }) => length === params.length,
    );
    if (parts) return parts;
    const names = listed(params.map(({ name }) => name));
    throw new TableError(heading, `"${heading.text}" does not give one value each for ${names}.`);
  });
}

/** The param's value for each heading: `5`, `5+`, `5 dice`, `5d12`, `guard`. */
function valuesIn(headings: readonly TextCell[], param: Param): string[] {
  const allowed = param.kind === "range" ? undefined : paramValues(param);
  const whole = withModifiersApart(headings, param);
  const bare = whole.map((text) => text.replace(/(?<=\d.*)\([^()]*\)$/, ""));
  // A remark in brackets counts only where the headings are alike without it.
  const parsed = (new Set(bare).size < new Set(whole).size ? whole : bare).map(numbersIn);
  return headings.map((heading, index) => {
    const { text } = heading;
    if (param.kind === "label" && text) return text;
    const named =
      param.kind === "boolean"
        ? truthOf(text)
        : (labelFor(text, allowed ?? []) ?? labelFor(unglossed(text), allowed ?? []));
    const value = named ?? varyingNumber(heading, parsed[index], parsed, param);
    if (value !== undefined && allows(param, value)) return value;
    const values =
      param.kind === "range"
        ? param.isOpen
          ? "is a whole number"
          : `runs from ${param.min} to ${param.max}`
        : `is ${listed(allowed ?? ["a number"], "or")}`;
    throw new TableError(
      heading,
      `${text ? `"${text}"` : "A blank heading"} is not a value of ${param.name}, which ${values}.`,
    );
  });
}

function allows(param: Param, value: string): boolean {
  if (param.kind !== "range") return paramValues(param)?.includes(value) ?? true;
  const [min, max, number] = [param.min, param.max, value].map(parseRatio);
  const whole = (text: string): boolean => !text.includes("/");
  const onStep = whole(value) || !whole(param.min) || !whole(param.step);
  return onStep && (param.isOpen || (compareRatios(min, number) <= 0 && compareRatios(number, max) <= 0));
}

/** Of a heading's numbers, the one that changes along the table: the 5 of `5d12` beside `6d12`, or the 12 beside `5d10`. */
function varyingNumber(
  heading: TextCell,
  own: ReturnType<typeof numbersIn>,
  all: readonly (typeof own)[],
  param: Param,
): string | undefined {
  // A lone `d12` beside `2d12` is one die.
  if (own.form === "d#" && all.some(({ form }) => form === "#d#"))
    own = { form: "#d#", numbers: ["1", ...own.numbers] };
  // Beside `3d6`, the 6 of `d6 reroll` is as likely the die as the value.
  const isOdd = /d#/.test(own.form) && all.some(({ numbers }) => numbers.length > own.numbers.length);
  if (own.numbers.length < 2 && !isOdd) return own.numbers[0];
  const alike = all.filter(({ numbers }) => numbers.length === own.numbers.length);
  const varying = own.numbers.filter((number, place) => alike.some(({ numbers }) => numbers[place] !== number));
  if (varying.length === 1 && !/# ?(-|to|\.\.) ?#/.test(own.form)) return varying[0];
  if (varying.length === 0 && own.numbers.length === 2 && own.form.includes("#d#"))
    return own.numbers[/side|size|face|die$/i.test(param.name) ? 1 : 0];
  throw new TableError(
    heading,
    `"${heading.text}" holds several numbers, and it is not clear which is ${param.name}. Head it with that value alone.`,
  );
}

/** Words that change what a number means. A heading with one that is not understood is refused. */
const QUALIFIER =
  /\b(more|less|fewer|over|under|above|below|least|most|up|plus|min|max|minimum|maximum|not|or|than|higher|lower|better|worse|ou|oder|mind|mehr|moins)\b|[<>≤≥≠+]|[-.]$/;
const ONE_NUMBER: [form: RegExp, event: (number: string) => Event][] = [
  [
    /(at least|>=|=>|≥) ?#|#( \p{L}+)? ?\+|#( \p{L}+)? (or more|or higher|or better|or over|and up|and over|plus)/u,
    (low) => ({ low }),
  ],
  [
    /(at most|up to|<=|=<|≤) ?#|#-(?!\p{L})|#( \p{L}+)? (or less|or fewer|or lower|or worse|or under|and under)/u,
    (high) => ({ high }),
  ],
  [/^(more than|over|>) ?#/, (low) => ({ low, strict: true })],
  [/^(less than|fewer than|under|<) ?#/, (high) => ({ high, strict: true })],
  [/\+?#/, (value) => ({ low: value, high: value })],
];

function numericEvent(text: string): Event | undefined {
  const { numbers, form } = numbersIn(text);
  const neighbours = Number(numbers[1]) === Number(numbers[0]) + 1;
  const range = neighbours ? /# ?(-|to|\.\.|or) ?#/ : /# ?(-|to|\.\.) ?#/;
  if (numbers.length === 2 && range.test(form) && !QUALIFIER.test(form.replace(range, "#"))) {
    return compareRatios(parseRatio(numbers[0]), parseRatio(numbers[1])) <= 0
      ? { low: numbers[0], high: numbers[1] }
      : undefined;
  }
  const [pattern, event] = ONE_NUMBER.find(([pattern]) => pattern.test(form)) ?? [];
  if (numbers.length !== 1 || !pattern || /\bd#/.test(form) || QUALIFIER.test(form.replace(pattern, "#")))
    return undefined;
  return event?.(numbers[0]);
}

function tupleOutcome(text: string, { outcomes, itemOrders }: Result): string | undefined {
  const parts = plain(text)
    .replace(/^\((.*)\)$/, "$1")
    .split(/\s*[,;:/]\s*|(?<=\d)\s*-\s*(?=\d)/);
  const items = parts.map(
    (part, index) => labelFor(part, itemOrders?.[index] ?? []) ?? (/^-?\d+$/.test(part) ? part : undefined),
  );
  const whole = items.length === outcomes[0].items?.length && !items.includes(undefined);
  const values = outcomes.map(({ value }) => value);
  return labelFor(text, values) ?? (whole ? `(${items.join(", ")})` : undefined);
}

/** Without a remark in brackets or after a dash, unless only the remark says "or more" or the like. */
function unglossed(text: string): string {
  const [, main, gloss] = /^(.+?)(?: ?[([]|: | [-–—=] (?=\p{L}))(.+?)[)\]]?$/u.exec(text) ?? [];
  if (!main) return text.replace(/:$/, "");
  return /^(or|and|\+)\b/.test(plain(gloss)) && QUALIFIER.test(plain(gloss)) ? `${main} ${gloss}` : main;
}

/** What a heading means for this kind of result: `2`, `two hits`, `3+`, `1-2`, `recoil`, `(0, 3)`. */
export function eventIn(heading: TextCell, result: Result): Event {
  const { text } = heading;
  const bare = text.replace(/^pr?\((?:\p{L}+ ?(?:=(?!>) ?|(?=[<>≤≥])))?(.*)\)$/iu, "$1");
  // In `Minor win (1, 2)` it is the name that is the remark.
  const pair = (result.kind === "tuple" && /\([^()]*\)$/.exec(bare)?.[0]) || bare;
  const event = eventNamed(bare, result) ?? eventNamed(unglossed(bare), result) ?? eventNamed(pair, result);
  if (event) return event;
  const examples =
    result.kind === "number"
      ? "numbers, such as 2, 3+ or 1-2"
      : listed(result.outcomes.map(({ value }) => quoted(value)));
  throw new TableError(
    heading,
    `${text ? `"${text}"` : "A blank heading"} is not an outcome of "${result.label}", which gives ${examples}.`,
  );
}

function eventNamed(text: string, result: Result): Event | undefined {
  if (result.kind === "number") return numericEvent(text);
  const named = {
    boolean: () => truthOf(text) ?? (labelFor(text, [result.label]) && "true"),
    label: () => labelFor(text, labelsOf(result)),
    tuple: () => tupleOutcome(text, result),
  }[result.kind]();
  if (named !== undefined) return { low: named, high: named };
  if (result.kind !== "label") return undefined;
  const ends: [words: RegExp, view?: View][] = [
    [/^at least (.+)|^(.+) or (?:later|higher)/i, "at least"],
    [/^at most (.+)|^(.+) or (?:earlier|lower)/i, "at most"],
    [/^(.+) or better/i, viewTowards("better", result)],
    [/^(.+) or worse/i, viewTowards("worse", result)],
  ];
  for (const [words, view] of ends) {
    const label = labelFor(words.exec(text)?.slice(1).find(Boolean) ?? "", labelsOf(result));
    if (view && label !== undefined) return view === "at least" ? { low: label } : { high: label };
  }
  return undefined;
}
