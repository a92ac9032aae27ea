// Rows whose classes are known, with the scores that a classifier gave them, and how well those put them in order.
import { allocate, create, mark, release } from "../core/arena";
import { Sample } from "../core/sample";
import { sortDoubles } from "../core/sort";
import { countBelow, countUpTo } from "../core/sorted";
import { Doubles, Ints } from "../core/span";

@unmanaged
export class ScoredRows {
  /** A column for each class. */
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

/**
 * Of the weighted pairs of rows from two classes, the share in which the second row has the higher score for the first
 * row's class, with a tie as a half. In O(n·log n) a class; NaN if there is no pair.
 */
export function misorderedShare(rows: ScoredRows): f64 {
  const start = mark();
  const scores = rows.scores;
  const labels = rows.labels;
  const own = allocate<f64>(scores.rows);
  let misordered = 0.0;
  let pairs = 0.0;
  for (let k = 0; k < scores.columns; k++) {
    let size = 0;
    for (let i = 0; i < scores.rows; i++) if (labels[i] == k) own[size++] = scores.row(i)[k];
    sortDoubles(own, size);
    for (let i = 0; i < scores.rows; i++) {
      if (labels[i] == k) continue;
      const score = scores.row(i)[k];
      const weight = rows.weights[k] * rows.weights[labels[i]];
      misordered += weight * f64(countBelow(own, size, score) + countUpTo(own, size, score));
      pairs += weight * f64(size);
    }
  }
  release(start);
  return misordered / (2 * pairs);
}
