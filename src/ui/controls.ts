import type { Param } from "../language/program.js";
import type { Notation, View } from "../results/index.js";
import { distinct } from "../results/index.js";
import { showInQuery } from "./address.js";
import { notationField, viewField, type Field } from "./fields.js";
import { allowedValues, initialValues, paramField, type Values } from "./param-controls.js";

/** The names of the two controls that every page has. No param's name can hold a hyphen. */
export const VIEW = "chance-of";
export const NOTATION = "written-as";

export interface ControlsOptions {
  readonly view?: View;
  /** Starts from the address's `?figures=30`, and keeps it in step. */
  readonly address?: boolean;
}

/** One value for each param of a page, however many fields show it and however many cells follow it. */
export class Controls {
  readonly #listeners = new Set<(changed: readonly string[]) => void>();
  readonly #followsAddress: boolean;
  #params: readonly Param[] = [];
  #initial: Values = {};
  #values: Values = {};

  constructor(params: readonly Param[], { view = "exactly", address = false }: ControlsOptions = {}) {
    this.#followsAddress = address;
    const usual: Param[] = [
      { name: VIEW, kind: "choice", initial: view, choices: ["exactly", "at least", "at most"] },
      { name: NOTATION, kind: "choice", initial: "percent", choices: ["percent", "one in", "fraction"] },
    ];
    this.add([...distinct(params, ({ name }) => name), ...usual]);
    if (address) this.listen(() => this.#showInAddress());
  }

  /** Takes on more params. One that it has already keeps its value, unless it now starts elsewhere or forbids it. */
  add(params: readonly Param[]): void {
    const names = params.map(({ name }) => name);
    const before = this.#initial;
    this.#params = [...this.#params.filter(({ name }) => !names.includes(name)), ...params];
    const initial = initialValues(params);
    const address = new URLSearchParams(this.#followsAddress ? location.search : "");
    const kept = names.flatMap((name) => {
      const value = before[name] === initial[name] ? this.#values[name] : address.get(name);
      return value === null ? [] : [[name, value]];
    });
    this.#initial = { ...before, ...initial };
    this.#values = { ...initial, ...this.#values };
    this.set({ ...initial, ...allowedValues(params, Object.fromEntries(kept)) });
  }

  /** Every param's value. */
  get settings(): Values {
    return Object.fromEntries(Object.entries(this.#values).filter(([name]) => name !== VIEW && name !== NOTATION));
  }

  get view(): View {
    return this.#values[VIEW] as View;
  }

  get notation(): Notation {
    return this.#values[NOTATION] as Notation;
  }

  /** The names of the controls that no longer stand where the page starts them. */
  get moved(): string[] {
    return Object.keys(this.#values).filter((name) => this.#values[name] !== this.#initial[name]);
  }

  /** Passes over any name that is no param, and any value that its param does not allow. */
  set(values: Values): void {
    const before = this.#values;
    this.#values = { ...before, ...allowedValues(this.#params, values) };
    const changed = Object.keys(before).filter((name) => before[name] !== this.#values[name]);
    if (changed.length > 0) for (const listener of this.#listeners) listener(changed);
  }

  /** Returns a function that stops listening. */
  listen(listener: (changed: readonly string[]) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** A new field for a param, `VIEW` or `NOTATION`. It moves with every other field of that name. */
  field(name: string, param = this.#params.find((known) => known.name === name)): HTMLElement {
    const set = (value: string): void => this.set({ [name]: value });
    const field: Field =
      name === VIEW
        ? viewField(this.view, set)
        : name === NOTATION
          ? notationField(this.notation, set)
          : paramField(param!, set);
    field.show(this.#values[name]);
    this.listen((changed) => changed.includes(name) && field.show(this.#values[name]));
    return field.element;
  }

  #showInAddress(): void {
    const values = this.#params.map(({ name }) => [name, this.moved.includes(name) ? this.#values[name] : undefined]);
    showInQuery(Object.fromEntries(values));
  }
}
