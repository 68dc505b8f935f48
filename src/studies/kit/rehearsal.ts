import type { Question } from "../../language/program.js";
import { questionKey, type Engine, type RuleFile } from "./rule.js";

/**
 * Asks the engine again, while the reader is only looking, what the data loader has already answered. A rule's first
 * runs cost several times a later one, and the first control to move would otherwise pay for them.
 */
export class Rehearsal {
  readonly #noted = new Set<string>();
  readonly #waiting: [RuleFile, Question][] = [];
  #running = false;

  constructor(
    private readonly engine: Engine,
    private readonly isQuiet: () => boolean,
  ) {}

  note(file: RuleFile, question: Question): void {
    const key = questionKey(file, question);
    if (!this.#noted.has(key)) this.#waiting.push([file, question]);
    this.#noted.add(key);
  }

  /** One question at a time, so that the reader waits for one at most, and the latest first, as the nearest to hand. */
  async resume(): Promise<void> {
    if (this.#running) return;
    this.#running = true;
    // A fault here is shown if the reader does ask.
    while (this.#waiting.length > 0 && this.isQuiet()) await this.engine(...this.#waiting.pop()!).catch(() => []);
    this.#running = false;
  }
}
