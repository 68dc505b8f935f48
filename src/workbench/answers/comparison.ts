import type { Run } from "../../language/index.js";
import type { Report } from "../../report/index.js";
import type { Compared } from "../../tools/compare/tool.js";
import type { Ask } from "../../ui/index.js";
import type { Baseline, State } from "../../ui/saved/state.js";
import type { Bench } from "../bench.js";
import { resultIn, ruleSource } from "./panel.js";

/** A result of an open rule. */
export interface Entry {
  readonly rule: number;
  readonly label: string;
}

export interface Comparison {
  readonly baseline: Entry;
  readonly rivals: readonly Entry[];
  /** Absent if nothing is set against the baseline. */
  readonly report?: Report<Compared>;
}

type Entrant = Pick<Entry, "rule"> & Partial<Entry>;

/** The baseline, then its rivals. Where the designer has chosen no result, that is left to the tool. */
function entrants({ rules }: State, baseline: Baseline, runs: readonly Run[]): Entrant[] {
  const free = baseline.result === undefined && rules.every(({ compared }) => !compared);
  const label = free ? undefined : resultIn(runs[baseline.rule], baseline.result)?.label;
  const rivals = rules.flatMap(({ compared }, rule): Entrant[] => {
    const labels = new Set(runs[rule].results.map((result) => result.label));
    const chosen = [...labels].filter((own) => compared?.includes(own) && (rule !== baseline.rule || own !== label));
    const settled = chosen.length > 0 || compared?.length === 0 || rule === baseline.rule || labels.size === 0;
    return settled ? chosen.map((own) => ({ rule, label: own })) : [{ rule }];
  });
  return [{ rule: baseline.rule, label }, ...rivals];
}

/** Takes a run of every open rule. Undefined if there is no baseline, or it has no result. */
export async function comparisonOf(ask: Ask, bench: Bench, runs: readonly Run[]): Promise<Comparison | undefined> {
  const { state } = bench;
  const first = state.baseline && resultIn(runs[state.baseline.rule], state.baseline.result);
  if (!state.baseline || !first) return undefined;
  const { rule } = state.baseline;
  const all = entrants(state, state.baseline, runs);
  if (all.length === 1) return { baseline: { rule, label: first.label }, rivals: [] };
  const sources = all.map((entrant) => ruleSource(bench, entrant.rule, entrant.label));
  const report = (await ask.tool("compare", sources, { view: state.view })) as Report<Compared>;
  const rivals = report.data.pairs.map((pair) => ({ rule: all[pair.rule].rule, label: pair.label }));
  return { baseline: { rule, label: report.data.baseline.label }, rivals, report };
}
