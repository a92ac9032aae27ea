// The MCD's guards against a cluster of outliers. Both are affine equivariant, and neither lowers the breakdown point.
//
// In many columns hardly any d + 1 random rows are all clean: one set in 1,800 at d = 20 with 30% outliers. But once
// the rows are whitened, a cluster shows as a direction of extreme skewness or kurtosis (Peña and Prieto 2001), which
// fixed-point iteration finds in O(n·d) a step. The rows in the middle along it make a clean start.
//
// Even so, the least determinant may belong to a needle that joins a tight cluster to some of the clean rows: it is
// long in one direction, but thin in all the others. A clean candidate exposes it, since its own rows are not far by
// the needle's measure, while the needle's are very far by its own.
import { allocate, indices, mark, release } from "../../core/arena";
import { Random } from "../../core/random";
import { median } from "../../core/select";
import { Doubles } from "../../core/span";
import { listSmallest } from "../subsets";
import { transform } from "../transform";
import { addScaled, dot, normalize } from "../vector";
import { Candidate, Candidates } from "./candidate";

const ITERATIONS = 12;
/** How many times farther a candidate's rows must be, by a rival's measure, than the rival's are by its own. */
const EXPOSED = 1.5;

/** Fits each candidate to the `kept` rows in the middle along a direction of extreme shape. */
export function startBesideClusters(
  candidates: Candidates,
  count: i32,
  data: Doubles,
  rows: i32,
  kept: i32,
  random: Random,
): void {
  const start = mark();
  const whole = candidates[0];
  const columns = whole.columns;
  const chosen = indices(rows + 1);
  whole.fit(data, chosen, rows);
  const whitened = allocate<f64>(rows, columns);
  transform(data, rows, columns, whole.center, whole.whitener, columns, whitened);

  const direction = allocate<f64>(columns);
  const gaps = allocate<f64>(rows);
  for (let k = 0; k < count; k++) {
    if (k < 2) meanSkew(whitened, rows, columns, direction);
    else direction.copy(whitened.row(random.below(rows), columns), columns);
    // The first is left as it is: for a tight cluster it is already sharp, and the iteration would swing away from it.
    for (let step = 0; k > 0 && step < ITERATIONS; step++) sharpen(direction, whitened, rows, columns, k % 2 == 1);

    for (let i = 0; i < rows; i++) gaps[i] = dot(whitened.row(i, columns), direction, columns);
    const middle = median(gaps, rows);
    for (let i = 0; i < rows; i++) gaps[i] = abs(dot(whitened.row(i, columns), direction, columns) - middle);
    listSmallest(gaps, rows, kept, chosen);
    candidates[k].fit(data, chosen, kept);
  }
  release(start);
}

/** Σ z·‖z‖², which points roughly at a lone cluster. */
function meanSkew(whitened: Doubles, rows: i32, columns: i32, out: Doubles): void {
  out.clear(columns);
  for (let i = 0; i < rows; i++) {
    const row = whitened.row(i, columns);
    addScaled(out, dot(row, row, columns), row, columns);
  }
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

/** True if `rival` shows `candidate` to be a needle. */
export function exposes(rival: Candidate, candidate: Candidate, data: Doubles, rows: i32, kept: i32): bool {
  const start = mark();
  const byRival = allocate<f64>(rows);
  const byCandidate = allocate<f64>(rows);
  rival.measure(data, rows, byRival);
  candidate.measure(data, rows, byCandidate);
  const exposed =
    sumOverNearest(byRival, byCandidate, rows, kept) > EXPOSED * sumOverNearest(byCandidate, byRival, rows, kept);
  release(start);
  return exposed;
}

/** The sum of `values` over the `kept` rows with the smallest `squares`. */
function sumOverNearest(values: Doubles, squares: Doubles, rows: i32, kept: i32): f64 {
  const chosen = allocate<i32>(kept + 1);
  listSmallest(squares, rows, kept, chosen);
  let sum = 0.0;
  for (let i = 0; i < kept; i++) sum += values[chosen[i]];
  return sum;
}
