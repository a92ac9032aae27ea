// Tells data that have several groups from data with one bulk and a cluster of outliers.
//
// Each column is cut at its valleys, and the rows that no cut separates are a cluster. A cluster is outlying if it has
// under a quarter of the rows while another holds over half. Otherwise it is one of the groups. If that leaves
// one bulk, the columns are cut again at shallower valleys, as the bulk may be several groups that touch.
import { allocate, mark, release, zeros } from "../core/arena";
import { Sample } from "../core/sample";
import { countUpTo } from "../core/sorted";
import { Doubles, Ints } from "../core/span";
import { copyColumn } from "../linear/columns";
import { FEWEST_IN_SLOPE, slopeSteps, sortPresent, valleySteps } from "../linear/tail";
import { Columns } from "./columns";

/**
 * A valley must be longer than the slopes on both sides of it. Slopes of few rows vary more, so it must then be longer
 * by this over their number.
 */
const CHANCE_MARGIN: f64 = 8;
/**
 * Between groups that touch, the density must fall to under a third of that at their peaks: a stretch at each peak holds
 * this many times the rows of a longer one in the valley.
 */
const SLOPES_IN_PEAK = 3;
/** A smaller cluster is no group, even where none holds over half. */
const LEAST_GROUP_SHARE = 0.03;
/** The same where groups touch. Their valleys are less sure, so only a large cluster is saved from being outlying. */
const LEAST_TOUCHING_SHARE = 0.15;
/** Nor is a cluster whose cells mostly lie this many robust standard deviations out: beside it, the rest are one bulk. */
const REMOTE: f64 = 3;
/** A group's mean counts as at most this many robust standard deviations out in a column, which flags no cell. */
const FARTHEST_GROUP: f64 = 2;

export const NO_GROUP = -1;

/** Of two lengths that are equal but for rounding, the first is taken: a later one must be this many times as long. */
const LONGER = 1.01;

/** The middle of the widest step from sorted value `first` to `last`. */
function cutBetween(sorted: Doubles, first: i32, last: i32): f64 {
  let widest = first;
  for (let k = first; k < last; k++)
    if (sorted[k + 1] - sorted[k] > LONGER * (sorted[widest + 1] - sorted[widest])) widest = k;
  return (sorted[widest] + sorted[widest + 1]) / 2;
}

/** The length of the shortest stretch of so many `steps` from sorted value `first` to `last`. */
function shortestStretch(sorted: Doubles, first: i32, last: i32, steps: i32): f64 {
  let shortest = Infinity;
  for (let i = first; i + steps <= last; i++) shortest = min(shortest, sorted[i + steps] - sorted[i]);
  return shortest;
}

/**
 * Writes a cut for each valley that is far emptier than the slopes right beside it, and returns their number. The steps
 * of a discrete column have no slopes. If there is none and groups `mayTouch`, the emptiest stretch in the middle counts if
 * it is far emptier than the peaks on both sides.
 */
function findValleys(sorted: Doubles, count: i32, mayTouch: bool, cuts: Doubles): i32 {
  const floor = valleySteps(count);
  const slope = slopeSteps(count);
  const peak = SLOPES_IN_PEAK * slope;
  const margin = 1 + CHANCE_MARGIN / f64(slope);
  let found = 0;
  let emptiest = 0;
  let longest = 0.0;
  for (let i = slope; i + floor + slope < count; i++) {
    const before = sorted[i] - sorted[i - slope];
    const after = sorted[i + floor + slope] - sorted[i + floor];
    if (before > LONGER * longest && i >= peak + slope && i + peak < count) {
      longest = before;
      emptiest = i;
    }
    if (min(before, after) == 0 || sorted[i + floor] - sorted[i] <= margin * max(before, after)) continue;
    cuts[found++] = cutBetween(sorted, i, min(i + 2 * floor, count - 1));
    i += floor + slope;
  }
  if (found > 0 || !mayTouch || longest == 0) return found;
  const before = shortestStretch(sorted, 0, emptiest - slope, peak);
  const after = shortestStretch(sorted, emptiest, count - 1, peak);
  cuts[0] = cutBetween(sorted, emptiest - slope, emptiest);
  return i32(min(before, after) > 0 && longest > margin * max(before, after));
}

/** Numbers the clusters from 0, and returns how many there are. A gap goes with the column's median. */
function labelClusters(rows: Sample, mayTouch: bool, labels: Ints): i32 {
  const count = rows.rows;
  const sorted = allocate<f64>(count);
  const cuts = allocate<f64>(count);
  let clusters = 1;
  labels.clear(count);
  for (let j = 0; j < rows.columns; j++) {
    copyColumn(rows.data, count, rows.columns, j, sorted);
    const valleys = findValleys(sorted, sortPresent(sorted, count), mayTouch, cuts);
    if (valleys == 0) continue;
    const start = mark();
    const renumbered = zeros<i32>(clusters, valleys + 1);
    clusters = 0;
    for (let i = 0; i < count; i++) {
      const value = rows.row(i)[j];
      const part = labels[i] * (valleys + 1) + countUpTo(cuts, valleys, isNaN(value) ? 0 : value);
      if (renumbered[part] == 0) renumbered[part] = ++clusters;
      labels[i] = renumbered[part] - 1;
    }
    release(start);
  }
  return clusters;
}

/** Widens the sides of each column until no group's mean is more than `FARTHEST_GROUP` of them out. */
function coverGroups(rows: Sample, columns: Columns, labels: Ints, groups: i32): void {
  for (let j = 0; j < rows.columns; j++) {
    for (let group = 0; group < groups; group++) {
      let sum = 0.0;
      let count = 0;
      for (let i = 0; i < rows.rows; i++) {
        const value = rows.row(i)[j];
        if (labels[i] != group || isNaN(value)) continue;
        sum += value;
        count++;
      }
      const mean = sum / f64(max(count, 1));
      const side = 2 * j + i32(mean > 0);
      columns.sides[side] = max(columns.sides[side], abs(mean) / FARTHEST_GROUP);
    }
  }
}

/**
 * Writes each standardised row's group, or `NO_GROUP`, and returns the number of groups: 0 if there is one bulk. The
 * columns' sides are widened to take the groups in.
 */
export function findGroups(rows: Sample, columns: Columns, labels: Ints): i32 {
  const start = mark();
  const groups = labelGroups(rows, columns, false, labels) || labelGroups(rows, columns, true, labels);
  coverGroups(rows, columns, labels, groups);
  release(start);
  return groups;
}

function labelGroups(rows: Sample, columns: Columns, mayTouch: bool, labels: Ints): i32 {
  const count = rows.rows;
  const clusters = labelClusters(rows, mayTouch, labels);
  const sizes = zeros<i32>(clusters);
  const remoteCells = zeros<i32>(clusters);
  let largest = 0;
  for (let i = 0; i < count; i++) {
    largest = max(largest, ++sizes[labels[i]]);
    for (let j = 0; clusters > 1 && j < rows.columns; j++) {
      const spread = (columns.sides[2 * j] + columns.sides[2 * j + 1]) / 2;
      remoteCells[labels[i]] += i32(abs(rows.row(i)[j]) > REMOTE * spread);
    }
  }
  const share = 2 * largest > count ? 0.25 : mayTouch ? LEAST_TOUCHING_SHARE : LEAST_GROUP_SHARE;
  const fewest = max(f64(count) * share, FEWEST_IN_SLOPE);
  const numbers = allocate<i32>(clusters);
  let groups = 0;
  let grouped = 0;
  for (let c = 0; c < clusters; c++) {
    const isGroup = f64(sizes[c]) >= fewest && 2 * remoteCells[c] <= sizes[c] * rows.columns;
    numbers[c] = isGroup ? groups++ : NO_GROUP;
    if (isGroup) grouped += sizes[c];
  }
  // Two groups that touch are screened as well as one bulk.
  if (groups < 2 + i32(mayTouch) || 2 * grouped <= count) groups = 0;
  for (let i = 0; i < count; i++) labels[i] = groups > 0 ? numbers[labels[i]] : NO_GROUP;
  return groups;
}
