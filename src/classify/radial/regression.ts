// Fits one basis to the classes' indicators. Its ridge, and the weights of its columns, are learned on the first rows.
import { kernels } from "../../engine/instance.js";
import { copyDoubles, copySample, doubles, readDoubles, withScratch } from "../../engine/memory.js";
import type { Sample, Table } from "../../input/points.js";
import { type Basis, basisSize, loadBasis } from "./basis.js";

/** Settings are learned on so many rows, where a solve takes milliseconds. */
const PILOT_ROWS = 700;
const MOST_WEIGHING_ROWS = 2000;
/** Up to here every row is a centre. The solve then takes about half a second, and 32 MB. */
const MOST_EXACT_ROWS = 4000;
/** Beyond that, there are as many centres as keep rows · centres² at this, which takes about as long; but no fewer than so many. */
const WORK = 1.2e10;
const FEWEST_CENTERS = 1000;

/** For functions that are 1 at their centre: from nearly passing through the rows to mostly smoothing them. */
const RADIAL_RIDGES = [0.01, 0.1, 0.5, 2];
/** For z-scores: from none to that of a thousand rows without a signal. */
const LINEAR_RIDGES = [0.1, 1, 10, 100, 1000];
/** A third round follows the noise of a small sample more than it helps a large one. */
const WEIGHING_ROUNDS = 2;
const WEIGHING_RIDGE = 0.1;

/** Coordinates, and beside each row its class's indicator less the classes' shares. */
export interface Problem {
  rows: Sample;
  targets: Table;
  /** Predictions are wanted for so many of the last rows, each by the fit without it. */
  checked: number;
}

export interface Regression {
  basis: Basis;
  coefficients: Float64Array;
  leftOut: Float64Array;
}

export function regress(kind: Basis["kind"], problem: Problem): Regression {
  const pilot = firstRows(problem, PILOT_ROWS);
  const factors =
    kind === "linear" ? unitFactors(pilot) : learnFactors(kind, firstRows(problem, weighingRows(problem.rows.rows)));
  const ridges = kind === "linear" ? LINEAR_RIDGES : RADIAL_RIDGES;
  function attempt(step: number): { step: number; fit: Regression; loss: number } {
    const fit = solve(kind, factors, pilot, ridges[step]);
    return { step, fit, loss: squaredError(fit.leftOut, pilot.targets.data) };
  }
  // The loss has one minimum, so go up from the second ridge while it falls, or else try the first.
  let best = attempt(1);
  for (let next; best.step + 1 < ridges.length && (next = attempt(best.step + 1)).loss < best.loss;) best = next;
  if (best.step === 1) best = [best, attempt(0)].reduce((a, b) => (b.loss < a.loss ? b : a));
  const isWhole = pilot.checked === problem.rows.rows && pilot.checked === problem.checked;
  return isWhole ? best.fit : solve(kind, factors, problem, ridges[best.step]);
}

/** Two columns that matter only together take many rows to show, and large data can spare the time. */
const weighingRows = (rows: number): number => Math.min(Math.max(Math.floor(rows / 4), PILOT_ROWS), MOST_WEIGHING_ROWS);

function firstRows({ rows, targets }: Problem, most: number): Problem {
  const count = Math.min(rows.rows, most);
  return {
    rows: { ...rows, rows: count, data: rows.data.subarray(0, count * rows.columns) },
    targets: { ...targets, data: targets.data.subarray(0, count * targets.columns) },
    checked: count,
  };
}

function squaredError(found: Float64Array, wanted: Float64Array): number {
  let sum = 0;
  for (let cell = 0; cell < found.length; cell++) sum += (found[cell] - wanted[cell]) * (found[cell] - wanted[cell]);
  return sum;
}

function unitFactors({ rows }: Problem): Float64Array {
  return new Float64Array(rows.columns).fill(1 / kernels().coordinateUnit());
}

/** The columns' weights over the bandwidth, which is the mean distance between rows. */
function learnFactors(kind: Basis["kind"], pilot: Problem): Float64Array {
  const centers = pilot.rows.data;
  function normalized(factors: Float64Array): Float64Array {
    const distance = withScratch(() => kernels().meanDistance(loadBasis({ kind, factors, centers })));
    return distance > 0 ? factors.map((factor) => factor / distance) : factors;
  }
  let factors = normalized(unitFactors(pilot));
  // The Euclidean basis keeps equal weights, for the data in which every column tells a little.
  for (let round = 0; round < WEIGHING_ROUNDS && kind === "manhattan" && factors.length > 1; round++) {
    factors = withScratch(() => {
      const weights = copyDoubles(factors);
      kernels().reweighColumns(
        loadBasis({ kind, factors, centers }),
        copySample(pilot.targets),
        WEIGHING_RIDGE,
        weights,
      );
      return normalized(readDoubles(weights, factors.length));
    });
  }
  return factors;
}

function centerCount(rows: number): number {
  return rows <= MOST_EXACT_ROWS ? rows : Math.max(Math.round(Math.sqrt(WORK / rows)), FEWEST_CENTERS);
}

function solve(
  kind: Basis["kind"],
  factors: Float64Array,
  { rows, targets, checked }: Problem,
  ridge: number,
): Regression {
  const centers = kind === "linear" ? undefined : rows.data.slice(0, centerCount(rows.rows) * rows.columns);
  const basis = { kind, factors, ...(centers && { centers }) };
  const classes = targets.columns;
  return withScratch(() => {
    const [coefficients, cells] = [doubles(basisSize(basis) * classes), doubles(checked * classes)];
    const leftOut = kernels().sampleOf(cells, checked, classes);
    if (centers?.length === rows.data.length)
      kernels().fitAtEveryRow(loadBasis(basis), copySample(targets), ridge, coefficients, leftOut);
    else kernels().fitOnRows(loadBasis(basis), copySample(rows), copySample(targets), ridge, coefficients, leftOut);
    return {
      basis,
      coefficients: readDoubles(coefficients, basisSize(basis) * classes),
      leftOut: readDoubles(cells, checked * classes),
    };
  });
}
