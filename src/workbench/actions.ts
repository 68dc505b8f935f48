import { literal } from "../language/literal.js";
import type { Param } from "../language/program.js";
import { allowedValue, type Values } from "../ui/param-controls.js";
import { fileFor, without } from "./files.js";
import type { OpenRule, State } from "../ui/saved/state.js";

export function withRule(state: State, index: number, change: Partial<OpenRule>): State {
  return { ...state, rules: state.rules.with(index, { ...state.rules[index], ...change }) };
}

function related({ rules }: State, a: number, b: number): boolean {
  return (rules[a].family ?? 0) === (rules[b].family ?? 0);
}

/** Whether two rules' controls move together: they do for a rule and its variants, but for a baseline that is held. */
export function sharesControls(state: State, a: number, b: number): boolean {
  const held = state.baseline?.held ? state.baseline.rule : undefined;
  return a === b || (related(state, a, b) && a !== held && b !== held);
}

/** The rule that the one in the editor is a variant of: the baseline if they are related, or its family's first. */
export function originalOf(state: State): OpenRule | undefined {
  const { rules, active, baseline } = state;
  const original = [baseline?.rule ?? 0, ...rules.keys()].find((rule) => related(state, rule, active))!;
  return original === active ? undefined : rules[original];
}

/** Gives the values to a rule and to those that share its controls, where they have such params and allow them. */
export function withSettings(
  state: State,
  params: readonly (readonly Param[])[],
  values: Values,
  moved = state.active,
): State {
  const rules = state.rules.map((rule, index) => {
    if (!sharesControls(state, moved, index)) return rule;
    const taken = params[index].filter((param) => {
      return Object.hasOwn(values, param.name) && allowedValue(param, values[param.name]) !== undefined;
    });
    return { ...rule, set: { ...rule.set, ...Object.fromEntries(taken.map(({ name }) => [name, values[name]])) } };
  });
  return { ...state, rules };
}

/** Opens a rule beside the others, in the editor. Unless it has a family, it is a variant of the rule that was there. */
export function withRuleAdded(state: State, rule: OpenRule): State {
  const taken = new Set(state.rules.map(({ name }) => name));
  let name = rule.name;
  for (let number = 2; name !== "" && taken.has(name); number++) name = `${rule.name} ${number}`;
  const family = rule.family ?? state.rules[state.active].family ?? 0;
  const rules = [...state.rules.map((open) => ({ ...open, family: open.family ?? 0 })), { ...rule, name, family }];
  return { ...state, rules, active: state.rules.length };
}

/** Opens a rule that has nothing to do with the others, and shows its results. */
export function withStranger(state: State, rule: OpenRule): State {
  const family = Math.max(...state.rules.map(({ family = 0 }) => family)) + 1;
  return { ...withRuleAdded(state, { ...rule, family }), panel: "results" };
}

/** Opens a rule to be set against the baseline, which is the rule in the editor if none is pinned. */
export function withContender(state: State, rule: OpenRule): State {
  const baseline = state.baseline ?? { rule: state.active, result: state.rules[state.active].result, held: false };
  return { ...withRuleAdded(state, rule), baseline, panel: state.panel === "sweep" ? "sweep" : "compare" };
}

/** Copies the rule in the editor, to be changed and compared. */
export function withVariant(state: State): State {
  const original = state.rules[state.active];
  const named = state.rules.length === 1 && original.name === "" ? withRule(state, 0, { name: "Original" }) : state;
  return withContender(named, { ...original, name: "Variant", file: undefined });
}

/** The same for a whole rule set, whose variant holds only what it changes. */
export function withShortVariant(state: State, title: string): State {
  const { rules, active } = state;
  let { file = fileFor(title) } = rules[active];
  while (rules.some((other, at) => at !== active && other.file === file)) file = file.replace(/(\.dice)?$/, "-2.dice");
  const source = `variant of ${literal(file, "label")}\n# A param, profiles, rule or labelled show here replaces the one of that name.\n`;
  const varied = withVariant(withRule(state, active, { file }));
  return withRule(varied, varied.active, { source, files: undefined });
}

export function withBaseline(state: State, rule: number, result: string | undefined, held: boolean): State {
  const rules = state.rules.map((open) => ({ ...open, compared: undefined }));
  return { ...state, rules, baseline: { rule, result, held }, panel: "compare" };
}

/** Pins a result of the rule in the editor. With nothing else open, it is kept as it is and work goes on in a copy. */
export function withPinned(state: State, result: string): State {
  const alone = state.rules.length === 1;
  const pinned = withBaseline(state, state.active, result, alone);
  return alone ? withVariant(pinned) : pinned;
}

/** Opens a rule as the baseline for the one in the editor; or, if one is pinned already, as another rival to it. */
export function withReference(state: State, rule: OpenRule): State {
  if (state.baseline) return withContender(state, rule);
  return withBaseline({ ...withRuleAdded(state, rule), active: state.active }, state.rules.length, undefined, false);
}

export function withRuleClosed(state: State, closed: number): State {
  const rules = without(state.rules, closed);
  const moved = (index: number): number => (index > closed ? index - 1 : Math.min(index, rules.length - 1));
  const kept = state.baseline && state.baseline.rule !== closed && rules.length > 1 ? state.baseline : undefined;
  return {
    ...state,
    rules,
    active: moved(state.active),
    baseline: kept && { ...kept, rule: moved(kept.rule) },
    panel: state.panel === "compare" && !kept ? "results" : state.panel,
  };
}
