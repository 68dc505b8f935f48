import type { Param } from "../language/program.js";
import { allowedValues, initialValues, type Values } from "../ui/param-controls.js";

/** A value for every param. One that an edit has put out of range gives way to the initial value. */
export function settingsFor(params: readonly Param[], set: Values): Values {
  return { ...initialValues(params), ...allowedValues(params, set) };
}

/** Drops the setting of any param whose initial value has just been edited: the newer wish wins. */
export function settingsAfterEdit(set: Values, before: readonly Param[], after: readonly Param[]): Values {
  const edited = after.filter(({ name, initial }) =>
    before.some((old) => old.name === name && old.initial !== initial),
  );
  return Object.fromEntries(Object.entries(set).filter(([name]) => !edited.some((param) => param.name === name)));
}
