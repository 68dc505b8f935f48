import type { Diagnostic } from "../language/index.js";
import type { Values } from "../ui/param-controls.js";
import type { State } from "../ui/saved/state.js";
import type { ParsedRule } from "./parsed.js";

/** How a run of the rule in the editor came out. */
export interface Answered {
  readonly source: string;
  readonly fault?: Diagnostic | { readonly message: string };
  readonly warnings: readonly Diagnostic[];
  /** Its verdict or summary in one line, which a phone shows under the editor. */
  readonly gist?: string;
}

/** What the parts of the workbench can see and do. */
export interface Bench {
  readonly state: State;
  /** One for each of the state's rules. */
  readonly rules: readonly ParsedRule[];
  /** Whether the open rules are in My rules as they stand. */
  readonly saved: boolean;
  change(update: (state: State) => State): void;
  /** As `change`, for one that opens another rule: refused, with a message, if there is no room. */
  add(update: (state: State) => State): boolean;
  /** Moves the controls of a rule, by default the editor's, and of those that share them. */
  moveSettings(values: Values, rule?: number): void;
  tryVariant(): void;
  /** Asks which other rule to compare with. */
  compareWith(): void;
  answered(answered: Answered): void;
}
