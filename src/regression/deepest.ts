// Prepares the rows for the kernels in assembly/regression, and decides how far they are to go.
import { loadCloud } from "../depth/cloud.js";
import { kernels } from "../engine/instance.js";
import { doubles, readDoubles, withScratch } from "../engine/memory.js";
import { counted, grouped, InputError } from "../input/errors.js";
import { type Sample, takeColumns, takeRows } from "../input/points.js";
import { risingOrder } from "../linear/columns.js";
import { dependentColumns } from "../linear/moments.js";
import { estimateScatter } from "../linear/scatter.js";

/** A step of the search costs d³. */
export const MOST_PREDICTORS = 256;
/** By number of predictors: the most rows for which a proof takes about a second. */
const PROVEN_ROWS = [Infinity, Infinity, 10_000, 1000, 100, 28, 23, 21, 20, 20, 20];
/** The same for a minute or so, with `solver: "exact"`. */
const MOST_EXACT_ROWS = [Infinity, Infinity, 50_000, 5000, 500, 50, 38, 32, 29, 27, 26];
/** And for measuring one fit's depth exactly in a fraction of a second. */
const MEASURED_ROWS = [Infinity, Infinity, 100_000, 5000, 1000, 200, 80, 40];
/** In the kernels' units of a few nanoseconds. Ties can make a proof much longer than its size suggests. */
const WORK_BY_DEFAULT = 1e9;
const MOST_WORK = 1e11;

export interface RegressionChoices {
  /** `"exact"` proves that no fit is deeper; `"search"` does not. */
  solver?: "exact" | "search";
  /** The seed of the search. */
  seed: number;
}

export interface RegressionState {
  /** The intercept, and then a slope for each column. */
  coefficients: Float64Array;
  /** The fit's regression depth, as a share of the rows. */
  depth: number;
  /** If not, `depth` is an upper bound. */
  isDepthExact: boolean;
  /** Whether it is the fit to the responses with their ties spread out, in place of a deeper one. */
  isSmoothed: boolean;
}

export function findDeepestFit(
  x: Sample,
  y: Float64Array,
  { solver, seed }: RegressionChoices,
): { state: RegressionState; isProven: boolean } {
  const used = independentColumns(x);
  const { rows } = x;
  const count = used.length;
  const mostRows = (solver === "exact" ? MOST_EXACT_ROWS : PROVEN_ROWS)[count] ?? count + 1;
  if (solver === "exact" && rows > mostRows)
    throw tooHard(
      x,
      `is limited to ${counted(mostRows, "row")} of ${counted(count, "predictor")}, and this has ${grouped(rows)}`,
    );
  const seeksProof = count === 1 || (solver !== "search" && rows <= mostRows);
  const work = count === 1 ? Infinity : !seeksProof ? 0 : solver === "exact" ? MOST_WORK : WORK_BY_DEFAULT;
  const measuresExactly = rows > count + 1 && (seeksProof || rows <= (MEASURED_ROWS[count] ?? 0));
  const maySmooth = solver === "search" || (solver === undefined && count > 1);

  const found = withScratch(() => {
    if (count === 0) return levelFit(y);
    const order = risingOrder(takeColumns(x, used.slice(0, 1)).data);
    const predictors = loadCloud(takeRows(takeColumns(x, used), order).data, count);
    const responses = loadCloud(
      y.map((_, i) => y[order[i]]),
      1,
    );
    const out = doubles(count + 4);
    kernels().deepestFit(predictors, responses, measuresExactly, work, maySmooth, seed, out);
    return readDoubles(out, count + 4);
  });
  const [depth, isProven] = [found[count + 1] / rows, found[count + 2] === 1];
  if (depth < 0) {
    throw new InputError(
      x.subject,
      "no fit can be computed, as the columns differ too much in size or all but follow from each other. Rescale them, or leave some out.",
    );
  }
  if (solver === "exact" && !isProven) throw tooHard(x, "could not finish its proof on these rows");
  const coefficients = new Float64Array(x.columns + 1);
  // Adding 0 turns −0 into 0, as JSON would.
  [-1, ...used].forEach((column, k) => (coefficients[column + 1] = found[k] + 0));
  return {
    state: { coefficients, depth, isDepthExact: measuresExactly || isProven, isSmoothed: found[count + 3] === 1 },
    isProven,
  };
}

function tooHard({ subject }: Sample, problem: string): InputError {
  return new InputError(subject, `solver "exact" ${problem}. Leave that option out, to get a search.`);
}

/** A column that is constant, or follows from those before it, gets a slope of 0. */
function independentColumns(x: Sample): number[] {
  const dependent = new Set(dependentColumns(estimateScatter([x])));
  const used = Array.from({ length: x.columns }, (_, j) => j).filter((j) => !dependent.has(j));
  return used.slice(0, x.rows - 1);
}

/** Without a column that varies, the deepest fit is a median. It is given as the kernel gives a fit. */
function levelFit(y: Float64Array): number[] {
  const sorted = y.toSorted();
  const depthAt = (level: number): number => Math.min(sorted.lastIndexOf(level) + 1, y.length - sorted.indexOf(level));
  const [low, high] = [sorted[(y.length - 1) >> 1], sorted[y.length >> 1]];
  const level = depthAt(high) > depthAt(low) ? high : low;
  return [level, depthAt(level), 1, 0];
}
