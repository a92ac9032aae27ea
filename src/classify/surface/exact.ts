// The exact solver: the true optimum of U or Δ, by the exact halfspace search.
import { loadCloud } from "../../depth/cloud.js";
import { kernels } from "../../engine/instance.js";
import { copyDoubles, copySample, doubles, readDoubles, withScratch } from "../../engine/memory.js";
import { counted, grouped, InputError } from "../../input/errors.js";
import type { Sample } from "../../input/points.js";
import { scaleSample, type Scaling } from "../../linear/scaling.js";
import type { Group } from "../folds.js";
import { asLogOdds, fitPairScaling, joinClasses, loadPair, type Pair, subsample } from "./pair.js";
import type { Criterion } from "./path.js";
import { type Surface, termCount, type Terms } from "./polynomial.js";
import { fitSmoothed, type Task } from "./smoothed.js";

/**
 * By number of terms beside the constant: the most that the search finishes well within a minute on classes that
 * overlap.
 */
const LIMITS = {
  hdepth: {
    unit: "pairs of rows",
    most: [0, 10_000_000, 10_000_000, 1_000_000, 90_000, 10_000, 2500, 900, 400, 144],
  },
  rdepth: { unit: "rows", most: [0, 5_000_000, 400_000, 20_000, 3000, 600, 200, 90, 50] },
};

/** Refuses two classes, of the given sizes, that are beyond the exact search in so many `dimensions`. */
export function checkSeparationLimit(
  criterion: Criterion,
  [first, second]: readonly number[],
  dimensions: number,
  subject: string,
): void {
  const { unit, most } = LIMITS[criterion];
  const size = criterion === "hdepth" ? first * second : first + second;
  if (size <= (most[dimensions] ?? 0)) return;
  const limit =
    dimensions < most.length
      ? `${grouped(most[dimensions])} ${unit} with ${counted(dimensions, "term")}, and two classes here have ${grouped(size)}`
      : `${counted(most.length - 1, "term")} (columns and their products), and this needs ${grouped(dimensions)}`;
  throw new InputError(subject, `the exact solver is limited to ${limit}. Ask for solver "smoothed".`);
}

/** The same for the two largest of the classes. */
export function checkExactPairs(criterion: Criterion, groups: readonly Group[], sample: Sample, degree: number): void {
  const sizes = groups.map(({ rows }) => rows.length).sort((a, b) => b - a);
  checkSeparationLimit(criterion, sizes, termCount(sample.columns, degree) - 1, sample.subject);
}

/** A surface with the greatest U or the least Δ. */
export function fitExact(task: Task): Surface {
  const { sample, groups, terms, criterion } = task;
  const pair = subsample(sample, groups, Infinity);
  // Classes that can be separated have many optima, and the smoothed solver's is in the middle of them.
  const smoothed = fitSmoothed(task);
  const error = withScratch(() =>
    kernels().weightedError(loadPair(pair, terms, [smoothed]), copyDoubles(smoothed.coefficients), 0),
  );
  if (error === 0) return smoothed;

  const scaling = fitPairScaling(pair);
  return withScratch(() => {
    const loaded = loadPair(pair, terms, [scaling]);
    const surface = copyDoubles([0, ...bestDirection(pair, terms, criterion, scaling)]);
    kernels().fitIntercept(loaded, surface);
    return { ...scaling, coefficients: asLogOdds(loaded, surface, terms) };
  });
}

/** The optimal coefficients, but for the constant, in the terms of the scaled columns. */
function bestDirection(pair: Pair, terms: Terms, criterion: Criterion, scaling: Scaling): Float64Array {
  const size = terms.count - 1;
  // The tie rule needs to see a large offset, but powers would drown in one.
  const center = terms.degree === 1 ? new Float64Array(terms.columns) : scaling.center;
  const rows = lift(scaleSample(joinClasses(pair), { ...scaling, center }), terms);
  return withScratch(() => {
    const cloud = loadCloud(rows, size);
    const direction = doubles(size);
    const firstRows = pair.classRows[0].length;
    if (criterion === "hdepth") kernels().mostOrderedPairs(cloud, firstRows, direction);
    else kernels().leastErrorDirection(cloud, firstRows, pair.weights[0], pair.weights[1], direction);
    return readDoubles(direction, size);
  });
}

/** Each row's terms, but for the constant. */
function lift(sample: Sample, terms: Terms): Float64Array {
  const { rows } = sample;
  return withScratch(() => {
    const lifted = doubles(rows * (terms.count - 1));
    kernels().liftRows(terms.list, copySample(sample), lifted);
    return readDoubles(lifted, rows * (terms.count - 1));
  });
}
