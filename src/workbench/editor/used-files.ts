import { isRule } from "../../notes/paths.js";
import { h, type Child } from "../../markup/index.js";
import { fileText } from "../../ui/file-text.js";
import { onceButton } from "../../ui/picker.js";
import { toast } from "../../ui/toast.js";
import { chooseFile } from "../../ui/transfer.js";
import { withRule, withRuleAdded } from "../actions.js";
import type { Bench } from "../bench.js";
import { holding, openedFile } from "../files.js";

const largestFile = 2_000_000;

async function attach(bench: Bench, path: string, file: File): Promise<void> {
  const text = await fileText(file, largestFile).catch(() => undefined);
  if (!text) return toast(`${file.name} was not read. It must be a rule or a CSV file, of at most 2 MB.`);
  bench.change((state) => withRule(state, state.active, holding(state.rules[state.active], { [path]: text })));
}

/** Goes to one of the files of the rule in the editor, opening it beside that rule if need be. */
function goToFile(bench: Bench, path: string): void {
  const { state, rules } = bench;
  const { files } = rules[state.active];
  const active = rules.findIndex(({ source }, at) => at !== state.active && source === files[path]);
  if (active >= 0) bench.change((now) => ({ ...now, active }));
  else if (isRule(path) && path in files) bench.add((now) => withRuleAdded(now, openedFile(path, files)));
  else chooseFile(isRule(path) ? ".dice,.txt" : ".csv,.tsv,.txt", (file) => void attach(bench, path, file));
}

/** A button for each file that the rule in the editor uses, or lacks. */
export function usedFiles(bench: Bench): Child {
  const { files, missing } = bench.rules[bench.state.active];
  const buttons = [...Object.keys(files), ...missing].map((path) => {
    const verb = missing.includes(path) ? "Choose" : isRule(path) ? "Open" : "Replace";
    return onceButton(`${verb} ${path}`, () => goToFile(bench, path), "quiet");
  });
  return buttons.length > 0 && h("p", {}, h("span", { class: "muted" }, "Files"), buttons);
}
