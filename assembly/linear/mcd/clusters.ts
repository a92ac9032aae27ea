// Starts for the MCD search that look for a cluster of outliers.
//
// In many columns hardly any d + 1 random rows are all clean: one set in 1,800 at d = 20 with 30% outliers. But once
// the rows are whitened, a cluster shows as a direction of extreme skewness or kurtosis (Peña and Prieto 2001), which
// fixed-point iteration finds in O(n·d) a step. Like the random starts, these are affine equivariant.
import { allocate, mark, release } from "../../core/arena";
import { median } from "../../core/select";
import { Doubles } from "../../core/span";
import { transform } from "../transform";
import { addScaled, dot, normalize } from "../vector";
import { Candidate, listSmallest } from "./candidate";

const ITERATIONS = 12;

/** Fits `candidate` to the `kept` rows in the middle along a direction of extreme shape, sought from row `first`. */
export function startBesideCluster(
  candidate: Candidate,
  data: Doubles,
  rows: i32,
  kept: i32,
  first: i32,
  bySkewness: bool,
): void {
  const start = mark();
  const columns = candidate.columns;
  const chosen = allocate<i32>(rows + 1);
  for (let i = 0; i < rows; i++) chosen[i] = i;
  candidate.fit(data, chosen, rows);
  const whitened = allocate<f64>(rows, columns);
  transform(data, rows, columns, candidate.center, candidate.whitener, columns, whitened);

  const direction = allocate<f64>(columns);
  direction.copy(whitened.row(first, columns), columns);
  for (let step = 0; step < ITERATIONS; step++) sharpen(direction, whitened, rows, columns, bySkewness);

  const gaps = allocate<f64>(rows);
  for (let i = 0; i < rows; i++) gaps[i] = dot(whitened.row(i, columns), direction, columns);
  const middle = median(gaps, rows);
  for (let i = 0; i < rows; i++) gaps[i] = abs(dot(whitened.row(i, columns), direction, columns) - middle);
  listSmallest(gaps, rows, kept, chosen);
  candidate.fit(data, chosen, kept);
  release(start);
}

/** u ← Σ z·(u·z)² for skewness, or Σ z·((u·z)³ − 3 u·z) for kurtosis. */
function sharpen(direction: Doubles, whitened: Doubles, rows: i32, columns: i32, bySkewness: bool): void {
  const start = mark();
  const unit = allocate<f64>(columns);
  unit.copy(direction, columns);
  normalize(unit, columns);
  direction.clear(columns);
  for (let i = 0; i < rows; i++) {
    const row = whitened.row(i, columns);
    const along = dot(row, unit, columns);
    addScaled(direction, bySkewness ? along * along : along * (along * along - 3), row, columns);
  }
  release(start);
}
