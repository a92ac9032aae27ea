// The MCD's guards against a cluster of outliers. Both are affine equivariant, and neither lowers the breakdown point.
//
// In many columns hardly any d + 1 random rows are all clean: one set in 1,800 at d = 20 with 30% outliers. But once
// the rows are whitened, a cluster shows as a direction of extreme skewness or kurtosis (Peña and Prieto 2001), which
// fixed-point iteration finds in O(n·d) a step. The rows in the middle along it make a clean start.
//
// Even so, the least determinant may belong to a long, thin ellipsoid that joins a tight cluster to some of the
// clean rows. Comparing it with a clean candidate shows that: the clean one's rows are not far by its distances, while
// its own rows are very far by the clean one's.
import { allocate, indices, mark, release } from "../../core/arena";
import { Random } from "../../core/random";
import { allocateSample, Sample } from "../../core/sample";
import { Doubles } from "../../core/span";
import { quantileOfCopy } from "../columns";
import { project, squaredLengths } from "../moments";
import { listSmallest, majorityOf } from "../subsets";
import { transform } from "../transform";
import { addScaled, normalize } from "../vector";
import { Candidate, Candidates } from "./candidate";

/** The iteration converges at least quadratically once it is near a direction, and a start need not be exact. */
const ITERATIONS = 12;
/** Two fits to the same clean rows find each other's rows about equally far. A ratio above this shows a cluster. */
const LEAST_RATIO = 1.5;

/** Fits each candidate to the h rows in the middle along a direction of extreme shape. */
export function startBesideClusters(candidates: Candidates, count: i32, sample: Sample, random: Random): void {
  const rows = sample.rows;
  const kept = majorityOf(rows, sample.columns);
  const start = mark();
  const whole = candidates[0];
  const columns = whole.columns;
  const chosen = indices(rows + 1);
  whole.fit(sample, chosen, rows);
  const whitened = allocateSample(rows, columns);
  transform(sample.data, rows, columns, whole.center, whole.whitener, columns, whitened.data);

  const lengths = squaredLengths(whitened);
  const direction = allocate<f64>(columns);
  const gaps = allocate<f64>(rows);
  for (let k = 0; k < count; k++) {
    // Σ z·‖z‖² points roughly at a lone cluster.
    if (k < 2) weightedSum(whitened, lengths, direction);
    else direction.copy(whitened.row(random.below(rows)), columns);
    // The first is left as it is: for a tight cluster it is already accurate, and the iteration would swing away.
    for (let step = 0; ; step++) {
      normalize(direction, columns);
      project(whitened, direction, gaps);
      if (k == 0 || step == ITERATIONS) break;
      // u ← Σ z·(u·z)² for skewness, or Σ z·((u·z)³ − 3 u·z) for kurtosis.
      for (let i = 0; i < rows; i++) gaps[i] *= k & 1 ? gaps[i] : gaps[i] * gaps[i] - 3;
      weightedSum(whitened, gaps, direction);
    }
    const middle = quantileOfCopy(gaps, rows, 0.5);
    for (let i = 0; i < rows; i++) gaps[i] = abs(gaps[i] - middle);
    listSmallest(gaps, rows, kept, chosen);
    candidates[k].fit(sample, chosen, kept);
  }
  release(start);
}

function weightedSum(sample: Sample, weights: Doubles, out: Doubles): void {
  out.clear(sample.columns);
  for (let i = 0; i < sample.rows; i++) addScaled(out, weights[i], sample.row(i), sample.columns);
}

/** Whether `candidate` takes in a cluster that `rival` leaves out. */
export function spansCluster(candidate: Candidate, rival: Candidate, sample: Sample): bool {
  const rows = sample.rows;
  const kept = majorityOf(rows, sample.columns);
  const start = mark();
  const byRival = allocate<f64>(rows);
  const byCandidate = allocate<f64>(rows);
  rival.measure(sample, byRival);
  candidate.measure(sample, byCandidate);
  const spans =
    sumOverNearest(byRival, byCandidate, rows, kept) > LEAST_RATIO * sumOverNearest(byCandidate, byRival, rows, kept);
  release(start);
  return spans;
}

/** The sum of `values` over the `kept` rows with the smallest `squares`. */
function sumOverNearest(values: Doubles, squares: Doubles, rows: i32, kept: i32): f64 {
  const chosen = allocate<i32>(kept + 1);
  listSmallest(squares, rows, kept, chosen);
  let sum = 0.0;
  for (let i = 0; i < kept; i++) sum += values[chosen[i]];
  return sum;
}
