// Finds far, tight clusters of rows. A half of the data that includes one has a tiny determinant, and where there are
// only a few rows a column, the MCD cannot tell that from chance.
//
// Once the data are whitened by their plain covariance, a cluster's own rows point at it, and along that direction it
// stands clear of the median. So a few dozen rows are tried as directions, each refined by moving to the mean of the
// rows that lie far out along it. This is Stahel–Donoho outlyingness over those directions, at O(n·d) for each.
import { allocate, create, mark, release } from "../core/arena";
import { Random } from "../core/random";
import { Sample } from "../core/sample";
import { median } from "../core/select";
import { Doubles, Ints } from "../core/span";
import { chiSquareQuantile } from "../linear/chi-square";
import { medianDeviation } from "../linear/columns";
import { NORMAL_QUARTILE } from "../linear/normal";
import { allDots, newPanels, PANEL } from "../linear/panels";
import { shuffleRows } from "../linear/row-order";
import { countWithin, gatherRows, listSmallest, majorityOf, whitenChosen } from "../linear/subsets";
import { transform } from "../linear/transform";
import { addScaled } from "../linear/vector";

/** So many random rows include one of a cluster with a tenth of the data, 98 times in 100. */
const DIRECTIONS = 40;
/** The rows that give a direction its median and MAD: enough to know the MAD to about 5%. */
const SUBSAMPLE = 500;
/** The first refinement averages the cluster with stray clean rows, and the second leaves most of those out. */
const REFINEMENTS = 2;
/** A direction is refined by the rows beyond this many robust standard deviations, where 7% of normal rows are. */
const FAR_OUT: f64 = 1.5;
/** The first round may see no more than a wild row that distorts the covariance. */
const ROUNDS = 2;
/** The share of normal rows that are kept, at least: no direction shows a row beyond its Mahalanobis distance. */
const KEPT_SHARE: f64 = 0.999;

/** Writes how many robust standard deviations each whitened row is out, along the direction that shows it most. */
function measureOutlyingness(whitened: Doubles, count: i32, columns: i32, outlyingness: Doubles): void {
  const seen = min(count, SUBSAMPLE);
  const panels = newPanels(whitened, count, columns);
  const direction = allocate<f64>(columns);
  const projections = allocate<f64>(count + PANEL);
  const values = allocate<f64>(seen + 1);
  outlyingness.clear(count);
  for (let first = 0; first < min(count, DIRECTIONS); first++) {
    direction.copy(whitened.row(first, columns), columns);
    for (let step = 0; step <= REFINEMENTS; step++) {
      const rows = step < REFINEMENTS ? seen : count;
      allDots(panels, rows, columns, direction, projections);
      values.copy(projections, seen);
      const center = median(values, seen);
      const factor = NORMAL_QUARTILE / medianDeviation(values, seen, center);
      if (factor == Infinity) break;
      direction.clear(columns);
      for (let i = 0; i < rows; i++) {
        const score = (projections[i] - center) * factor;
        if (step == REFINEMENTS) outlyingness[i] = select(score, outlyingness[i], score > outlyingness[i]);
        else if (score > FAR_OUT) addScaled(direction, 1, whitened.row(i, columns), columns);
      }
    }
  }
}

/** Writes the rows that are in no far cluster, always a majority, and returns their number. */
export function withoutFarClusters(sample: Sample, seed: f64, out: Doubles): i32 {
  const start = mark();
  const kept = shuffleRows(sample, seed, create<Random>());
  const count = dropFarClusters(sample, kept, sample.rows);
  gatherRows(sample.data, sample.columns, kept, count, out);
  release(start);
  return count;
}

/** Takes the rows of far clusters out of the list `kept`, which it shuffles, and returns how many are left. */
export function dropFarClusters(sample: Sample, kept: Ints, rows: i32): i32 {
  const start = mark();
  const columns = sample.columns;
  const out = allocate<f64>(rows, columns);
  const nearest = allocate<i32>(rows + 1);
  const outlyingness = allocate<f64>(rows);
  const center = allocate<f64>(columns);
  const scatter = allocate<f64>(columns, columns);
  const whitener = allocate<f64>(columns, columns);
  const limit = sqrt(chiSquareQuantile(KEPT_SHARE, columns));
  // The subsample is the first rows of the list. Twice as many are shuffled, as a round may drop up to half.
  Random.seeded(0).draw(kept, rows, min(rows, 2 * SUBSAMPLE));

  // What is left must give the MCD room to leave out rows of its own.
  const fewest = max(majorityOf(rows, columns), 2 * columns + 3);
  let count = rows;
  for (let round = 0; round < ROUNDS; round++) {
    whitenChosen(sample, kept, count, center, scatter, whitener);
    gatherRows(sample.data, columns, kept, count, out);
    transform(out, count, columns, center, whitener, columns, out);
    measureOutlyingness(out, count, columns, outlyingness);

    const left = max(countWithin(outlyingness, count, limit), fewest);
    if (left >= count) break;
    listSmallest(outlyingness, count, left, nearest);
    for (let i = 0; i < left; i++) nearest[i] = kept[nearest[i]];
    kept.copy(nearest, left);
    count = left;
  }
  release(start);
  return count;
}
