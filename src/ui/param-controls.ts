import { h } from "../markup/index.js";
import type { Param } from "../language/program.js";
import { compareRatios, minus, numberText, parseRatio, plus, ratio, times, typedRatio } from "../results/index.js";
import { isNumberText } from "../results/index.js";
import { captionOf, settingText } from "../tools/shared/subjects.js";
import { checkboxField, labelled, segmentedField, selectField, type Field } from "./fields.js";

export type Values = Readonly<Record<string, string>>;
type OnChange = (value: string) => void;

/** The value as the param itself writes it, or undefined if the param does not allow it. */
export function allowedValue(param: Param, value: string): string | undefined {
  if (param.kind === "label") return value;
  if (param.kind === "boolean") return value === "true" || value === "false" ? value : undefined;
  const number = typedRatio(value);
  const plain = number && numberText(number);
  if (param.kind === "choice") return [value, plain].find((form) => form !== undefined && param.choices.includes(form));
  if (param.kind !== "range" || !number) return plain;
  if (param.isOpen) return plain!.includes("/") ? undefined : plain;
  const inside = compareRatios(number, parseRatio(param.min)) >= 0 && compareRatios(number, parseRatio(param.max)) <= 0;
  return inside ? plain : undefined;
}

/** Those of the values that a param takes and allows, as it writes them. */
export function allowedValues(params: readonly Param[], values: Values): Values {
  const given = params.filter(({ name }) => Object.hasOwn(values, name));
  const read = given.map((param) => [param.name, allowedValue(param, values[param.name])]);
  return Object.fromEntries(read.filter(([, value]) => value !== undefined));
}

export function initialValues(params: readonly Param[]): Values {
  return Object.fromEntries(params.map(({ name, initial }) => [name, initial]));
}

/** The slider counts steps, so that a step of 0.1 stays exact. */
function rangeField(param: Param & { kind: "range" }, onChange: OnChange): Field {
  const [min, step] = [parseRatio(param.min), parseRatio(param.step)];
  const stepsTo = (value: string): number => {
    const { numerator, denominator } = times(minus(parseRatio(value), min), ratio(step.denominator, step.numerator));
    return Number(numerator / denominator);
  };
  // Whole steps are the slider's own values, as a screen reader or a script expects.
  const first = param.step === "1" && /^-?\d{1,15}$/.test(param.min) ? Number(param.min) : 0;
  const caption = captionOf(param);
  const slider = h("input", { type: "range", min: first, max: first + stepsTo(param.max), "aria-label": caption });
  const output = h("output", { "aria-hidden": "true" });
  const write = (value: string): void => {
    output.textContent = settingText(param, value);
    slider.setAttribute("aria-valuetext", output.textContent);
  };
  slider.addEventListener("input", () => {
    const value = numberText(plus(min, times(step, ratio(BigInt(slider.valueAsNumber - first)))));
    write(value);
    onChange(value);
  });
  const show = (value: string): void => {
    if (isNumberText(value)) slider.valueAsNumber = first + stepsTo(value);
    write(value);
  };
  return { element: labelled([`${caption} `, output], slider, "param-range"), show };
}

/** Any whole number may be typed, and the slider stretches to hold it. */
function openRangeField(param: Param & { kind: "range" }, onChange: OnChange): Field {
  const caption = captionOf(param);
  const slider = h("input", { type: "range", "aria-label": caption });
  const box = h("input", { type: "text", autocomplete: "off", "aria-label": `${caption}, as a number` });
  const slideTo = (value: string): void => {
    slider.min = String(Math.min(Number(param.min), Number(value), Number(slider.min || param.min)));
    slider.max = String(Math.max(Number(param.max), Number(value), Number(slider.max || param.max)));
    slider.value = value;
  };
  const write = (value: string): void => {
    box.value = settingText(param, value);
    box.removeAttribute("aria-invalid");
  };
  slider.addEventListener("input", () => (write(slider.value), onChange(slider.value)));
  box.addEventListener("input", () => {
    const value = allowedValue(param, box.value);
    box.setAttribute("aria-invalid", String(value === undefined));
    if (value === undefined) return;
    slideTo(value);
    onChange(value);
  });
  box.addEventListener("blur", () => write(slider.value));
  const show = (value: string): void => {
    slideTo(value);
    if (document.activeElement !== box) write(value);
  };
  show(param.initial);
  return { element: labelled([`${caption} `, box], slider, "param-range"), show };
}

function booleanField(param: Param, onChange: OnChange): Field {
  const element = checkboxField(captionOf(param), false, (checked) => onChange(String(checked)));
  return { element, show: (value) => (element.querySelector("input")!.checked = value === "true") };
}

function freeField(param: Param, onChange: OnChange): Field {
  const input = h("input", { type: "text", size: param.kind === "number" ? 7 : 14, autocomplete: "off" });
  input.addEventListener("input", () => {
    const value = allowedValue(param, input.value);
    input.setAttribute("aria-invalid", String(value === undefined));
    if (value !== undefined) onChange(value);
  });
  const show = (value: string): void => {
    if (document.activeElement !== input) input.value = settingText(param, value);
  };
  const hint = h("span", { class: "param-hint" }, "Type a number, such as 3, 0.25, 7/2 or 22%.");
  return { element: labelled(captionOf(param), [input, hint]), show };
}

export function paramField(param: Param, onChange: OnChange): Field {
  if (param.kind === "range") return (param.isOpen ? openRangeField : rangeField)(param, onChange);
  if (param.kind === "boolean") return booleanField(param, onChange);
  if (param.kind !== "choice") return freeField(param, onChange);
  const texts = param.choices.map((choice) => settingText(param, choice));
  // Beside 1/3, a quarter is 1/4 and not 0.25.
  const fractions = param.choices.every(isNumberText) && texts.some((text) => text.includes("/"));
  const options = param.choices.map(
    (choice, index) => [choice, fractions ? choice.replace("-", "−") : texts[index]] as const,
  );
  const few = options.length <= 6 && param.choices.join("").length <= 34;
  return (few ? segmentedField : selectField)(captionOf(param), options, param.initial, onChange);
}

/** A field for each param, for one who keeps the values and calls `show` with them. */
export function paramFields(
  params: readonly Param[],
  onChange: (name: string, value: string) => void,
): { element: HTMLElement; show(values: Values): void } {
  const fields = params.map((param) => paramField(param, (value) => onChange(param.name, value)));
  const elements = fields.map(({ element }) => element);
  const show = (values: Values): void =>
    params.forEach(({ name, initial }, at) => fields[at].show(Object.hasOwn(values, name) ? values[name] : initial));
  return { element: h("div", { class: "controls params" }, elements), show };
}
