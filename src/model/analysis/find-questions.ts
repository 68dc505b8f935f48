import * as form from "../form.js";
import {
  isApplied,
  isAtom,
  read,
  variable,
  type Apply,
  type Body,
  type Expression,
  type Statement,
  type Variable,
} from "../form.js";
import { isNumerical, isUnseen, SINGLE, UNSEEN } from "../kinds.js";
import { USE_ANSWER } from "../operations/ask-together.js";
import { deal, DRAW } from "../operations/dice.js";
import { constantNumber, MULTIPLY, sum, termsOf } from "../operations/numbers.js";
import { combinedTally } from "../operations/questions.js";
import { SPLIT } from "../operations/rethrows.js";
import { JOIN } from "../operations/views.js";
import type { Span } from "../place.js";
import * as traverse from "../traverse.js";
import { isSafe, isStrict, Keys, looksAt, mapArgs, someNode, substituted, usesIn, type Use } from "../traverse.js";
import { Deals } from "./deals.js";

// An unseen pool that is read more than once is shared. Each question about one becomes a statement of its own, so
// that they can be gathered. A name for some of its dice is not a pool of its own, but a view that stands in each question.

const LARGEST_VIEW = 200;

export interface Found extends Body {
  /** The statements that are one question each, whose arguments neither roll nor call a routine. */
  readonly questions: ReadonlySet<Statement>;
}

function isView(node: Expression): boolean {
  if (!node.reads.some(isUnseen)) return !node.rolls && !someNode(node, ({ type }) => type === "call");
  if (node.type === "read") return true;
  return (
    (node.type === "branch" || (node.type === "apply" && node.operation.role === "view")) && node.args.every(isView)
  );
}

class QuestionFinder {
  readonly statements: Statement[] = [];
  readonly questions = new Set<Statement>();
  readonly views = new Map<Variable, Expression>();
  readonly #uses: Map<Variable, Use>;
  readonly #shared: Set<Variable>;
  /** The variables that stand somewhere where a view could not. */
  readonly #named: Set<Variable>;
  readonly #keys = new Keys([], false);
  readonly #answers = new Map<string, Variable>();
  readonly #deals?: Deals;
  #at = 0;
  #place: Span = { from: 0, to: 0 };
  #dealt = 0;

  constructor(body: Body, deals: boolean) {
    this.#uses = usesIn(body);
    this.#shared = new Set([...this.#uses].flatMap(([one, { looks }]) => (isUnseen(one) && looks > 1 ? [one] : [])));
    const wholes = [
      ...body.statements.flatMap((one) => (one.type === "assign" ? [] : traverse.expressionsIn(one))),
      ...body.values,
    ];
    this.#named = new Set(wholes.filter(isAtom).flatMap(({ reads }) => reads));
    this.#deals = deals ? new Deals([]) : undefined;
  }

  readonly #readsShared = ({ reads }: { reads: readonly Variable[] }): boolean =>
    reads.some((one) => this.#shared.has(one));

  /** Whether an expression reads a shared pool that something else will read too. */
  #leavesShared(node: Expression, whole: Expression): boolean {
    const isNeeded = (one: Variable): boolean =>
      (this.#uses.get(one)?.last ?? Infinity) > this.#at || looksAt(whole, one) > 1;
    return node.reads.some((one) => this.#shared.has(one) && isNeeded(one));
  }

  #emit(statement: Statement): void {
    this.statements.push(statement);
    this.#deals?.note(statement);
  }

  #name(node: Expression): Expression {
    if (isAtom(node)) return node;
    const target = variable(node.kinds);
    if (isUnseen(target)) this.#shared.add(target);
    this.#emit(form.assign([target], node, this.#place));
    return read(target);
  }

  /** To throw some of a shared pool again, it is split for good into those dice and the others. */
  #split({ operation, args: [pool, written, ...others], place, watcher }: Apply): Expression {
    const test = this.#name(written);
    const halves = [variable(pool.kinds & ~UNSEEN), variable(pool.kinds)];
    const [passing, failing] = halves.map(read);
    this.#emit(form.assign(halves, form.apply(SPLIT, [pool, test], place, watcher), this.#place));
    this.#shared.add(halves[1]);
    this.views.set(pool.reads[0], form.apply(JOIN, [passing, failing], place));
    return form.apply(JOIN, [this.#name(form.apply(operation, [passing, test, ...others], place)), failing], place);
  }

  #isNextHand(bag: Expression): boolean {
    const isFirstHand = (one: Variable): boolean =>
      this.#deals?.drawOf(read(one))?.args.every((arg) => !isUnseen(arg)) === true;
    return bag.reads.filter(isUnseen).every(isFirstHand) && this.#deals?.remainder(bag) !== undefined;
  }

  /** The expression as a view, by naming whatever in it is rolled. It must be one that is sure to be evaluated. */
  #asView(written: Expression, whole: Expression): Expression {
    const node = substituted(written, this.views);
    if (isView(node) && (isAtom(node) || isUnseen(node) || isSafe(node))) return node;
    if (node.type !== "apply" || !isUnseen(node) || !this.#readsShared(node)) return this.#name(node);
    const [first, second] = node.args;
    if (node.operation.role === "view") return mapArgs(node, (arg) => this.#asView(arg, whole));
    if (
      node.operation.role === "rethrow" &&
      first.type === "read" &&
      this.#leavesShared(first, whole) &&
      !node.args.slice(1).some(this.#readsShared)
    )
      return this.#split(node);
    if (isApplied(node, DRAW) && isView(second) && this.#isNextHand(second))
      return form.apply(deal(String(++this.#dealt)), [this.#name(first), second], node.place);
    return this.#name(node);
  }

  #ask(question: Apply): Expression {
    const key = this.#keys.expression(question);
    let target = this.#answers.get(key);
    if (!target) {
      this.#answers.set(key, (target = variable(question.kinds)));
      const statement = form.assign([target], question, this.#place);
      this.#emit(statement);
      this.questions.add(statement);
    }
    return isSafe(question) ? read(target) : form.apply(USE_ANSWER, [read(target)], question.place);
  }

  /** Tallies that are only added up are one question, which spares a walk from keeping each. */
  #withTalliesCombined(node: Expression, isReady: (node: Expression) => boolean): Expression {
    const terms = termsOf(node);
    const tallies = terms.flatMap((term) => {
      const factors = isApplied(term.node, MULTIPLY) ? term.node.args : [term.node, form.constant(1)];
      const [tally, factor] = factors[0].type === "constant" ? factors.toReversed() : factors;
      const times = constantNumber(factor);
      const isTally =
        tally.type === "apply" &&
        tally.operation.isTally &&
        isNumerical(tally.args[0]) &&
        !(tally.args[0].kinds & SINGLE);
      const fits =
        isTally &&
        times !== undefined &&
        this.#readsShared(tally) &&
        isSafe(tally) &&
        tally.args.every(isView) &&
        isReady(tally);
      return fits ? [{ term, tally, factor: times * term.sign }] : [];
    });
    if (tallies.length < 2) return node;
    const { place } = node as Apply;
    const operation = combinedTally(
      tallies.map(({ tally, factor }) => ({ operation: tally.operation, arity: tally.args.length, factor })),
    );
    const watcher = (...args: never[]): void => {
      for (let i = 0, at = 0; i < tallies.length; i++) {
        const { tally } = tallies[i];
        tally.watcher?.(...args.slice(at, at + tally.args.length));
        at += tally.args.length;
      }
    };
    const combined = form.apply(
      operation,
      tallies.flatMap(({ tally }) => tally.args),
      place,
      tallies.some(({ tally }) => tally.watcher) ? watcher : undefined,
    );
    const others = terms.filter((term) => tallies.every((one) => one.term !== term));
    return others.length === 0
      ? combined
      : form.apply(sum([1, ...others.map(({ sign }) => sign)]), [combined, ...others.map((term) => term.node)], place);
  }

  /** Replaces each question that can be asked ahead of the statement in hand with its answer. */
  #withAnswers(whole: Expression, isSure: boolean, isReady: (node: Expression) => boolean): Expression {
    const visit = (written: Expression, strict: boolean): Expression => {
      if (!this.#readsShared(written)) return written;
      const combined = this.#withTalliesCombined(substituted(written, this.views), isReady);
      let node = mapArgs(combined, (arg, i) => visit(arg, strict && isStrict(combined, i)));
      if (node.type !== "apply" || !node.operation.ask || !this.#readsShared(node)) return node;
      if (
        strict &&
        node.args.some(
          (arg) =>
            !isView(arg) &&
            (!this.#readsShared(arg) ||
              this.#leavesShared(arg, whole) ||
              arg.type !== "apply" ||
              arg.operation.role === "view"),
        )
      )
        node = substituted(
          mapArgs(node, (arg) => (isView(arg) ? arg : this.#asView(arg, whole))),
          this.views,
        );
      return node.args.every(isView) && isReady(node) ? this.#ask(node as Apply) : node;
    };
    return substituted(visit(whole, isSure), this.views);
  }

  statement(written: Statement, at: number): void {
    [this.#at, this.#place] = [at, written.place];
    const statement = traverse.substitutedIn(written, this.views);
    if (!this.#readsShared(statement)) return this.#emit(statement);
    if (statement.type !== "assign") {
      const isOuter = (one: Variable): boolean =>
        statement.reads.includes(one) || [...this.#answers.values()].includes(one);
      const turned = traverse.mapExpressions(statement, (node) =>
        this.#withAnswers(node, false, ({ reads }) => reads.every(isOuter)),
      );
      return this.#emit(turned);
    }
    const { targets, place } = statement;
    const [target] = targets;
    let value = this.#withAnswers(statement.value, true, () => true);
    const mayBeView = targets.length === 1 && isUnseen(target) && this.#uses.has(target) && !this.#named.has(target);
    if (mayBeView && value.size <= LARGEST_VIEW && this.#leavesShared(value, value)) value = this.#asView(value, value);
    else if (!(targets.length === 1 && isAtom(value))) return this.#emit(form.assign(targets, value, place));
    this.views.set(target, value);
    const { last } = this.#uses.get(target) ?? { last: 0 };
    for (const one of value.reads.filter(isUnseen)) {
      const use = this.#uses.get(one);
      if (use) use.last = Math.max(use.last, last);
      this.#shared.add(one);
    }
  }
}

/** With `deals`, a hand that is drawn from what other hands have left is a view of the same deal. */
export function findQuestions(body: Body, deals: boolean): Found {
  const finder = new QuestionFinder(body, deals);
  body.statements.forEach((statement, at) => finder.statement(statement, at));
  const { statements, questions, views } = finder;
  return { statements, questions, values: traverse.substitutedAtoms(body.values, views) };
}
