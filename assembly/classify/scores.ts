// Tables of scores, with a row per point and a column per class.
import { Doubles, Ints } from "../core/span";
import { addScaled, scale } from "../linear/vector";

/** Added to the score of the class that a classifier chose, so that a tie which it settled stays settled. */
const TIE_BREAK: f64 = 1e-9;

/** Fills a column with `factor` times some values, which it keeps finite. */
export function setColumn(scores: Doubles, count: i32, classes: i32, column: i32, factor: f64, values: Doubles): void {
  for (let i = 0; i < count; i++) scores[i * classes + column] = factor * min(values[i], f64.MAX_VALUE);
}

/** Turns log-odds, each raised by its class's offset, into probabilities. */
export function posteriors(scores: Doubles, count: i32, classes: i32, offsets: Doubles): void {
  for (let i = 0; i < count; i++) {
    const row = scores.row(i, classes);
    let highest = -Infinity;
    for (let k = 0; k < classes; k++) highest = max(highest, (row[k] += offsets[k]));
    let sum = 0.0;
    for (let k = 0; k < classes; k++) sum += row[k] = row[k] < highest ? Math.exp(row[k] - highest) : 1;
    for (let k = 0; k < classes; k++) row[k] /= sum;
  }
}

/** The first class with the highest score, for each point. */
export function highestScores(scores: Doubles, count: i32, classes: i32, winners: Ints): void {
  for (let i = 0; i < count; i++) {
    const row = scores.row(i, classes);
    let winner = 0;
    for (let k = 1; k < classes; k++) winner = select(k, winner, row[k] > row[winner]);
    winners[i] = winner;
  }
}

/** Multiplies each class's scores by its factor, and scales each row to add up to 1. The winner keeps a tie. */
export function correctForPriors(scores: Doubles, count: i32, classes: i32, factors: Doubles, winners: Ints): void {
  for (let i = 0; i < count; i++) {
    const row = scores.row(i, classes);
    row[winners[i]] += TIE_BREAK;
    let sum = 0.0;
    for (let k = 0; k < classes; k++) sum += row[k] *= factors[k];
    scale(row, 1 / sum, classes);
  }
}

export function clearScores(scores: Doubles, cells: i32): void {
  scores.clear(cells);
}

/** Adds `weight` times the cells of `own` to `scores`. */
export function addScores(scores: Doubles, cells: i32, weight: f64, own: Doubles): void {
  addScaled(scores, weight, own, cells);
}
