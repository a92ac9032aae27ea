// FastMCD (Rousseeuw and Van Driessen 1999): of all sets of h = ⌊(n + d + 1) / 2⌋ rows, seek the one whose covariance
// has the least determinant.
//
// Many starts take a few concentration steps in small groups of the shuffled rows. The best of each group go on to
// the groups' union, and the best of those to all the rows, so only the last few dozen steps cost O(n·d²).
import { allocate, indices, mark, release } from "../../core/arena";
import { Random } from "../../core/random";
import { Doubles } from "../../core/span";
import { majorityOf } from "../subsets";
import { Candidate, Candidates } from "./candidate";
import { exposes, startBesideClusters } from "./clusters";

const RANDOM_STARTS = 500;
const CLUSTER_STARTS = 8;
const CLUSTER_ROWS_PER_COLUMN = 200;
const MOST_GROUPS = 5;
const GROUP_ROWS = 300;
const GROUP_ROWS_PER_COLUMN = 5;
/** How many candidates go on from each round. */
const FINALISTS = 10;
const FINALISTS_OF_LARGE_SAMPLES = 3;
const MOST_STEPS = 100;

/** The best candidate found. The rows must be in random order, and more than the columns. */
export function searchSubsets(data: Doubles, rows: i32, columns: i32, random: Random): Candidate {
  const groupRows = max(GROUP_ROWS, GROUP_ROWS_PER_COLUMN * columns);
  const groups = max(min(rows / groupRows, MOST_GROUPS), 1);
  const pooled = min(rows, MOST_GROUPS * groupRows);
  const count = groups * FINALISTS + CLUSTER_STARTS;
  const candidates = allocate<Candidate>(count);
  for (let k = 0; k < count; k++) candidates[k] = Candidate.create(columns);

  for (let group = 0, size = pooled / groups; group < groups; group++) {
    const finalists = candidates.from(group * FINALISTS);
    tryRandomStarts(finalists, data.row(group * size, columns), size, RANDOM_STARTS / groups, random);
  }
  const rivals = allocate<Candidate>(CLUSTER_STARTS);
  rivals.copy(candidates.from(groups * FINALISTS), CLUSTER_STARTS);
  const surveyed = min(rows, max(pooled, CLUSTER_ROWS_PER_COLUMN * columns));
  startBesideClusters(rivals, CLUSTER_STARTS, data, surveyed, majorityOf(surveyed, columns), random);

  playRound(candidates, count, data, pooled, 2);
  if (rows > pooled) playRound(candidates, FINALISTS_OF_LARGE_SAMPLES, data, rows, 2);
  else playRound(candidates, FINALISTS, data, rows, MOST_STEPS);
  for (let k = 0; k < CLUSTER_STARTS; k++) {
    if (exposes(rivals[k], candidates[0], data, pooled, majorityOf(pooled, columns))) candidates[0] = rivals[k];
  }
  playRound(candidates, 1, data, rows, MOST_STEPS);
  return candidates[0];
}

/** Leaves the best in `finalists`, and uses the candidate after them as a spare. */
function tryRandomStarts(finalists: Candidates, data: Doubles, rows: i32, starts: i32, random: Random): void {
  const start = mark();
  const columns = finalists[0].columns;
  const order = indices(rows);
  for (let k = 0; k < starts; k++) {
    const place = min(k, FINALISTS);
    random.draw(order, rows, columns + 1);
    finalists[place].fit(data, order, columns + 1);
    finalists[place].concentrate(data, rows, majorityOf(rows, columns), 3);
    promote(finalists, place);
  }
  release(start);
}

/** Concentrates the first `count` candidates, and puts them in order of volume. */
function playRound(candidates: Candidates, count: i32, data: Doubles, rows: i32, steps: i32): void {
  for (let k = 0; k < count; k++) {
    candidates[k].concentrate(data, rows, majorityOf(rows, candidates[k].columns), steps);
    promote(candidates, k);
  }
}

/** Moves a candidate up the ordered ones before it. It must win by more than rounding, which depends on the units. */
function promote(candidates: Candidates, place: i32): void {
  for (; place > 0 && candidates[place].logVolume < candidates[place - 1].logVolume - 1e-7; place--) {
    candidates.swap(place, place - 1);
  }
}
