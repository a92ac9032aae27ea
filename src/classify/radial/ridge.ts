// Ridge regression on one basis (assembly/classify/radial/ridge.ts), and the choice of its ridge.
import { kernels } from "../../engine/instance.js";
import { copySample, doubles, readDoubles, withScratch } from "../../engine/memory.js";
import { type Sample, sliceRows } from "../../input/points.js";
import { type Basis, basisSize, loadBasis, type Sum } from "./basis.js";

/** Settings are learned on so many rows, where a solve takes milliseconds. */
export const PILOT_ROWS = 700;
/** The most rows that are solved as one, with a centre at each. That takes a fifth of a second, and 16 MB. */
export const MOST_EXACT_ROWS = 4000;

/** For functions that are 1 at their centre: from nearly passing through the rows to mostly smoothing them. */
const RADIAL_RIDGES = [0.01, 0.1, 0.5, 2];
/** For z-scores: from none to that of a thousand rows without a signal. */
const LINEAR_RIDGES = [0.1, 1, 10, 100, 1000];

/** Coordinates, and beside each row what is wanted as its scores. */
export interface Problem {
  rows: Sample;
  targets: Sample;
  /** Scores are wanted for so many of the last rows, each by the fit without it. */
  checked: number;
}

export interface Solution {
  sum: Sum;
  leftOut: Float64Array;
}

/** Up to `count` rows, from `first` on. */
export function someRows({ rows, targets }: Problem, count: number, first = 0): Problem {
  const some = sliceRows(rows, count, first);
  return { rows: some, targets: sliceRows(targets, count, first), checked: some.rows };
}

/** The first so many rows are the centres; all of them by default. */
export function solve(
  { kind, factors }: Basis,
  { rows, targets, checked }: Problem,
  ridge: number,
  centerCount = rows.rows,
): Solution {
  const centers = kind === "linear" ? undefined : rows.data.slice(0, centerCount * rows.columns);
  const basis = { kind, factors, ...(centers && { centers }) };
  const classes = targets.columns;
  return withScratch(() => {
    const [coefficients, cells] = [doubles(basisSize(basis) * classes), doubles(checked * classes)];
    const leftOut = kernels().sampleOf(cells, checked, classes);
    if (centers?.length === rows.data.length)
      kernels().fitAtEveryRow(loadBasis(basis), copySample(targets), ridge, coefficients, leftOut);
    else kernels().fitOnRows(loadBasis(basis), copySample(rows), copySample(targets), ridge, coefficients, leftOut);
    return {
      sum: { ...basis, coefficients: readDoubles(coefficients, basisSize(basis) * classes) },
      leftOut: readDoubles(cells, checked * classes),
    };
  });
}

/** A ridge, and what it gives on some problems when each row is left out in turn. */
interface Trial {
  ridge: number;
  solutions: Solution[];
  loss: number;
}

/** The ridge with the least squared error over all the rows of some problems. */
export function chooseRidge(basis: Basis, problems: readonly Problem[]): Trial {
  const ridges = basis.kind === "linear" ? LINEAR_RIDGES : RADIAL_RIDGES;
  function attempt(ridge: number): Trial {
    const solutions = problems.map((problem) => solve(basis, { ...problem, checked: problem.rows.rows }, ridge));
    const loss = problems.reduce((sum, { targets }, p) => sum + squaredError(targets.data, solutions[p].leftOut), 0);
    return { ridge, solutions, loss };
  }
  // The loss has one minimum, so go up from the second ridge while it falls, or else try the first.
  let best = attempt(ridges[1]);
  for (const ridge of ridges.slice(2)) {
    const next = attempt(ridge);
    if (!(next.loss < best.loss)) break;
    best = next;
  }
  const first = best.ridge === ridges[1] && attempt(ridges[0]);
  return first && first.loss < best.loss ? first : best;
}

export function squaredError(wanted: Float64Array, found: Float64Array): number {
  let sum = 0;
  for (let cell = 0; cell < found.length; cell++) sum += (found[cell] - wanted[cell]) * (found[cell] - wanted[cell]);
  return sum;
}
