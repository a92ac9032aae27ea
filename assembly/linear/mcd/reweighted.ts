// The reweighted MCD estimate of location and scatter, consistent at the normal.
//
// The raw estimate rests on half of the rows, so it is noisy. Reweighting takes back every row within its 97.5%
// ellipsoid and fits again. That is repeated until the rows kept settle, because once is not enough where the raw
// scale is off: too small in a small sample, and too large when many rows are outliers.
import { allocate, indices, mark, release } from "../../core/arena";
import { Random } from "../../core/random";
import { Doubles, Ints } from "../../core/span";
import { chiSquareQuantile, consistencyFactor } from "../chi-square";
import { standardizeColumns } from "../columns";
import { chosenMoments, gatherRows, listSmallest, majorityOf } from "../subsets";
import { scale } from "../vector";
import { Candidate } from "./candidate";
import { searchSubsets } from "./search";

const KEPT_SHARE = 0.975;
const MOST_REWEIGHTINGS = 8;

/**
 * Writes the estimate, and returns the number of rows that it rests on: always more than half. The scatter is singular
 * if they lie on a hyperplane. There must be more rows than columns.
 */
export function mcdMoments(data: Doubles, rows: i32, columns: i32, seed: f64, center: Doubles, scatter: Doubles): i32 {
  const start = mark();
  const random = Random.seeded(seed);
  const order = indices(rows);
  random.draw(order, rows, rows);
  const shuffled = allocate<f64>(rows, columns);
  gatherRows(data, columns, order, rows, shuffled);
  standardizeColumns(shuffled, rows, columns, allocate<f64>(columns), allocate<f64>(columns));

  const chosen = allocate<i32>(rows + 1);
  const kept = reweight(searchSubsets(shuffled, rows, columns, random), shuffled, rows, chosen);
  for (let i = 0; i < kept; i++) chosen[i] = order[chosen[i]];
  chosenMoments(data, columns, chosen, kept, center, scatter);
  scale(scatter, consistencyFactor(KEPT_SHARE, columns), columns * columns);
  release(start);
  return kept;
}

/** Lists the rows that are kept in the end, and returns their number. */
function reweight(candidate: Candidate, data: Doubles, rows: i32, chosen: Ints): i32 {
  const columns = candidate.columns;
  const fewest = majorityOf(rows, columns);
  const squares = allocate<f64>(rows);
  const radius = chiSquareQuantile(KEPT_SHARE, columns);
  let kept = fewest;
  for (let round = 0; round < MOST_REWEIGHTINGS; round++) {
    // An ellipsoid fits its own rows better than any others: this is how much farther those are, on average.
    const optimism = f64(kept) / f64(max(kept - columns - 2, 1));
    const cutoff = radius * optimism * consistencyFactor(round == 0 ? f64(fewest) / f64(rows) : KEPT_SHARE, columns);
    candidate.measure(data, rows, squares);
    let inside = 0;
    for (let i = 0; i < rows; i++) inside += i32(squares[i] <= cutoff);
    const before = kept;
    kept = max(inside, fewest);
    listSmallest(squares, rows, kept, chosen);
    if (kept == before) break;
    candidate.fit(data, chosen, kept);
  }
  return kept;
}
