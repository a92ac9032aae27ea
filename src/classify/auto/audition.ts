// How well a candidate does on rows that it has not seen: in every fold of small data, or on one part of large data.
import { withScratch } from "../../engine/memory.js";
import { takeTraining, type Training } from "../../input/labels.js";
import { takeRows } from "../../input/points.js";
import { effectiveRows, FOLDS, type Group, holdOut, joinRows, type Part } from "../folds.js";
import { judgeAll, shapeOf } from "../method.js";
import { rowLimits } from "./lineup.js";
import { type Common, loadMember, type Member, type MemberChoices, memberOf, tiltFor } from "./members.js";

/** Up to so many rows are cross-validated. */
export const MOST_FOLDED_ROWS = 1500;
/** Of more, this share is held out, up to so many. */
const HELD_SHARE = 0.25;
const MOST_HELD_ROWS = 3000;
/** A refit is checked on so many of those. */
const CHECKED_ROWS = 375;
/** A subsample takes so many rows of a rare class, if it has them. */
const FEWEST_ROWS = 30;

export interface Stage {
  training: Training;
  groups: readonly Group[];
  common: Common;
}

export interface Fitted {
  choices: MemberChoices;
  member: Member;
  /** How many rows it has seen. */
  rows: number;
}

export type Audition = Fitted & Assessment;

interface Assessment {
  /** The share of the held-out rows that were misclassified, weighted by the priors. */
  error: number;
  /** The same as a count of rows. */
  misses: number;
  /** Brier's loss, the squared error of the probabilities, summed over the held-out rows. It is steadier than `error`. */
  loss: number;
}

export function audition(stage: Stage, choices: MemberChoices): Audition {
  const { training, groups, common } = stage;
  const all = groups.map(({ shuffled }) => shuffled);
  if (training.sample.rows > MOST_FOLDED_ROWS) {
    const wanted = thin(all, Math.min(HELD_SHARE * training.sample.rows, MOST_HELD_ROWS));
    const held = wanted.map((rows, k) => rows.subarray(0, all[k].length >> 1));
    const rest = all.map((rows, k) => rows.subarray(held[k].length));
    const fitted = fitOn(stage, thin(rest, rowLimits(choices, shapeOf(training)).trial), choices);
    return { ...fitted, ...assess(stage, [{ ...fitted, held }]) };
  }

  const rehearsal = memberOf(choices).rehearse?.(training, choices);
  const asFitted = (state: unknown): Fitted => ({
    choices,
    member: { state, tilt: tiltFor(choices, training, common) },
    rows: training.sample.rows,
  });
  const tests = Array.from({ length: FOLDS }, (_, fold) => {
    const { rest, held } = holdOut(all, fold);
    return { ...(rehearsal ? asFitted(rehearsal.folds[fold]) : fitOn(stage, rest, choices)), held };
  });
  return { ...(rehearsal ? asFitted(rehearsal.state) : fitOn(stage, all, choices)), ...assess(stage, tests) };
}

/** Refits a candidate that was tried on much fewer rows than it can take. */
export function finalFit(stage: Stage, tried: Fitted): Fitted {
  const rows = Math.min(rowLimits(tried.choices, shapeOf(stage.training)).final, stage.training.sample.rows);
  if (tried.rows >= 0.9 * rows) return tried;
  const all = stage.groups.map(({ shuffled }) => shuffled);
  const refitted = fitOn(stage, thin(all, rows), tried.choices);
  // One wild row that the trial did not see is enough to spoil a covariance.
  const held = thin(all, CHECKED_ROWS);
  const [before, after] = [tried, refitted].map((fitted) => assess(stage, [{ ...fitted, held }]).misses);
  return after > before + Math.sqrt(before) ? tried : refitted;
}

/** The first of each class's rows, in proportion, for about `total` in all. */
function thin(part: Part, total: number): Part {
  const share = total / part.reduce((sum, rows) => sum + rows.length, 0);
  return share >= 1
    ? part
    : part.map((rows) => rows.subarray(0, Math.max(Math.round(share * rows.length), FEWEST_ROWS)));
}

function fitOn({ training, common }: Stage, part: Part, choices: MemberChoices): Fitted {
  const rows = joinRows(part);
  const seen = rows.length === training.sample.rows ? training : takeTraining(training, rows.sort());
  const { state, chosen } = memberOf(choices).fit(seen, choices);
  return {
    choices: { ...choices, ...chosen },
    member: { state, tilt: tiltFor(choices, seen, common) },
    rows: rows.length,
  };
}

function assess({ training, groups }: Stage, tests: readonly (Fitted & { held: Part })[]): Assessment {
  const shape = shapeOf(training);
  const tallies = groups.map(({ prior }) => ({ prior, rows: 0, missed: 0, squares: 0 }));
  for (const { member, choices, held } of tests) {
    withScratch(() => {
      const judge = loadMember(member, shape, choices);
      tallies.forEach((tally, k) => {
        const scores = new Float64Array(held[k].length * shape.classes);
        tally.rows += held[k].length;
        tally.missed += judgeAll(takeRows(training.sample, held[k]), judge, shape.classes, scores).filter(
          (winner) => winner !== k,
        ).length;
        scores.forEach((score, cell) => {
          const miss = score - Number(cell % shape.classes === k);
          tally.squares += miss * miss;
        });
      });
    });
  }
  const tested = tallies.filter(({ rows }) => rows > 0);
  if (tested.length === 0) return { error: 0, misses: 0, loss: 0 };
  const mean = (key: "missed" | "squares"): number =>
    tested.reduce((sum, tally) => sum + (tally.prior * tally[key]) / tally.rows, 0);
  const rows = effectiveRows(
    tested.map(({ prior }) => prior),
    tested.map(({ rows }) => rows),
  );
  return { error: mean("missed"), misses: rows * mean("missed"), loss: rows * mean("squares") };
}
