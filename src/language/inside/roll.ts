import { type Known, LimitFault, valueText, type Value } from "../../engine/index.js";
import { Pool, rollOnce, type Event, type Sight, type Span } from "../../model/index.js";
import { counted, type Result } from "../../results/index.js";
import type { Checked } from "../check/check.js";
import { excerpt, locator, partAt, Problem } from "../place.js";
import type { InsideOptions, Roll, Step } from "../program.js";
import { modelOf, runProgram } from "../run.js";
import { descendants } from "../syntax/children.js";

const MOST_DICE = 30;
const MOST_FACES = 12;
const MOST_THROWS = 10;

/** Dice from the highest. Too many to read are counted by face: `14 × 6, 19 × 5`. */
function heldText(held: Sight["value"]): string {
  if (!(held instanceof Pool)) return typeof held === "boolean" ? (held ? "yes" : "no") : valueText(held as Value);
  const { faces, counts, most } = held.plan as Known;
  const texts = faces.map(heldText);
  if (most === 0) return "none";
  if (most > MOST_DICE && faces.length > MOST_FACES)
    return `${counted(most, "die", "dice")}, ${texts[0]} to ${texts.at(-1)}`;
  if (most > MOST_DICE)
    return texts
      .map((text, i) => `${counts[i].toLocaleString("en")} × ${text}`)
      .reverse()
      .join(", ");
  const joint = texts.some((text) => text.includes(" ")) ? ", " : " ";
  return texts
    .flatMap((text, i) => new Array<string>(counts[i]).fill(text))
    .reverse()
    .join(joint);
}

function diceText(sights: readonly Sight[], source: string): string {
  const texts = sights.slice(0, MOST_THROWS).map(({ place, value, changed }, i) => {
    const before = changed ? ` → ${excerpt(source, place)}: ` : i > 0 ? "; " : "";
    return before + heldText(value);
  });
  return texts.join("") + (sights.length > MOST_THROWS ? "; …" : "");
}

/** A statement's text as far as its braces, or a test's as far as its own `then`. */
function headOf({ type, place }: Event, source: string): string {
  const text = excerpt(source, place);
  let depth = 0;
  for (const { 0: mark, index } of text.matchAll(/"[^"]*"|[([\])]| ?\{| then /g)) {
    if (/^ ?\{/.test(mark) || (mark === " then " && type === "test" && depth === 0)) return text.slice(0, index);
    depth += "([".includes(mark) ? 1 : ")]".includes(mark) ? -1 : 0;
  }
  return text;
}

/** `repeat` is a line that only names or tests this event's pick. */
function stepOf(event: Event, source: string, repeat?: Event): Omit<Step, "line"> {
  const text = headOf(event, source);
  if ("count" in event) {
    const headings = {
      round: `Round ${event.count.toLocaleString("en")}`,
      skipped: `… ${counted(event.count, "more round")}`,
      again: `Thrown again${event.count > 1 ? ` ${counted(event.count, "time")}` : ""}, for “${text}”`,
    };
    return { kind: "heading", text: headings[event.type] };
  }
  const dice = diceText(event.sights, source) || undefined;
  if (event.type === "name")
    return { kind: "name", text, name: event.names.join(", "), dice, value: event.values.map(heldText).join(", ") };
  if (event.type === "choice")
    return {
      kind: "choice",
      text: `Best play: ${headOf(repeat ?? event, source)}`,
      name: /["“](.*)["”]/.exec(text)?.[1],
      dice,
      value: heldText(event.value),
    };
  const name = event.type === "result" ? event.label : undefined;
  return { kind: event.type, text: name ?? text, name, dice, value: heldText(event.value) };
}

/** Whether a line does no more than name or test the pick that was just made in it. */
function onlyRepeats(event: Event, before: Event | undefined, source: string): boolean {
  if (before?.type !== "choice") return false;
  if (event.type === "test") return headOf(event, source) === `if ${headOf(before, source)}`;
  return (
    event.type === "name" &&
    event.place.to === before.place.to &&
    event.values[0] === before.value &&
    event.sights.length === 0
  );
}

export function rollProgram(
  program: Checked,
  settings: ReadonlyMap<string, Value>,
  seed: number,
  options: InsideOptions,
): Roll {
  const { source, statements } = program;
  const { events, results } = rollOnce(...modelOf(program, settings), seed, options);
  const locate = locator(source);
  const lineOf = (place: Span): number => locate((partAt(program, place.from)?.via ?? place).from).line;
  // No dice add up to 0, which among tuples is written as a tuple. Only the odds can say what shape that has.
  const exact = (): readonly Result[] => {
    try {
      return runProgram(program, settings, { workLimit: 0.1 }).results;
    } catch (error) {
      if (error instanceof Problem || error instanceof LimitFault) return [];
      throw error;
    }
  };
  const values = results.map(({ outcomes }) => outcomes[0].value);
  const hasTuples = values.includes("0") && statements.flatMap(descendants).some(({ type }) => type === "tuple");
  for (const [i, { kind, outcomes }] of (hasTuples ? exact() : []).entries())
    if (kind === "tuple" && values[i] === "0") values[i] = outcomes[0].value.replace(/[^(), ]+/g, "0");
  return {
    steps: events.flatMap((event, i) => {
      if (onlyRepeats(event, events[i - 1], source)) return [];
      const repeat = events[i + 1] && onlyRepeats(events[i + 1], event, source) ? events[i + 1] : undefined;
      return { line: lineOf(event.place), ...stepOf(event, source, repeat) };
    }),
    results: results.map(({ label }, i) => ({ label, value: values[i] })),
  };
}
