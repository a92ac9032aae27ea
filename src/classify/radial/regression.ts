// Fits one basis to the classes' indicators. Its ridge, and the weights of its columns, are learned on some of the rows.
import { kernels } from "../../engine/instance.js";
import { copyDoubles, copySample, readDoubles, withScratch } from "../../engine/memory.js";
import { type Basis, loadBasis, scaledSum, type Sum, withBandwidth } from "./basis.js";
import { solveInCells } from "./cells.js";
import {
  chooseRidge,
  MOST_EXACT_ROWS,
  PILOT_ROWS,
  type Problem,
  type Solution,
  solve,
  someRows,
  squaredError,
} from "./ridge.js";

/** Where the trials of the ridge are not themselves the fit, so many rows choose as well among its few values. */
const RIDGE_ROWS = 450;
/** Among more rows than can be solved as one, so many centres follow the broad shape of the classes. */
const BROAD_CENTERS = 400;
/** Cells are worth keeping every row for if they take this share off the squared error. */
const LEAST_GAIN = 0.02;

/** Two columns that matter only together take many rows to show, and large data can spare the time. */
const WEIGHING_SHARE = 0.25;
const MOST_WEIGHING_ROWS = 2000;
/** On the same rows a third round follows their noise. Where there are rows to spare, each round takes new ones. */
const FEWEST_ROUNDS = 2;
const MOST_ROUNDS = 5;
const WEIGHING_RIDGE = 0.1;

export interface Regression {
  sums: Sum[];
  leftOut: Float64Array;
}

export function regress(kind: Basis["kind"], problem: Problem): Regression {
  const { rows } = problem.rows;
  const basis = { kind, factors: learnFactors(kind, problem) };
  const { ridge, solutions } = chooseRidge(basis, [someRows(problem, rows > PILOT_ROWS ? RIDGE_ROWS : rows)]);
  if (kind !== "linear" && rows > MOST_EXACT_ROWS)
    return mixed(problem, solve(basis, problem, ridge, BROAD_CENTERS), solveInCells(basis, problem));
  const { sum, leftOut } = rows > PILOT_ROWS ? solve(basis, problem, ridge) : solutions[0];
  return { sums: [sum], leftOut };
}

/**
 * A few centres learn from all the rows, and so see through noise; cells have a centre at every row, and so see detail.
 * They get the shares with the least squared error on the checked rows.
 */
function mixed({ targets }: Problem, broad: Solution, detailed: Solution): Regression {
  const wanted = targets.data.subarray(-broad.leftOut.length);
  const step = detailed.leftOut.map((score, cell) => score - broad.leftOut[cell]);
  const along = step.reduce((sum, gap, cell) => sum + gap * (wanted[cell] - broad.leftOut[cell]), 0);
  const best = Math.min(along / step.reduce((sum, gap) => sum + gap * gap, 0), 1);
  const share = best > 0 && best * along > LEAST_GAIN * squaredError(wanted, broad.leftOut) ? best : 0;
  return {
    sums: [...scaledSum(broad.sum, 1 - share), ...scaledSum(detailed.sum, share)],
    leftOut: broad.leftOut.map((score, cell) => score + share * step[cell]),
  };
}

/** What each coordinate is multiplied by: for bumps, its weight over the bandwidth. */
function learnFactors(kind: Basis["kind"], problem: Problem): Float64Array {
  const { rows, columns } = problem.rows;
  const unit = new Float64Array(columns).fill(1 / kernels().coordinateUnit());
  if (kind === "linear") return unit;
  const size = Math.min(Math.max(Math.floor(WEIGHING_SHARE * rows), PILOT_ROWS), MOST_WEIGHING_ROWS);
  const parts = Math.max(Math.floor(rows / (2 * size)), 1);
  let basis = withBandwidth({ kind, factors: unit, centers: someRows(problem, size).rows.data });
  // The Euclidean basis keeps equal weights, for the data in which every column tells a little.
  if (kind === "euclidean" || columns === 1) return basis.factors;

  const rounds = Math.min(Math.max(parts, FEWEST_ROUNDS), MOST_ROUNDS);
  for (let round = 0; round < rounds; round++) {
    const part = someRows(problem, size, (round % parts) * size);
    const trial = { ...basis, centers: part.rows.data };
    basis = withScratch(() => {
      const weights = copyDoubles(trial.factors);
      kernels().reweighColumns(loadBasis(trial), copySample(part.targets), WEIGHING_RIDGE, weights);
      return withBandwidth({ ...trial, factors: readDoubles(weights, columns) });
    });
  }
  return basis.factors;
}
