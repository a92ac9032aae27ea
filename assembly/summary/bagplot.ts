// What a bagplot needs to know to place its fence on tied data, in O(n).
import { allocate, mark, release } from "../core/arena";
import { Sample } from "../core/sample";
import { median, selectRank } from "../core/select";
import { Doubles } from "../core/span";
import { countEqualToRank } from "../depth/ranks";
import { Cloud } from "../depth/ties/cloud";
import { orderFan, sharesLine } from "../depth/ties/fan";
import { Vectors } from "../depth/ties/vectors";
import { copyColumn } from "../linear/columns";

/**
 * Whether one value, which occurs more than once, fills a quarter of some column: enough to make two quartiles equal.
 */
export function hasHeavyTie(sample: Sample): bool {
  const start = mark();
  const rows = sample.rows;
  const values = allocate<f64>(rows + 1);
  const quarter = max((rows + 3) / 4, 2);
  let found = false;
  for (let j = 0; j < sample.columns; j++) {
    copyColumn(sample.data, rows, sample.columns, j, values);
    // In sorted order, such a run covers one of these ranks.
    for (let rank = quarter - 1; rank < rows && !found; rank += quarter)
      found = countEqualToRank(values, rows, rank) >= quarter;
  }
  release(start);
  return found;
}

/** The most rows of a planar cloud that lie on one line through `point`, which is in the user's units. */
export function mostRowsInLine(cloud: Cloud, point: Doubles): i32 {
  const start = mark();
  const offsets = Vectors.create(cloud.rows, 2);
  const byAngle = allocate<u64>(cloud.rows);
  cloud.offsetsFromPoint(point, offsets);
  const apart = orderFan(offsets, byAngle);
  let longest = 0;
  for (let i = 0, run = 0; i < apart; i++) {
    run = sharesLine(byAngle[i]) ? run + 1 : 1;
    longest = max(longest, run);
  }
  release(start);
  return longest + cloud.rows - apart;
}

/**
 * The median distance from `center` of the values in a column that differ from it, after the `trimmed` farthest are set
 * aside; or 0 if none is left. It is 1 for a 0/1 column, and close to the MAD for a column without ties.
 */
export function medianNonzeroDeviation(sample: Sample, column: i32, center: f64, trimmed: i32): f64 {
  const start = mark();
  const deviations = allocate<f64>(sample.rows + 1);
  let count = 0;
  for (let i = 0; i < sample.rows; i++) {
    deviations[count] = abs(sample.row(i)[column] - center);
    count += i32(deviations[count] > 0);
  }
  let deviation = 0.0;
  if (count > trimmed) {
    selectRank(deviations, count, count - trimmed - 1);
    deviation = median(deviations, count - trimmed);
  }
  release(start);
  return deviation;
}
