import type { Param } from "../../language/program.js";
import type { Report, Subject } from "../../report/index.js";
import { cutoffNotes, largest, type Notation, type Ratio, type Result, type View } from "../../results/index.js";
import { captionOf } from "../../tools/shared/subjects.js";
import { reportOf, type Shown } from "./exhibit.js";
import type { Rehearsal } from "./rehearsal.js";
import { questionKey, Rules, type Engine, type RuleFile } from "./rule.js";

/** The value of each control, written as a param's is. */
export type State = Readonly<Record<string, string>>;

/** What a study's data loader sends. */
export interface Loaded<Data> {
  readonly files: readonly RuleFile[];
  readonly data: Data;
  /** The largest behind `data`. */
  readonly cutoff: Ratio;
  /** Every distribution that the page shows before a control moves, by its `questionKey`. */
  readonly results: Readonly<Record<string, readonly Result[]>>;
}

/** JSON has no BigInt, so each is written as in source: `"12n"`. */
export const loadedText = (loaded: Loaded<unknown>): string =>
  JSON.stringify(loaded, (_, value) => (typeof value === "bigint" ? `${value}n` : value));

export const readLoaded = (text: string): Loaded<unknown> =>
  JSON.parse(text, (_, value) =>
    typeof value === "string" && /^-?\d+n$/.test(value) ? BigInt(value.slice(0, -1)) : value,
  );

/** All that an exhibit is drawn from. */
export interface Scene<Data> {
  readonly rules: Rules;
  readonly data: Data;
  /** The values of its own controls. */
  readonly state: State;
  readonly view: View;
  readonly notation: Notation;
}

/** One figure of a study. The build draws it into the page, and the browser redraws it as its controls move. */
export interface Exhibit<Data> {
  /** The names of params, of the study's own controls, `view` or `notation`. Exhibits that share one move together. */
  readonly controls: readonly string[];
  /** Controls that move it but do not stand beside it. A `<button name value>` in its picture sets one. */
  readonly follows?: readonly string[];
  show(scene: Scene<Data>): Promise<Shown>;
}

export interface Study<Data> {
  readonly slug: string;
  readonly rules: readonly string[];
  /** Those that no rule file declares. */
  readonly controls?: readonly Param[];
  /** Settings of the first exhibit whose first run is slow, and is best done before the reader asks. */
  readonly ahead?: State;
  /** The view that its charts open in. */
  readonly view: View;
  readonly exhibits: Readonly<Record<string, Exhibit<Data>>>;
}

export const movedBy = <Data>({ controls, follows = [] }: Exhibit<Data>): string[] => [...controls, ...follows];

/** A study with its data, in the build or in the browser. */
export class OpenStudy<Data> {
  /** The study's own controls, then its rules' params. The first of any name stands for all. */
  readonly params: readonly Param[];

  constructor(
    readonly study: Study<Data>,
    readonly loaded: Loaded<Data>,
    private readonly rehearsal?: Rehearsal,
  ) {
    this.params = [...(study.controls ?? []), ...loaded.files.flatMap(({ params }) => params)];
  }

  /** Rules that answer from what the data loader worked out, and put any other question to `engine`. */
  rulesWith(engine: Engine): Rules {
    const { files, results } = this.loaded;
    return new Rules(files, async (file, question) => {
      const known = results[questionKey(file, question)];
      if (known) this.rehearsal?.note(file, question);
      return known ?? engine(file, question);
    });
  }

  /** An exhibit, once the reader has made these changes. */
  async show(id: string, changes: State, engine: Engine): Promise<Report<Shown>> {
    const [exhibit, rules] = [this.study.exhibits[id], this.rulesWith(engine)];
    const params = movedBy(exhibit)
      .filter((name) => name !== "view" && name !== "notation")
      .map((name) => this.params.find((param) => param.name === name) ?? rules.get(this.study.rules[0]).param(name));
    const state = Object.fromEntries(params.map(({ name, initial }) => [name, changes[name] ?? initial]));
    const [view, notation] = [(changes.view ?? this.study.view) as View, (changes.notation ?? "percent") as Notation];
    const shown = await exhibit.show({ rules, data: this.loaded.data, state, view, notation });
    // An exhibit drawn from the loader's data alone is still about the study's first rule.
    if (rules.opened.size === 0) rules.get(this.study.rules[0]);
    const settings = params.map((param) => ({ name: param.name, caption: captionOf(param), value: state[param.name] }));
    const subjects = [...rules.opened.values()].map(({ title, file: { source } }): Subject => {
      return { name: title, source, settings };
    });
    return reportOf(shown, subjects, this.cutoffNotes(rules));
  }

  cutoffNotes(rules: Rules): string[] {
    return cutoffNotes(largest([this.loaded.cutoff, rules.cutoff]));
  }
}
