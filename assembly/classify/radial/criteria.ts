// The depth criteria for many classes at once, on the scores of rows that were left out. A class's margin at a row is
// its score and offset less the highest of the others. Both count rows, so a wild one costs no more than any other miss.
import { allocate, create, mark, release } from "../../core/arena";
import { Sample } from "../../core/sample";
import { sortDoubles } from "../../core/sort";
import { countBelow, countUpTo } from "../../core/sorted";
import { Doubles, Ints } from "../../core/span";

/** Rows with a row of class scores each. */
@unmanaged
export class ScoredRows {
  scores: Sample;
  labels: Ints;
  /** By class, what one of its rows counts for. */
  weights: Doubles;
}

export function createScoredRows(scores: Sample, labels: Ints, weights: Doubles): ScoredRows {
  const rows = create<ScoredRows>();
  rows.scores = scores;
  rows.labels = labels;
  rows.weights = weights;
  return rows;
}

function marginsOf(scores: Sample, offsets: Doubles): Doubles {
  const margins = allocate<f64>(scores.rows, scores.columns);
  for (let i = 0; i < scores.rows; i++) {
    const row = margins.row(i, scores.columns);
    let highest = -Infinity;
    let second = -Infinity;
    for (let k = 0; k < scores.columns; k++) {
      row[k] = scores.row(i)[k] + offsets[k];
      second = max(second, min(highest, row[k]));
      highest = max(highest, row[k]);
    }
    for (let k = 0; k < scores.columns; k++) row[k] -= row[k] == highest ? second : highest;
  }
  return margins;
}

/** R-depth's: the misclassified rows, each counted by a sigmoid that is twice as steep as its log-odds. */
export function smoothedMisses(rows: ScoredRows, offsets: Doubles): f64 {
  const start = mark();
  const margins = marginsOf(rows.scores, offsets);
  let misses = 0.0;
  for (let i = 0; i < rows.scores.rows; i++) {
    const label = rows.labels[i];
    misses += rows.weights[label] / (1 + Math.exp(2 * margins[i * rows.scores.columns + label]));
  }
  release(start);
  return misses;
}

/** H-depth's: each row counts by the share of the other classes' rows that have a higher margin for its class. */
export function misorderedRows(rows: ScoredRows, offsets: Doubles): f64 {
  const start = mark();
  const count = rows.scores.rows;
  const classes = rows.scores.columns;
  const margins = marginsOf(rows.scores, offsets);
  const own = allocate<f64>(count);
  const others = allocate<f64>(count);
  let misordered = 0.0;
  for (let k = 0; k < classes; k++) {
    let size = 0;
    for (let i = 0; i < count; i++) {
      if (rows.labels[i] == k) own[size++] = margins[i * classes + k];
      else others[i - size] = margins[i * classes + k];
    }
    if (size == 0 || size == count) continue;
    sortDoubles(own, size);
    let pairs = 0.0;
    for (let i = 0; i < count - size; i++) pairs += midRank(own, size, others[i]);
    misordered += (rows.weights[k] * pairs) / f64(count - size);
  }
  release(start);
  return misordered;
}

/** How many sorted values lie below `value`, with those equal to it as halves. */
function midRank(sorted: Doubles, size: i32, value: f64): f64 {
  return 0.5 * f64(countBelow(sorted, size, value) + countUpTo(sorted, size, value));
}
