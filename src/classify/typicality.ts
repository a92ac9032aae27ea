// How typical a point is of a class, as a p-value (assembly/classify/typicality.ts). Every classifier keeps a small
// profile of each class for this, whatever its method.
import * as v from "valibot";
import { scoreAll, type Scorer } from "../engine/blocks.js";
import { kernels } from "../engine/instance.js";
import { copyDoubles, doubles, readDoubles, withResident, withScratch } from "../engine/memory.js";
import { skipDoubles } from "../engine/pointers.js";
import { shuffledOrder } from "../engine/random.js";
import { rowsByClass, type Training } from "../input/labels.js";
import { type Sample, takeRows } from "../input/points.js";
import { loadPValues } from "../linear/p-values.js";
import { savedList, savedNumbers, savedRows } from "../model/format.js";
import { checkResults } from "../model/results.js";
import { putRows } from "../model/scoring.js";
import { copyRows, joinRows } from "./folds.js";
import type { Shape } from "./method.js";

/** A class is profiled on so many rows: enough for p-values of 1% to be ranks, and a small part of any fit. */
const MOST_ROWS = 400;
/** The classes' covariances are kept while they have no more cells than this in all. */
const MOST_COVARIANCE_CELLS = 20_000;
/** Numbers for each column in `extents`. */
const EXTENT = 5;
/** Ratings and flags tie most scores. Beyond the largest, a score that is twice as large is then three deviations out. */
const LEAST_SPREAD = 0.23;

/** What a classifier knows of where a class's rows lie. It holds no row. */
export interface ClassProfile {
  /** For each column, its quartiles, and how far the values go beyond them. */
  extents: Float64Array;
  /** How far out in any one column each row would be if it were new, in rising order. */
  reaches: Float64Array;
  /** The same for a distance that allows for correlations. */
  shape?: {
    /** The class's centre. */
    center: Float64Array;
    /** The square matrix that removes the columns' scales and correlations. */
    whitener: Float64Array;
    /** Each row's distance if it were new, in rising order. */
    distances: Float64Array;
  };
}

/** One row from each of `MOST_ROWS` runs. Its place in the run varies, as even steps could miss a level that recurs evenly. */
function spreadRows(rows: Int32Array): Int32Array {
  if (rows.length <= MOST_ROWS) return rows;
  const startOf = (run: number): number => Math.floor((run * rows.length) / MOST_ROWS);
  return shuffledOrder(MOST_ROWS, 0, 0).map(
    (place, run) => rows[startOf(run) + Math.floor((place / MOST_ROWS) * (startOf(run + 1) - startOf(run)))],
  );
}

export function fitProfiles(training: Training): ClassProfile[] {
  const { columns } = training.sample;
  const hasShapes = columns > 1 && training.classes.length * columns * columns <= MOST_COVARIANCE_CELLS;
  const chosen = rowsByClass(training).map(spreadRows);
  return withScratch(() => {
    const all = joinRows(chosen);
    const cells = copyRows(training.sample, all);
    const ranges = doubles(columns);
    let first = 0;
    kernels().columnRanges(kernels().sampleOf(cells, all.length, columns), ranges);
    return chosen.map(({ length }) => {
      const sample = kernels().sampleOf(skipDoubles(cells, first * columns), length, columns);
      first += length;
      const [extents, scores] = [doubles(EXTENT * columns), doubles(length)];
      kernels().fitExtents(sample, ranges, extents, scores);
      const profile = {
        extents: readDoubles(extents, EXTENT * columns),
        reaches: readDoubles(scores, length),
      };
      if (!hasShapes || length < 3) return profile;
      const [center, whitener] = [doubles(columns), doubles(columns * columns)];
      kernels().fitClassShape(sample, extents, center, whitener, scores);
      const distances = readDoubles(scores, length);
      return {
        ...profile,
        shape: { center: readDoubles(center, columns), whitener: readDoubles(whitener, columns * columns), distances },
      };
    });
  });
}

export function savedProfiles({ columns, classes }: Shape): v.GenericSchema<unknown, ClassProfile[]> {
  const shape = v.strictObject({
    center: savedNumbers(columns),
    whitener: savedNumbers(columns * columns),
    distances: savedRows(1),
  });
  return savedList(
    v.strictObject({ extents: savedNumbers(EXTENT * columns), reaches: savedRows(1), shape: v.optional(shape) }),
    classes,
  );
}

function loadProfile({ extents, reaches, shape }: ClassProfile, columns: number): Scorer {
  const loaded = copyDoubles(extents);
  const byReach = loadPValues({ sorted: reaches, leastSpread: LEAST_SPREAD });
  const ellipsoid = shape && {
    center: copyDoubles(shape.center),
    whitener: copyDoubles(shape.whitener),
    pValues: loadPValues({ sorted: shape.distances, leastSpread: LEAST_SPREAD }),
  };
  return (points, count, out) =>
    withScratch(() => {
      const block = kernels().sampleOf(points, count, columns);
      kernels().pointReaches(block, loaded, out);
      byReach(out, count, out);
      if (ellipsoid) {
        const others = doubles(count);
        kernels().pointDistances(block, loaded, ellipsoid.center, ellipsoid.whitener, others);
        ellipsoid.pValues(others, count, others);
        kernels().combinePValues(out, others, count);
      }
      checkResults(out, count);
    });
}

/** Each point's p-value in the class that `winners` gives it. */
export function typicalities(profiles: readonly ClassProfile[], points: Sample, winners: Int32Array): Float64Array {
  const results = new Float64Array(points.rows);
  const groups = rowsByClass({ sample: points, classes: profiles.map((_, k) => k), labels: winners });
  withResident(
    profiles,
    () => profiles.map((profile) => loadProfile(profile, points.columns)),
    (scorers) =>
      groups.forEach((rows, k) => {
        if (rows.length > 0) putRows(scoreAll(takeRows(points, rows), scorers[k]), rows, 1, results);
      }),
  );
  return results;
}
