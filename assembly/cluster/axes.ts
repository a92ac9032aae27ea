// The directions in which a sample varies most, by subspace iteration, in O(n·d·count).
import { allocate, mark, release, zeros } from "../core/arena";
import { Random } from "../core/random";
import { allocateSample, Sample } from "../core/sample";
import { sortDoubles } from "../core/sort";
import { Doubles } from "../core/span";
import { scaleColumns } from "../linear/columns";
import { squaredLengths, toHuberWeights } from "../linear/moments";
import { addScaled, dot, normalize, sumOf } from "../linear/vector";

/** Axes that stand out, as those between clusters do, settle within so many rounds. The order of the rest is of no use. */
const ROUNDS = 8;
/** An axis that shrinks to this share of the first one's variance is rounding. */
const NO_VARIANCE = 1e-12;

/** Writes `count` orthogonal unit axes of a centred sample, or zeros past its rank. Far rows count as if they were near. */
export function principalAxes(sample: Sample, count: i32, seed: f64, axes: Doubles): void {
  const start = mark();
  const rows = sample.rows;
  const columns = sample.columns;
  const weights = squaredLengths(sample);
  toHuberWeights(weights, rows, columns);

  const random = Random.seeded(seed, 2);
  const images = allocate<f64>(count, columns);
  for (let cell = 0; cell < count * columns; cell++) axes[cell] = random.normal();
  for (let round = 0; round < ROUNDS; round++) {
    images.clear(count * columns);
    for (let i = 0; i < rows; i++) {
      const row = sample.row(i);
      for (let k = 0; k < count; k++)
        addScaled(images.row(k, columns), weights[i] * dot(row, axes.row(k, columns), columns), row, columns);
    }
    axes.copy(images, count * columns);
    orthonormalize(axes, count, columns);
  }
  release(start);
}

/** In spreads: values further out have no say in a column's weight. */
const FARTHEST: f64 = 2;
/** Bounds the weight of a column that has two values and next to nothing else. */
const LEAST_WITHIN_SHARE = 0.01;

/**
 * As `principalAxes`, for a standardised sample whose columns are first scaled by their spread within the two halves of
 * their best split (Raymaekers and Zamar 2020). A column with a gap in it then stands out, which by its IQR it does not.
 */
export function clusterAxes(sample: Sample, count: i32, seed: f64, axes: Doubles): void {
  const start = mark();
  const rows = sample.rows;
  const columns = sample.columns;
  const scaled = allocateSample(rows, columns);
  const factors = allocate<f64>(columns);
  const values = allocate<f64>(rows);
  for (let j = 0; j < columns; j++) {
    for (let i = 0; i < rows; i++) values[i] = max(min(sample.row(i)[j], FARTHEST), -FARTHEST);
    const variance = varianceWithinSplit(values, rows);
    factors[j] = variance > 0 ? 1 / sqrt(variance) : 0;
  }
  const origin = zeros<f64>(columns);
  scaleColumns(sample.data, rows, columns, origin, factors, scaled.data);
  principalAxes(scaled, count, seed, axes);
  scaleColumns(axes, count, columns, origin, factors, axes);
  release(start);
}

/** Sorts the values. */
function varianceWithinSplit(values: Doubles, count: i32): f64 {
  sortDoubles(values, count);
  const mean = sumOf(values, count) / f64(count);
  const variance = dot(values, values, count) / f64(count) - mean * mean;
  let between = 0.0;
  for (let i = 1, sum = 0.0; i < count; i++) {
    sum += values[i - 1] - mean;
    between = max(between, (sum * sum) / (f64(i) * f64(count - i)));
  }
  return max(variance - between, LEAST_WITHIN_SHARE * variance);
}

function orthonormalize(axes: Doubles, count: i32, columns: i32): void {
  const least = NO_VARIANCE * sqrt(dot(axes, axes, columns));
  for (let k = 0; k < count; k++) {
    const axis = axes.row(k, columns);
    for (let before = axes; before != axis; before = before.from(columns))
      addScaled(axis, -dot(axis, before, columns), before, columns);
    if (normalize(axis, columns) <= least) axis.clear(columns);
  }
}
