// Makes a sample fit for a search among smooth densities. Three things in real tables would pass for clusters: codes for
// missing values, rows that were entered more than once, and the gaps between the steps of ratings and counts.
import { allocate, indices, mark, release, zeros } from "../core/arena";
import { distinctRows } from "../core/distinct";
import { Random } from "../core/random";
import { Sample } from "../core/sample";
import { sortDoubles } from "../core/sort";
import { countBelow } from "../core/sorted";
import { Doubles } from "../core/span";
import { copyColumn, typicalStep } from "../linear/columns";
import { gatherRows } from "../linear/subsets";

/** A value at the end of a column is a code if the gap to the next is over this many spreads, and as many steps. */
const CODE_GAP: f64 = 10;
/** Values that differ by less than this many spreads were parted by rounding. */
const SAME_VALUE = 1e-9;

/**
 * Takes a standardised sample. Drops the rows with codes and the copies, and spreads each tied value evenly over its
 * column's step. Returns the number of rows that are left, at the front; all stay if `fewest` would not.
 */
export function prepareRows(sample: Sample, fewest: i32, seed: f64): i32 {
  const start = mark();
  const rows = sample.rows;
  const columns = sample.columns;
  const firsts = allocate<i32>(rows);
  const kinds = allocate<i32>(rows);
  const distinct = distinctRows(sample.data, rows, columns, firsts, kinds);
  const hasCode = zeros<i32>(rows);
  const sorted = allocate<f64>(rows);
  const random = Random.seeded(seed, 1);
  let isContinuous = false;
  for (let j = 0; j < columns; j++) {
    copyColumn(sample.data, rows, columns, j, sorted);
    sortDoubles(sorted, rows);
    let steps = 0;
    for (let i = 1; i < rows; i++) steps += i32(sorted[i] - sorted[i - 1] > SAME_VALUE);
    if (steps == 0) continue;
    if (columns > 1 && 2 * steps > distinct && 4 * steps > rows) isContinuous = true;
    const step = typicalStep(sorted, rows, SAME_VALUE);
    const low = codeAt(sorted, rows, -1, step);
    const high = codeAt(sorted, rows, 1, step);
    for (let i = 0; i < rows; i++) {
      const value = sample.row(i)[j];
      if (value == low || value == high) hasCode[i] = 1;
    }
    if (steps < rows - 1) spreadTies(sample, j, sorted, step, random);
  }
  // Equal rows come by chance only where every column has few values.
  const kept = allocate<i32>(rows);
  let count = 0;
  for (let i = 0; i < rows; i++) if (!hasCode[i] && !(isContinuous && firsts[kinds[i]] != i)) kept[count++] = i;
  if (count >= fewest) gatherRows(sample.data, columns, kept, count, sample.data);
  release(start);
  return count >= fewest ? count : rows;
}

/** Equal values get evenly spaced places in a random order. Random places would leave valleys of their own. */
function spreadTies(sample: Sample, column: i32, sorted: Doubles, step: f64, random: Random): void {
  const start = mark();
  const rows = sample.rows;
  const order = indices(rows);
  const placed = zeros<i32>(rows);
  random.draw(order, rows, rows);
  for (let i = 0; i < rows; i++) {
    const row = sample.row(order[i]);
    const first = countBelow(sorted, rows, row[column] - SAME_VALUE);
    const ties = countBelow(sorted, rows, row[column] + SAME_VALUE) - first;
    if (ties > 1) row[column] += step * ((f64(placed[first]++) + 0.5) / f64(ties) - 0.5);
  }
  release(start);
}

/** The lowest (−1) or highest (1) of some sorted values, if it is repeated and lies far from the rest. Otherwise NaN. */
function codeAt(sorted: Doubles, count: i32, side: i32, step: f64): f64 {
  const end = side < 0 ? 0 : count - 1;
  let next = end;
  while (sorted[next] == sorted[end]) next -= side;
  const isFar = abs(sorted[end] - sorted[next]) > CODE_GAP * max(step, 1);
  return isFar && abs(next - end) > 1 ? sorted[end] : NaN;
}
