// The depth criteria for many classes at once, on the scores of rows that were left out. A class's margin at a row is
// its score and offset less the highest of the others. Both count rows, so a wild one costs no more than any other miss.
import { allocate, mark, release } from "../../core/arena";
import { Sample, sampleOf } from "../../core/sample";
import { Doubles } from "../../core/span";
import { createScoredRows, misorderedShare, ScoredRows } from "../scored-rows";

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

/** H-depth's: the share of pairs whose margins are in the wrong order. */
export function misorderedMargins(rows: ScoredRows, offsets: Doubles): f64 {
  const start = mark();
  const margins = sampleOf(marginsOf(rows.scores, offsets), rows.scores.rows, rows.scores.columns);
  const share = misorderedShare(createScoredRows(margins, rows.labels, rows.weights));
  release(start);
  return share;
}
