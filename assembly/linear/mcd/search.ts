// FastMCD (Rousseeuw and Van Driessen 1999): of all sets of h = ⌊(n + d + 1) / 2⌋ rows, seek the one whose covariance
// has the least determinant.
//
// Many starts take a few concentration steps in small groups of the shuffled rows. The best of each group go on to
// the groups' union, and the best of those to all the rows, so only the last few dozen steps cost O(n·d²).
import { allocate, indices, mark, release } from "../../core/arena";
import { Random } from "../../core/random";
import { Sample, sampleOf } from "../../core/sample";
import { Candidate, Candidates } from "./candidate";
import { spansCluster, startBesideClusters } from "./clusters";

/** These three, and FINALISTS, are the paper's. */
const RANDOM_STARTS = 500;
/** In more columns than this hardly a random start is free of outliers, and each costs O(d³), so there are fewer. */
const COLUMNS_FOR_ALL_STARTS = 25;
const MOST_GROUPS = 5;
const GROUP_ROWS = 300;
/** In many columns a group is larger, so that its half still has some rows for each column. */
const GROUP_ROWS_PER_COLUMN = 5;
/** Starts along directions of extreme shape (clusters.ts): half by skewness, half by kurtosis. */
const CLUSTER_STARTS = 8;
/** Such a direction is a third or fourth moment, which takes many rows to estimate. */
const CLUSTER_ROWS_PER_COLUMN = 200;
/** How many candidates go on from each round. */
const FINALISTS = 10;
/** Fewer go on to all the rows of a large sample, where a step is costly and the best differ little. */
const FINALISTS_OF_LARGE_SAMPLES = 3;
/** Concentration settles in some tens of steps at most. */
const MOST_STEPS = 100;
/** A candidate must win by more than this in the logarithm of its volume: rounding, which depends on the units. */
const SAME_VOLUME = 1e-7;

/** The best candidate found. The rows must be in random order, and more than the columns. */
export function searchSubsets(sample: Sample, random: Random): Candidate {
  const rows = sample.rows;
  const columns = sample.columns;
  const groupRows = max(GROUP_ROWS, GROUP_ROWS_PER_COLUMN * columns);
  const groups = max(min(rows / groupRows, MOST_GROUPS), 1);
  const pooled = min(rows, MOST_GROUPS * groupRows);
  const count = groups * FINALISTS + CLUSTER_STARTS;
  const candidates = allocate<Candidate>(count);
  for (let k = 0; k < count; k++) candidates[k] = Candidate.create(columns);

  const narrowness = min(f64(COLUMNS_FOR_ALL_STARTS) / f64(columns), 1);
  const starts = i32(f64(RANDOM_STARTS) * narrowness * narrowness);
  for (let group = 0, size = pooled / groups; group < groups; group++) {
    const finalists = candidates.from(group * FINALISTS);
    tryRandomStarts(
      finalists,
      sampleOf(sample.row(group * size), size, columns),
      max(starts / groups, FINALISTS),
      random,
    );
  }
  const clusterStarts = allocate<Candidate>(CLUSTER_STARTS);
  clusterStarts.copy(candidates.from(groups * FINALISTS), CLUSTER_STARTS);
  const clusterRows = min(rows, max(pooled, CLUSTER_ROWS_PER_COLUMN * columns));
  startBesideClusters(clusterStarts, CLUSTER_STARTS, sampleOf(sample.data, clusterRows, columns), random);

  // Two steps are enough to rank the candidates, as the paper found.
  const union = sampleOf(sample.data, pooled, columns);
  concentrateAndSort(candidates, count, union, 2);
  if (rows > pooled) concentrateAndSort(candidates, FINALISTS_OF_LARGE_SAMPLES, sample, 2);
  else concentrateAndSort(candidates, FINALISTS, sample, MOST_STEPS);
  for (let k = 0; k < CLUSTER_STARTS; k++) {
    if (spansCluster(candidates[0], clusterStarts[k], union)) candidates[0] = clusterStarts[k];
  }
  concentrateAndSort(candidates, 1, sample, MOST_STEPS);
  return candidates[0];
}

/**
 * Fits each start to d + 1 random rows, and takes three steps: one to its first h rows, and two more. Leaves the best
 * in `finalists`, and uses the candidate after them as a spare.
 */
function tryRandomStarts(finalists: Candidates, sample: Sample, starts: i32, random: Random): void {
  const start = mark();
  const columns = finalists[0].columns;
  const rows = sample.rows;
  const order = indices(rows);
  for (let k = 0; k < starts; k++) {
    const place = min(k, FINALISTS);
    random.draw(order, rows, columns + 1);
    finalists[place].fit(sample, order, columns + 1);
    finalists[place].concentrate(sample, 3);
    insertByVolume(finalists, place);
  }
  release(start);
}

/** Concentrates the first `count` candidates, and puts them in order of volume. */
function concentrateAndSort(candidates: Candidates, count: i32, sample: Sample, steps: i32): void {
  for (let k = 0; k < count; k++) {
    candidates[k].concentrate(sample, steps);
    insertByVolume(candidates, k);
  }
}

/** Moves a candidate up the ordered ones before it. */
function insertByVolume(candidates: Candidates, place: i32): void {
  for (; place > 0 && candidates[place].logVolume < candidates[place - 1].logVolume - SAME_VOLUME; place--) {
    candidates.swap(place, place - 1);
  }
}
