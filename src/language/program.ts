import type { Tactic } from "../model/index.js";
import type { Result } from "../results/index.js";
import type { Diagnostic, Span } from "./diagnostic.js";

/** What a rule is written in. */
export type Language = "oddsmith" | "anydice";

/** A control. Values are text, written as outcomes are: `6`, `1/20`, `true`, `guard`. */
export type Param = { readonly name: string; readonly caption?: string; readonly initial: string } &
  /** If it `isOpen`, the range is only a slider's: any whole number may be set. */
  (
    | {
        readonly kind: "range";
        readonly min: string;
        readonly max: string;
        readonly step: string;
        readonly isOpen?: true;
      }
    | { readonly kind: "choice"; readonly choices: readonly string[] }
    | { readonly kind: "boolean" }
    /** Declared with no `in`: any number, or any label. */
    | { readonly kind: "number" | "label" }
  );

/** Values for params, by name. Text may be written as in a rule: `0.05`, `22%`, `7/2`, `true`, `guard`. */
export type Settings = Readonly<Record<string, string | number | boolean>>;

/** What to ask of a program, as plain data. By default, all of its own results at its own settings. */
export interface Question {
  readonly set?: Settings;
  /** The labels of the only results wanted, or of their `show … for`. What they do not need is not worked out. */
  readonly only?: readonly string[];
  /** Further results, after the program's own: for each label, an expression in the program's names. A fault in one is placed after the last line. */
  readonly ask?: Readonly<Record<string, string>>;
  /** Top-level names whose rolls are already known, each with an expression to stand in its place. */
  readonly known?: Readonly<Record<string, string>>;
  /** Lets `set` go outside a param's range, as when a side falls below the least strength that it may start at. */
  readonly anyRange?: boolean;
  /** Where a label can hold a param's value, as in AnyDice: the settings to label results by, so that one can be followed from run to run. */
  readonly namedAt?: Settings;
}

export interface RunOptions extends Question {
  /** How many times the standard limit on work to allow. 1 by default; less refuses sooner. */
  readonly workLimit?: number;
  /** Whether to give `choices`. */
  readonly tactics?: boolean;
  /** Called many times a second in a long run, with the share of the work limit used and the line being worked out. */
  readonly onProgress?: (used: number, line: number) => void;
}

export interface Run {
  readonly results: readonly Result[];
  /** Where results with no outcomes have been set aside: them all, in order. */
  readonly withEmpty?: readonly Result[];
  readonly warnings: readonly Diagnostic[];
  /** If `tactics` were asked for: the best play at each `choose` that is ever come to. */
  readonly choices?: readonly Tactic[];
  /** The value that every param had. */
  readonly settings: Readonly<Record<string, string>>;
}

/** A top-level statement, or a show in a top-level `for`, for tools that quote a program. Its spans are in the program's `text`. */
export interface OutlineEntry extends Span {
  readonly kind: "title" | "about" | "order" | "use" | "variant" | "param" | "profiles" | "rule" | "show" | "other";
  /** Set if it is in a file that the rule uses. */
  readonly file?: string;
  /** Of a param, a rule, or a plain `name = …`, whose kind is `other`. */
  readonly name?: string;
  /** A rule's arguments. */
  readonly parameters?: readonly string[];
  /** Of a show; for a `show … for`, the label that its results share. */
  readonly label?: string;
  /** The expression of a show or a plain `name = …`, or a param's initial value. */
  readonly value?: Span;
  /** The name after a show's `for`, or that of the loop that it is in. */
  readonly seriesName?: string;
}

export const isHeading = ({ kind }: OutlineEntry): boolean => kind === "title" || kind === "about";

/** One statement in plain English. */
export interface Reading extends Span {
  readonly line: number;
  /** How many loops, branches or rules enclose the statement. */
  readonly depth: number;
  readonly text: string;
}

/** One step of a rule that is played through. A heading, such as a loop's round, has no `value`. */
export interface Step {
  readonly line: number;
  /** Its source, cut short. */
  readonly text: string;
  /** The names that it gives values to, or a result's label. */
  readonly name?: string;
  readonly kind: "name" | "result" | "test" | "choice" | "heading";
  /** What was thrown, and what became of it: `6 5 1, reroll 1: 6 5 4`. */
  readonly dice?: string;
  readonly value?: string;
}

export interface Roll {
  readonly steps: readonly Step[];
  readonly results: readonly { readonly label: string; readonly value: string }[];
}

/** The mean or chance of a named line, in a few characters, and what that figure means. */
export interface LineFigure {
  readonly line: number;
  readonly text: string;
  readonly meaning: string;
}

export type InsideOptions = Pick<RunOptions, "set" | "workLimit">;

/** Some profiles, as written. A blank cell is empty. */
export interface ProfileTable {
  readonly name: string;
  readonly columns: readonly string[];
  readonly rows: readonly { readonly label: string; readonly cells: readonly string[] }[];
}

/** A program that has been read and checked, and can be run at any settings. */
export interface Program {
  /** If it is not Oddsmith's own. */
  readonly language?: Language;
  readonly source: string;
  /** The source, followed by those of the files that it uses. */
  readonly text: string;
  readonly title?: string;
  readonly about?: string;
  readonly params: readonly Param[];
  /** The path of the file that it is a variant of. */
  readonly variantOf?: string;
  readonly profiles: readonly ProfileTable[];
  readonly outline: readonly OutlineEntry[];
  readonly hasChoices: boolean;
  /** Throws a `RuleError` for a fault in the rule, and a `SettingError` for one in `set`. */
  run(options?: RunOptions): Run;
  /** Where a label can change with the settings: what the result called this at `namedAt` is called at `set`. Throws as `run` does. */
  relabel?(label: string, options: RunOptions): string;
  /** The params, rules and steps that a result needs, in order, and last its `show`. Empty for an unknown label. */
  statementsFor(label: string): OutlineEntry[];
  explain(): Reading[];
  /** Plays it through once. A seed, from 0 to 2^32 − 1, always gives the same roll. Throws as `run` does. */
  roll(seed: number, options?: InsideOptions): Roll;
  /** For each named line that has one, as far as a little work allows. */
  lineFigures(options?: InsideOptions): LineFigure[];
}
