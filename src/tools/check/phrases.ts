import { greatest } from "d3-array";
import type { Param } from "../../language/index.js";
import type { View } from "../../results/index.js";
import { plain, valueIn } from "./headings.js";
import type { Setting, Subject } from "./subject.js";

/** What a heading or a title says of the figures under it. */
export interface Meaning {
  readonly result?: string;
  readonly setting?: Setting;
  readonly outcome?: string;
  /** "Cumulative", "better" and "worse" are each "at least" or "at most", as the table or the result's labels tell. */
  readonly view?: View | "cumulative" | "better" | "worse";
}

const VIEWS: readonly [Meaning["view"], RegExp][] = [
  ["at least", /at least|or (a )?(more|better|higher|above|over|later)|≥|>=/],
  ["at most", /at most|or (an )?(less|fewer|lower|worse|below|under|earlier)|≤|<=/],
  ["cumulative", /cumulative|\bcum\b|running total|\bcdf\b/],
  ["exactly", /exactly|\bexact\b|=/],
];
/** Words that only say that the figures are chances. */
const CHANCE_WORDS =
  /\b(chances?|probabilit(y|ies)|prob|pr?|pmf|odds|likelihood|per ?cent(age)?|pct|fraction|decimal|share|rate|freq(uency)?|counts?|ways|combinations|occurrences|times|rolled|observed|simulated|baseline|by the rule|(out of|in) \d+|1 in|of|the|this(?: score| total| roll)?|that|many|both|result|as|a|[xkn])\b|\/ ?\d+|[^\p{L}\d]/gu;

export function viewsIn(text: string): Meaning["view"][] {
  return VIEWS.filter(([, words]) => words.test(plain(text))).map(([view]) => view);
}

export function paramCalled(text: string, params: readonly Param[]): Param | undefined {
  const words = (name = ""): string => plain(name).replaceAll("_", " ");
  return text ? params.find(({ name, caption }) => [name, caption].map(words).includes(words(text))) : undefined;
}

/** Every `hand = 6` or `Dice in hand: 6` in a line of text. */
export function settingsStated(text: string, params: readonly Param[]): Setting {
  const stated = params.flatMap((param) => {
    const names = [param.name, param.caption ?? param.name].map((name) => plain(name).replace(/[^\p{L}\d ]/gu, "."));
    const pattern = `(?<![\\p{L}_])(?:${names.join("|")}) ?[=:] ?(.+?)(?:[,.] |[;·()]| and |[,.]?$)`;
    const written = new RegExp(pattern, "u").exec(plain(text))?.[1];
    // `two dice: one for the tens` is a sentence, and no setting.
    const isProse = param.kind === "range" && /^\p{L}+( \p{L}+){3}/u.test(written ?? "");
    const value = written && !isProse && valueIn(written, param);
    return value ? [[param.name, value]] : [];
  });
  return Object.fromEntries(stated);
}

/** The result that a heading opens with: `Bucket`, `Bucket, at least`, or the `guard` of `Hits: guard`. */
function resultOpening(text: string, { results, sample }: Subject): { label: string; length: number } | undefined {
  const lower = text.toLowerCase();
  const named = results.flatMap(({ label, series }) => {
    const own = series && series.label === sample.series?.label;
    const brief = own ? [`${series.name} = ${series.value}`, ...(/\d/.test(series.value) ? [] : [series.value])] : [];
    return [label, `"${label}"`, ...brief]
      .filter((name) => lower.startsWith(name.toLowerCase()) && /^($|[,:;]| [(·–-])/.test(text.slice(name.length)))
      .map((name) => ({ label, length: name.length }));
  });
  return greatest(named, ({ length }) => length);
}

/** Takes from a heading the parts that name a result, a setting, a view or `chance of 3+`. `rest` is what is left. */
export function phrasesIn(text: string, subject: Subject): { meaning: Meaning; rest: string } {
  const named = text.replace(/^Baseline: /, "").replace(/^Baseline \((.+: .+)\)(?=$|,)/, "$1");
  const opening = resultOpening(named, subject);
  const after = named.slice(opening?.length).replace(/^[,:;]? ?(?:[·–-] )?/, "");
  let meaning: Meaning = opening ? { result: opening.label } : {};
  const parts = after.split(/[,;] | · |: (?=(?:the )?[Cc]hance)| \((?=[^()]*\)$)/u).filter(Boolean);
  const rest = parts.filter((part) => {
    const found = partMeaning(part.includes("(") ? part : part.replace(/\)$/, ""), subject);
    if (found) meaning = { ...meaning, ...found, setting: { ...meaning.setting, ...found.setting } };
    return !found;
  });
  return { meaning, rest: rest.length === parts.length ? (opening ? after : text) : rest.join(", ") };
}

function partMeaning(part: string, subject: Subject): Meaning | undefined {
  const [, name, value] = /^(.+?)(?: ?[=:] ?| )(\S+)$/.exec(part) ?? [];
  const param = paramCalled(name ?? "", subject.params);
  const stated = param ? settingsStated(`${param.name} = ${value}`, [param]) : {};
  if (Object.keys(stated).length > 0) return { setting: stated };
  const result = subject.results.find(({ label }) => plain(label) === plain(part));
  if (result) return { result: result.label };
  const [view, words] = VIEWS.find(([, words]) => words.test(plain(part))) ?? [];
  const left = plain(part)
    .replace(words ?? "", " ")
    .replace(/cumulative/, "")
    .replace(CHANCE_WORDS, "");
  const isOnlyWords = left === "" || left === plain(subject.sample.label).replace(CHANCE_WORDS, "");
  const way = (["better", "worse"] as const).find((word) => plain(part).includes(`or ${word}`));
  if (isOnlyWords && /[\p{L}%≥≤]/u.test(part)) return view ? { view: way ?? view } : {};
  const [, outcome] =
    /^(?:the )?(?:%|chances?|probability|odds) (?:of|that|to) (?:the |getting |rolling |scoring )?(.+?)(?: by .*| with .*|\.)?$/i.exec(
      part,
    ) ?? [];
  return outcome ? { outcome } : undefined;
}
