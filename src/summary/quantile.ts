import * as v from "valibot";
import { kernels } from "../engine/instance.js";
import { copyDoubles, copySample, readDoubles, withScratch } from "../engine/memory.js";
import { counted, InputError } from "../input/errors.js";
import { readOptions } from "../input/options.js";
import { type Points, readData, type Sample } from "../input/points.js";
import { locateColumns } from "../linear/columns.js";
import { mcdSeed } from "../linear/scatter.js";
import { mapSquare, rowProducts } from "../linear/matrix.js";
import { fitScaling, scaleSample, type Scaling, scalingKind } from "../linear/scaling.js";

const quantileOptions = v.strictObject({
  /**
   * How the units are taken out of the distances: by each column's "iqr" (the default), "covariance", "mcd" or "none".
   */
  standardize: scalingKind,
  /** Seeds the search of `standardize: "mcd"`. */
  seed: mcdSeed,
});
export type QuantileOptions = v.InferInput<typeof quantileOptions>;

/**
 * The point with the least total distance to the rows, after `standardize`. When that is a row, it is that very row.
 *
 * @example spatialMedian([[0, 0], [2, 0], [2, 2], [0, 2]]) // [1, 1]
 */
export function spatialMedian(data: Points, options?: QuantileOptions): number[] {
  const sample = readData(data, "data");
  return quantileOf(sample, new Float64Array(sample.columns), options);
}

/**
 * The point at which the unit vectors from the rows average to `u`, a vector shorter than 1 (Chaudhuri 1996). It lies
 * out in the direction of `u`, at spatial depth 1 − ‖u‖. When it is a row, it is that very row.
 */
export function geometricQuantile(data: Points, u: ArrayLike<number>, options?: QuantileOptions): number[] {
  const sample = readData(data, "data");
  const values = u?.length === sample.columns ? Array.from(u) : undefined;
  if (!values?.every(Number.isFinite)) {
    throw new InputError("u", `expected ${counted(sample.columns, "finite number")}. Give one for each column.`);
  }
  const length = Math.sqrt(values.reduce((sum, value) => sum + value * value, 0));
  if (length >= 1) throw new InputError("u", `its length is ${length}. Give a vector shorter than 1.`);
  return quantileOf(sample, values, options);
}

function quantileOf(sample: Sample, u: ArrayLike<number>, options: unknown): number[] {
  const { columns } = sample;
  const { standardize, seed } = readOptions(quantileOptions, options);
  const scaling = fitScaling(sample, standardize, undefined, seed);
  const scaled = scaleSample(sample, scaling);
  // Where a whole segment is lowest, as in one column, starting from the medians picks its middle.
  const { medians } = locateColumns(scaled);
  return withScratch(() => {
    const point = copyDoubles(medians);
    const row = kernels().geometricQuantile(copySample(scaled), copyDoubles(u), point);
    if (row >= 0) return Array.from(sample.data.subarray(row * columns, (row + 1) * columns));
    return inOwnUnits(Array.from(readDoubles(point, columns)), scaling);
  });
}

/** Undoes a scaling. */
function inOwnUnits(point: number[], { center, factors }: Scaling): number[] {
  const offset =
    factors.length === point.length
      ? point.map((value, j) => value / factors[j])
      : [...rowProducts(new Float64Array(point), mapSquare(kernels().invert, factors, point.length), point.length)];
  return offset.map((value, j) => center[j] + value);
}
