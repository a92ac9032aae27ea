// A column that spans orders of magnitude would take a mixture many components to follow, and much of its tail would
// be trimmed. It is put on a log scale: x ↦ asinh((x − origin) / unit), which is defined on both sides of the origin.
import { allocate, mark, release } from "../core/arena";
import { Sample } from "../core/sample";
import { sortDoubles } from "../core/sort";
import { Doubles } from "../core/span";
import { copyColumn, standardized } from "../linear/columns";
import { sortedQuantile } from "../linear/tail";

/**
 * The long side of a column is at least this many times the short one at the quartiles, and so many times more again at
 * the deciles, as for a lognormal with σ = 0.7. A few outliers lengthen only the deciles.
 */
const LEAST_SKEW = 1.5;
/**
 * On the log scale, a step from one decile to the next that is over this share of all eight shows two groups, and not a
 * tail. The widest of a normal column is 0.17.
 */
const WIDEST_STEP = 0.3;
/** But deciles that are this far apart, a factor of 55, call for a log scale with groups or without. */
const WIDE_RANGE: f64 = 4;
/** Fewer rows do not show a column's deciles. */
const FEWEST_ROWS = 30;
/** The scale is even up to this quantile, so that the values next to the origin do not make a tail of their own. */
const EVEN_SHARE = 0.05;

/** How many times as far from the median the upper quantile is as the lower one, which has this `level`. */
function sideRatio(sorted: Doubles, count: i32, level: f64): f64 {
  const median = sortedQuantile(sorted, count, 0.5);
  return (sortedQuantile(sorted, count, 1 - level) - median) / (median - sortedQuantile(sorted, count, level));
}

function isTwoGroups(sorted: Doubles, count: i32): bool {
  let widest = 0.0;
  let range = 0.0;
  for (let decile = 1.0; decile < 9; decile++) {
    const step = sortedQuantile(sorted, count, (decile + 1) / 10) - sortedQuantile(sorted, count, decile / 10);
    widest = max(widest, step);
    range += step;
  }
  return range < WIDE_RANGE && widest > WIDEST_STEP * range;
}

/** Writes each column's origin and unit. The unit is 0 for a column that is to stay as it is. */
export function findLogScales(sample: Sample, origins: Doubles, units: Doubles): void {
  const start = mark();
  const rows = sample.rows;
  const sorted = allocate<f64>(rows);
  for (let j = 0; j < sample.columns; j++) {
    copyColumn(sample.data, rows, sample.columns, j, sorted);
    sortDoubles(sorted, rows);
    const inner = sideRatio(sorted, rows, 0.25);
    const growth = sideRatio(sorted, rows, 0.1) / inner;
    const isHigh = min(inner, growth) > LEAST_SKEW;
    const isSkewed = rows >= FEWEST_ROWS && (isHigh || max(inner, growth) < 1 / LEAST_SKEW);
    // The short side's last value could be an outlier, so the origin is the one that leaves a hundredth beyond it.
    origins[j] = sortedQuantile(sorted, rows, isHigh ? 0.01 : 0.99);
    units[j] = isSkewed ? abs(sortedQuantile(sorted, rows, isHigh ? EVEN_SHARE : 1 - EVEN_SHARE) - origins[j]) : 0;
    toLogScales(sorted, rows, 1, origins.from(j), units.from(j));
    if (isTwoGroups(sorted, rows)) units[j] = 0;
  }
  release(start);
}

/** Writes over the points. */
export function toLogScales(points: Doubles, count: i32, columns: i32, origins: Doubles, units: Doubles): void {
  for (let j = 0; j < columns; j++) {
    for (let cell = j; units[j] > 0 && cell < count * columns; cell += columns) {
      const value = standardized(points[cell], origins[j], 1 / units[j]);
      points[cell] = copysign(Math.log(abs(value) + sqrt(value * value + 1)), value);
    }
  }
}
