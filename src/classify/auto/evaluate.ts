// Fits a candidate, and measures it on rows that it has not seen: in every fold, or on one part that is set aside.
import { withScratch } from "../../engine/memory.js";
import { takeTraining, type Training } from "../../input/labels.js";
import { takeRows } from "../../input/points.js";
import { checkedRows, effectiveRows, FOLDS, holdOut, joinRows, type Part, readGroups } from "../folds.js";
import { type HeldOutScores, predictAll, shapeOf } from "../method.js";
import {
  type CommonOptions,
  loadMember,
  type Member,
  type MemberChoices,
  memberOf,
  priorCorrectionFor,
} from "./members.js";

/** What all the candidates are fitted on. */
export interface Context {
  training: Training;
  /** Each class's rows, in random order. */
  shuffled: Part;
  common: CommonOptions;
}

export function contextOf(training: Training, common: CommonOptions): Context {
  return {
    training,
    shuffled: readGroups(training, common.priors, common.seed).map(({ shuffled }) => shuffled),
    common,
  };
}

interface Fitted {
  /** The options that it was given, and those with what the fit chose itself. */
  asked: MemberChoices;
  choices: MemberChoices;
  member: Member;
}

export interface Evaluated extends Fitted {
  /** The share of the held-out rows that were misclassified, weighted by the priors. */
  error: number;
  /** The same as a count of rows. */
  misses: number;
  /** Brier's loss, the squared error of the probabilities, summed over the held-out rows. It is steadier than `error`. */
  loss: number;
  tests: readonly HeldOutScores[];
}

/** Fits on all the rows. Every candidate is checked on the same ones, by whichever way costs it least. */
export function crossValidated(context: Context, choices: MemberChoices): Evaluated {
  const { training, shuffled } = context;
  const asFitted = (state: unknown): Fitted => withState(context, choices, state);
  const own = memberOf(choices).fitAndValidate?.(training, choices);
  if (own && "leftOut" in own) return assessed(context, asFitted(own.state), [own.leftOut]);

  const tests = Array.from({ length: FOLDS }, (_, fold) => {
    const fitted = own ? asFitted(own.folds[fold]) : fitOn(context, holdOut(shuffled, fold).rest, choices);
    return scoresOn(context, fitted, holdOut(checkedRows(shuffled), fold).held);
  });
  return assessed(context, own ? asFitted(own.state) : fitOn(context, shuffled, choices), tests);
}

/**
 * A quick look at a costly candidate, on the first fold. If one of its `rivals` does better there, returns that look,
 * with an infinite loss.
 */
export function beatenOnFirstFold(
  context: Context,
  choices: MemberChoices,
  rivals: readonly Evaluated[],
): Evaluated | undefined {
  const state = memberOf(choices).fitWithoutFirstFold?.(context.training, choices);
  if (!state) return undefined;
  const fitted = withState(context, choices, state);
  const test = scoresOn(context, fitted, holdOut(checkedRows(context.shuffled), 0).held);
  const own = assessed(context, fitted, [test]);
  const held = new Set(test.rows);
  const isBeaten = rivals.some((rival) => assessed(context, rival, rival.tests, held).loss < own.loss);
  return isBeaten ? { ...own, loss: Infinity } : undefined;
}

function withState({ training, common }: Context, choices: MemberChoices, state: unknown): Fitted {
  return { asked: choices, choices, member: { state, priorCorrection: priorCorrectionFor(choices, training, common) } };
}

export function testedOnHeld(context: Context, choices: MemberChoices, trained: Part, held: Part): Evaluated {
  const fitted = fitOn(context, trained, choices);
  return assessed(context, fitted, [scoresOn(context, fitted, held)]);
}

function fitOn(context: Context, part: Part, choices: MemberChoices): Fitted {
  const { training } = context;
  const rows = joinRows(part);
  const seen = rows.length === training.sample.rows ? training : takeTraining(training, rows.sort());
  const { state, chosen } = memberOf(choices).fit(seen, choices);
  return { ...withState({ ...context, training: seen }, choices, state), choices: { ...choices, ...chosen } };
}

function scoresOn({ training }: Context, { member, choices }: Fitted, held: Part): HeldOutScores {
  const shape = shapeOf(training);
  const rows = joinRows(held);
  const scores = new Float64Array(rows.length * shape.classes);
  withScratch(() =>
    predictAll(takeRows(training.sample, rows), loadMember(member, shape, choices), shape.classes, scores),
  );
  return { rows, scores };
}

/** Pools the scores of held-out rows, or of `only` some. A class's only row cannot be held out fairly, and does not count. */
function assessed(
  { training, shuffled, common }: Context,
  fitted: Fitted,
  tests: readonly HeldOutScores[],
  only?: ReadonlySet<number>,
): Evaluated {
  const classes = shuffled.length;
  const totals = common.priors.map(([, prior]) => ({ prior, rows: 0, missed: 0, squares: 0 }));
  for (const { rows, scores } of tests) {
    rows.forEach((row, i) => {
      if (only && !only.has(row)) return;
      const label = training.labels[row];
      const own = scores[i * classes + label];
      let [squares, asHigh] = [1 - 2 * own, 0];
      for (let cell = i * classes; cell < (i + 1) * classes; cell++) {
        squares += scores[cell] * scores[cell];
        asHigh += Number(scores[cell] >= own);
      }
      totals[label].rows++;
      totals[label].missed += Number(asHigh > 1);
      totals[label].squares += squares;
    });
  }
  const tested = totals.filter(({ rows }, k) => rows > 0 && shuffled[k].length > 1);
  if (tested.length === 0) return { ...fitted, tests, error: 0, misses: 0, loss: 0 };
  const mean = (key: "missed" | "squares"): number =>
    tested.reduce((sum, total) => sum + (total.prior * total[key]) / total.rows, 0);
  const rows = effectiveRows(
    tested.map(({ prior }) => prior),
    tested.map(({ rows }) => rows),
  );
  return { ...fitted, tests, error: mean("missed"), misses: rows * mean("missed"), loss: rows * mean("squares") };
}
