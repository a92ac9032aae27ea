// Robust summaries of single columns, in O(n) each.
import { allocate, mark, release } from "../core/arena";
import { EPSILON } from "../core/math";
import { interquartileRange, median, quantile, selectRank } from "../core/select";
import { Sample, sampleOf } from "../core/sample";
import { orderedBits, sortDoubles, sortItems } from "../core/sort";
import { Doubles, Ints } from "../core/span";
import { copyColumns } from "../core/transpose";

export function copyColumn(data: Doubles, rows: i32, columns: i32, column: i32, out: Doubles): void {
  copyColumns(data.from(column), rows, columns, 1, out, 0);
}

/**
 * A deviation is wild beyond this many typical ones. Counts and ratings stay within it, and codes such as 99 do not.
 */
const WILD_DEVIATION: f64 = 20;
/** Deviations that agree to nine digits are one value, as a change of units may round them apart. */
const SAME_DEVIATION: f64 = 1e-9;

/**
 * The mean absolute deviation from `center`, for values of which most equal it, with wild values faded out. Deviations up
 * to `rounding` have no say in which are wild.
 */
export function resistantDeviation(values: Doubles, count: i32, center: f64, rounding: f64): f64 {
  const start = mark();
  const deviations = allocate<f64>(count);
  let found = 0;
  let least = Infinity;
  let greatest = 0.0;
  for (let i = 0; i < count; i++) {
    const deviation = abs(values[i] - center);
    if (deviation <= rounding) continue;
    deviations[found++] = deviation;
    if (deviation < least) least = deviation;
    if (deviation > greatest) greatest = deviation;
  }
  const limit = greatest > WILD_DEVIATION * least ? WILD_DEVIATION * typicalDeviation(deviations, found) : Infinity;
  release(start);
  return fadedDeviation(values, count, center, limit);
}

/** The mean of the deviations, of which those beyond `limit` count as limit² / deviation, so that a code adds nothing. */
export function fadedDeviation(values: Doubles, count: i32, center: f64, limit: f64): f64 {
  let sum = 0.0;
  for (let i = 0; i < count; i++) {
    const deviation = abs(values[i] - center);
    sum += deviation > limit ? limit * (limit / deviation) : deviation;
  }
  return sum / f64(count);
}

/**
 * The lower quartile of the distinct deviations. A code counts once however many cells hold it, so it cannot outvote
 * the few ones of a rare 0/1 column. Writes over `deviations`.
 */
function typicalDeviation(deviations: Doubles, count: i32): f64 {
  sortDoubles(deviations, count);
  let distinct = 1;
  for (let i = 1; i < count; i++) {
    if (deviations[i] > deviations[distinct - 1] * (1 + SAME_DEVIATION)) deviations[distinct++] = deviations[i];
  }
  return deviations[(distinct - 1) / 4];
}

/**
 * The spread of values whose IQR is 0. Those that differ from the median in their last bits alone are taken as equal to
 * it.
 */
export function tiedSpread(values: Doubles, count: i32, center: f64): f64 {
  return resistantDeviation(values, count, center, roundingAt(center));
}

/** Values that differ by no more than this from `center` do so in their last bits alone. */
export function roundingAt(center: f64): f64 {
  return 4 * EPSILON * abs(center);
}

/** Writes over the values with their distances from `center`, and returns their median. Needs room for an even count. */
export function medianDeviation(values: Doubles, count: i32, center: f64): f64 {
  const centers = f64x2.splat(center);
  for (let i = 0; i < count; i += 2) values.setLanes(i, f64x2.abs(f64x2.sub(values.lanes(i), centers)));
  return median(values, count);
}

/** The quantile of level `p`, which leaves the values as they are. */
export function quantileOfCopy(values: Doubles, count: i32, p: f64): f64 {
  const start = mark();
  const copy = allocate<f64>(count);
  copy.copy(values, count);
  const found = quantile(copy, count, p);
  release(start);
  return found;
}

/** The IQR or, where most values are equal, their `resistantDeviation`. It is 0 only if all are equal. */
export function robustSpread(values: Doubles, count: i32, center: f64): f64 {
  const range = interquartileRange(values, count);
  return range > 0 ? range : tiedSpread(values, count, center);
}

/** The median gap between sorted values that differ by more than `rounding`, or 0 if none do. */
export function typicalStep(sorted: Doubles, count: i32, rounding: f64): f64 {
  const start = mark();
  const gaps = allocate<f64>(count);
  let steps = 0;
  for (let i = 1; i < count; i++) if (sorted[i] - sorted[i - 1] > rounding) gaps[steps++] = sorted[i] - sorted[i - 1];
  const step = steps > 0 ? selectRank(gaps, steps, (steps - 1) / 2) : 0;
  release(start);
  return step;
}

/** Writes each column's median, its IQR and its `robustSpread`. `ranges` may be `spreads` if it is not wanted. */
export function columnLocations(sample: Sample, medians: Doubles, ranges: Doubles, spreads: Doubles): void {
  const start = mark();
  const rows = sample.rows;
  const values = allocate<f64>(rows);
  for (let j = 0; j < sample.columns; j++) {
    copyColumn(sample.data, rows, sample.columns, j, values);
    medians[j] = median(values, rows);
    ranges[j] = interquartileRange(values, rows);
    spreads[j] = ranges[j] > 0 ? ranges[j] : tiedSpread(values, rows, medians[j]);
  }
  release(start);
}

/** Writes each column's median. */
export function columnMedians(sample: Sample, medians: Doubles): void {
  const start = mark();
  const values = allocate<f64>(sample.rows);
  for (let j = 0; j < sample.columns; j++) {
    copyColumn(sample.data, sample.rows, sample.columns, j, values);
    medians[j] = median(values, sample.rows);
  }
  release(start);
}

/** A standardised value is cut off here, so that it stays finite in single precision and when it is squared. */
const FARTHEST = 1e30;
/** One over a tiny spread could be infinite, and 0 times that is NaN. */
const LARGEST_FACTOR = 1e290;

/** (value − center) · factor, within ±FARTHEST. */
export function standardized(value: f64, center: f64, factor: f64): f64 {
  return max(min((value - center) * factor, FARTHEST), -FARTHEST);
}

/** (value − center) · factor for each column of some rows, within ±`limit`. A gap stays NaN. `out` may be `data`. */
export function scaleColumns(
  data: Doubles,
  rows: i32,
  columns: i32,
  centers: Doubles,
  factors: Doubles,
  out: Doubles,
  limit: f64 = FARTHEST,
): void {
  for (let cell = 0; cell < rows * columns; cell += columns) {
    for (let j = 0; j < columns; j++) {
      const value = (data[cell + j] - centers[j]) * factors[j];
      out[cell + j] = abs(value) > limit ? copysign(limit, value) : value;
    }
  }
}

/** Centres each column on its median and multiplies it by a factor: one over its spread, or 0 if it is constant. */
export function standardizeColumns(data: Doubles, rows: i32, columns: i32, medians: Doubles, factors: Doubles): void {
  columnLocations(sampleOf(data, rows, columns), medians, factors, factors);
  for (let j = 0; j < columns; j++) factors[j] = factors[j] > 0 ? min(1 / factors[j], LARGEST_FACTOR) : 0;
  scaleColumns(data, rows, columns, medians, factors, data);
}

/** Writes the places of some values in their rising order. */
export function risingOrder(values: Doubles, count: i32, order: Ints): void {
  const start = mark();
  const items = allocate<u64>(count);
  for (let i = 0; i < count; i++) order[i] = i;
  // The sort is stable, so it can take the keys' low halves and then their high ones.
  for (let shift: u64 = 0; shift < 64; shift += 32) {
    for (let i = 0; i < count; i++) items[i] = ((orderedBits(values[order[i]]) >> shift) << 32) | u64(order[i]);
    sortItems(items, count, 32);
    for (let i = 0; i < count; i++) order[i] = i32(items[i]);
  }
  release(start);
}
