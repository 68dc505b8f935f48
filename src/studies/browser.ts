import { asking, calculator, Controls, LiveCell, NOTATION, VIEW, type Ask } from "../ui/index.js";
import { exhibitView } from "./kit/exhibit.js";
import { Rehearsal } from "./kit/rehearsal.js";
import type { Engine } from "./kit/rule.js";
import { movedBy, OpenStudy, readLoaded, type Study } from "./kit/study.js";

const link = document.querySelector<HTMLLinkElement>("link[data-study]")!;
const [{ study }, loaded] = await Promise.all([
  import(`./${link.dataset.study}/study.ts`) as Promise<{ study: Study<unknown> }>,
  fetch(link.href)
    .then((response) => response.text())
    .then(readLoaded),
]);

const engineOf =
  (ask: Ask): Engine =>
  async ({ source }, question) =>
    (await ask.run({ source }, question)).results;
const unprompted = engineOf(asking(new AbortController().signal));
const rehearsal = new Rehearsal(unprompted, () => !document.querySelector("[aria-busy]"));
const open = new OpenStudy(study, loaded, rehearsal);
const controls = new Controls(open.params, { view: study.view, address: true });
const fieldName = (name: string): string => (name === "view" ? VIEW : name === "notation" ? NOTATION : name);

for (const plate of document.querySelectorAll<HTMLElement>("[data-exhibit]")) {
  const id = plate.dataset.exhibit!;
  const exhibit = study.exhibits[id];
  const cell = new LiveCell({
    element: plate.querySelector<HTMLElement>(".plate-figure")!,
    controls,
    follows: movedBy(exhibit).map(fieldName),
    answer: (ask) =>
      open.show(id, { ...controls.settings, view: controls.view, notation: controls.notation }, engineOf(ask)),
    draw: (report, width) => exhibitView(report, { notation: controls.notation, width }),
    drawn: () => void rehearsal.resume(),
  });
  // Facts and pictures are written in the notation too, so drawing them again is not enough.
  controls.listen((changed) => changed.includes(NOTATION) && cell.update());
  cell.element.addEventListener("click", ({ target }) => {
    const button = (target as Element).closest<HTMLButtonElement>("button[name]");
    if (button) controls.set({ [button.name]: button.value });
  });
  const fields = [...new Set([...exhibit.controls, "notation"])].map((name) => controls.field(fieldName(name)));
  if (!exhibit.controls.includes("notation")) fields.at(-1)!.classList.add("with-table");
  plate.querySelector(".plate-controls")!.append(...fields);
}

calculator.warm();
if (study.ahead) {
  const [first] = Object.keys(study.exhibits);
  // A fault here is shown if the reader does ask.
  open.show(first, study.ahead, unprompted).catch(() => undefined);
}
