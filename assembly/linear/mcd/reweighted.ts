// The reweighted MCD estimate of location and scatter, consistent at the normal.
//
// The raw estimate rests on half of the rows, so it is noisy. Reweighting takes back every row within its 97.5%
// ellipsoid and fits again. That is repeated until the rows kept settle, because once is not enough where the raw
// scale is off: too small in a small sample, and too large when many rows are outliers.
import { allocate, create, mark, release } from "../../core/arena";
import { Random } from "../../core/random";
import { allocateSample, Sample } from "../../core/sample";
import { Doubles, Ints } from "../../core/span";
import { chiSquareQuantile, consistencyFactor } from "../chi-square";
import { standardizeColumns } from "../columns";
import { shuffleRows } from "../row-order";
import { countWithin, gatherRows, listSmallest, majorityOf, whitenChosen } from "../subsets";
import { transform } from "../transform";
import { scale } from "../vector";
import { hasThinDirection } from "../whitening";
import { Candidate } from "./candidate";
import { searchSubsets } from "./search";

/** The usual cut-off (Rousseeuw and Van Driessen 1999). */
const KEPT_SHARE = 0.975;
/** The rows kept settle in a few rounds; this ends a cycle between two sets. */
const MOST_REWEIGHTINGS = 8;

/**
 * Writes the estimate and its whitener, and returns the number of rows that it rests on: always more than half. The
 * scatter is singular if they lie on a hyperplane. There must be more rows than columns. Those rows are listed in
 * `chosen`, which has room for one more than all.
 */
export function mcdMoments(
  sample: Sample,
  seed: f64,
  center: Doubles,
  scatter: Doubles,
  whitener: Doubles,
  chosen: Ints,
): i32 {
  const start = mark();
  const rows = sample.rows;
  const columns = sample.columns;
  let kept = chooseRows(sample, seed, chosen);
  const rank = whitenChosen(sample, chosen, kept, center, scatter, whitener);
  if (rank == columns && hasThinDirection(scatter, columns, whitener)) {
    // The search works on covariances, so it saw no outliers across that direction. The MCD is affine equivariant, and
    // in whitened rows no direction is thin.
    const whitened = allocateSample(rows, columns);
    transform(sample.data, rows, columns, center, whitener, columns, whitened.data);
    kept = chooseRows(whitened, seed, chosen);
    whitenChosen(sample, chosen, kept, center, scatter, whitener);
  }
  const consistency = consistencyFactor(KEPT_SHARE, columns);
  scale(scatter, consistency, columns * columns);
  scale(whitener, 1 / sqrt(consistency), columns * columns);
  release(start);
  return kept;
}

/** Searches and reweights. Lists the rows that the estimate rests on, and returns their number. */
function chooseRows(sample: Sample, seed: f64, chosen: Ints): i32 {
  const start = mark();
  const rows = sample.rows;
  const columns = sample.columns;
  const random = create<Random>();
  const order = shuffleRows(sample, seed, random);
  const shuffled = allocateSample(rows, columns);
  gatherRows(sample.data, columns, order, rows, shuffled.data);
  standardizeColumns(shuffled.data, rows, columns, allocate<f64>(columns), allocate<f64>(columns));

  const kept = reweight(searchSubsets(shuffled, random), shuffled, chosen);
  for (let i = 0; i < kept; i++) chosen[i] = order[chosen[i]];
  release(start);
  return kept;
}

/** Lists the rows that are kept in the end, and returns their number. */
function reweight(candidate: Candidate, sample: Sample, chosen: Ints): i32 {
  const rows = sample.rows;
  const columns = candidate.columns;
  const fewest = majorityOf(rows, columns);
  const squares = allocate<f64>(rows);
  const radius = chiSquareQuantile(KEPT_SHARE, columns);
  let kept = fewest;
  for (let round = 0; round < MOST_REWEIGHTINGS; round++) {
    // An ellipsoid fits its own rows better than any others: this is how much farther those are, on average.
    const optimism = f64(kept) / f64(max(kept - columns - 2, 1));
    const cutoff = radius * optimism * consistencyFactor(round == 0 ? f64(fewest) / f64(rows) : KEPT_SHARE, columns);
    candidate.measure(sample, squares);
    const before = kept;
    kept = max(countWithin(squares, rows, cutoff), fewest);
    listSmallest(squares, rows, kept, chosen);
    if (kept == before) break;
    candidate.fit(sample, chosen, kept);
  }
  return kept;
}
