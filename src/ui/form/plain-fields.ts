import { h, type Attributes, type Child } from "../../markup/index.js";
import { captionOf } from "../../tools/shared/subjects.js";
import { blank, button, checkboxField, labelled, segmentedField, selectField } from "../fields.js";
import { fileText } from "../file-text.js";
import { chooseFile } from "../transfer.js";
import { textField, type FieldContext, type FieldKind } from "./field.js";

const largestFile = 100_000;

export const flagKind: FieldKind<"flag"> = {
  field: (text, { option, change }) =>
    checkboxField(option.caption, text === "true", (checked) => change(checked ? "true" : "")),
};

export const textKind: FieldKind<"text"> = {
  field: (text, { option: { caption, placeholder }, change }) =>
    textField(caption, text, (typed) => change(typed, true), {
      placeholder,
      size: Math.max(12, text.length, placeholder?.length ?? 0),
    }),
  next: () => "",
};

function wholeField(
  caption: string,
  text: string,
  { least, most = Infinity }: { least: number; most?: number },
  onInput: (text: string) => void,
  attributes: Attributes,
): HTMLElement {
  // A number box takes no thousands separators, so it serves only for small numbers.
  const box =
    most < 10_000 ? { type: "number", min: least, max: most } : { inputmode: "numeric", pattern: "[1-9][\\d ,.]*" };
  const plain = (typed: string): void => onInput(typed.replace(/[\s,.](?=\d{3}\b)/g, ""));
  return textField(caption, text, plain, { class: "short-field", "data-caption": caption, ...box, ...attributes });
}

export const wholeKind: FieldKind<"whole"> = {
  field: (text, { option, optional, change }) =>
    wholeField(option.caption, text, option, (typed) => change(typed, true), { required: !optional }),
};

export const pairKind: FieldKind<"pair"> = {
  field(text, { option, change }) {
    const [first, second = first] = text.split(",");
    const numbers = [first, second];
    const boxes = option.parts.map((part, at) => {
      const onInput = (typed: string): void => {
        numbers[at] = typed;
        change(numbers.join(), true);
      };
      const caption = `${option.caption}: ${part.toLowerCase()}`;
      return wholeField(part, numbers[at], option, onInput, { required: true, "data-caption": caption });
    });
    const row = h("div", { class: "controls" }, boxes);
    return h("fieldset", { class: "field-pair" }, h("legend", {}, option.caption), row);
  },
};

export const choiceKind: FieldKind<"choice"> = {
  field(text, { option: { caption, choices }, change }) {
    const few = choices.length <= 6 && choices.map(([, name]) => name).join("").length <= 30;
    return (few ? segmentedField : selectField)(caption, choices, text || choices[0][0], change).element;
  },
};

export const resultKind: FieldKind<"result"> = {
  field(text, { option, rule, optional, change }) {
    const labels = [...new Set(rule.results.map(({ label }) => label))];
    const choices = [...blank(optional && (option.placeholder ?? "The same")), ...labels];
    return labels.length > 1 && selectField(option.caption, choices, text, change).element;
  },
  fits: (text, { results }) => results.some(({ label }) => label === text),
};

export const paramKind: FieldKind<"param"> = {
  field(text, { option, rule, optional, change }) {
    const params = rule.params.map((param) => [param.name, captionOf(param)] as const);
    const choices = [...blank(optional && "Work it out"), ...params];
    return params.length > 0 && selectField(option.caption, choices, text, change).element;
  },
  fits: (text, { params }) => params.some(({ name }) => name === text),
  next: ({ params }, others) => params.find(({ name }) => !others.includes(name))?.name,
};

/** A box to paste a table into, or to fill from a file. */
export function fileField(caption: string, text: string, change: FieldContext["change"], placeholder?: string): Child {
  const box = h("textarea", { rows: 6, wrap: "off", spellcheck: "false", placeholder });
  box.addEventListener("input", () => change(box.value, true));
  const fault = h("span", { class: "field-fault", role: "alert" });
  const open = async (file: File): Promise<void> => {
    const read = await fileText(file, largestFile).catch(() => undefined);
    fault.textContent = read ? "" : `${file.name} is not a small text file. Save it as CSV, or paste it.`;
    if (read) change((box.value = read));
  };
  const choose = (): void => chooseFile("", (file) => void open(file));
  box.value = text;
  return [labelled(caption, box, "wide-field"), button("Open a file…", choose), fault];
}

export const fileKind: FieldKind<"file"> = {
  field: (text, { option, change }) => fileField(option.caption, text, change, option.placeholder),
};
