// From the surfaces' heights to a score for each class. A point's heights are log-odds, one for each pair of classes in
// the order (0, 1), (0, 2), …, (1, 2), …, positive for the earlier class. The table of them has a row for each pair.
import { allocate, mark, release } from "../../core/arena";
import { Doubles } from "../../core/span";
import { scale } from "../../linear/vector";

/**
 * Coupling ends when no probability moves by this share of itself, or after so many sweeps if the pairs are at odds.
 */
const SETTLED: f64 = 1e-10;
const MOST_SWEEPS = 100;
/** Log-odds level off towards this, where a probability would round to 1, but never quite tie. */
const MOST_LOG_ODDS: f64 = 36;
/** Up to this they are left as they are. */
const PLAIN_LOG_ODDS: f64 = 30;

/**
 * Friedman's (1996) rule. A score is the number of pairs won, plus a fraction that grows with the class's heights and
 * so settles ties.
 */
export function countVotes(heights: Doubles, stride: i32, count: i32, classes: i32, scores: Doubles): void {
  const share = 0.5 / f64(classes - 1);
  for (let cell = 0; cell < count * classes; cell++) scores[cell] = 0.5 * f64(classes);
  for (let a = 0; a < classes; a++) {
    for (let b = a + 1; b < classes; b++, heights = heights.from(stride)) {
      for (let i = 0; i < count; i++) {
        const height = heights[i];
        // Unlike a sigmoid, this still tells large heights apart.
        const lead = 0.5 * f64(i32(height > 0) - i32(height < 0)) + (share * height) / (2 + abs(height));
        scores[i * classes + a] += lead;
        scores[i * classes + b] -= lead;
      }
    }
  }
}

/**
 * Hastie and Tibshirani's (1998) coupling: the probabilities p whose ratios p[a] / (p[a] + p[b]) are closest to the
 * pairs' own. Newman's (2023) iteration finds them in a few sweeps, at O(classes²) each.
 */
export function coupleOdds(heights: Doubles, stride: i32, count: i32, classes: i32, scores: Doubles): void {
  const start = mark();
  const wins = allocate<f64>(classes, classes);
  for (let i = 0; i < count; i++) {
    for (let a = 0, pair = 0; a < classes; a++) {
      wins[a * classes + a] = 0;
      for (let b = a + 1; b < classes; b++, pair++) {
        const height = heights[pair * stride + i];
        const odds = Math.exp(levelOff(height));
        wins[a * classes + b] = odds / (1 + odds);
        wins[b * classes + a] = 1 / (1 + odds);
      }
    }
    couple(wins, classes, scores.row(i, classes));
  }
  release(start);
}

function levelOff(logOdds: f64): f64 {
  if (abs(logOdds) <= PLAIN_LOG_ODDS) return logOdds;
  return copysign(MOST_LOG_ODDS - ((MOST_LOG_ODDS - PLAIN_LOG_ODDS) * PLAIN_LOG_ODDS) / abs(logOdds), logOdds);
}

/** Writes the probabilities `p` for one point, where wins[a][b] is that of class a against class b. */
function couple(wins: Doubles, classes: i32, p: Doubles): void {
  for (let a = 0; a < classes; a++) p[a] = 1 / f64(classes);
  for (let sweep = 0, moved = 1.0; sweep < MOST_SWEEPS && moved > SETTLED; sweep++) {
    let sum = 0.0;
    moved = 0;
    for (let a = 0; a < classes; a++) {
      let gained = 0.0;
      let lost = 0.0;
      for (let b = 0; b < classes; b++) {
        const weight = 1 / (p[a] + p[b]);
        gained += wins[a * classes + b] * p[b] * weight;
        lost += wins[b * classes + a] * weight;
      }
      const next = gained / lost;
      moved = max(moved, abs(next - p[a]) / next);
      sum += p[a] = next;
    }
    scale(p, 1 / sum, classes);
  }
}
