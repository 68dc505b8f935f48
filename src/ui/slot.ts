import { h, type Child } from "../markup/index.js";
import { redraw } from "./redraw.js";

/** A part of the page that is rebuilt only when what it shows has changed. */
export class Slot {
  readonly element: HTMLElement;
  #shown?: readonly unknown[];

  constructor(className?: string) {
    this.element = h("div", { class: className });
  }

  show(inputs: readonly unknown[], build: () => Child): void {
    const shown = this.#shown;
    if (shown?.length === inputs.length && inputs.every((input, at) => input === shown[at])) return;
    this.#shown = inputs;
    redraw(this.element, build());
  }
}
