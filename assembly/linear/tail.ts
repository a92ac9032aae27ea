// P-values and cut-offs from the sorted scores of reference rows, which assume no distribution of the rows.
//
// Among the scores, a p-value is a rank. Beyond them it follows a normal tail on the log scale, which is fitted to their
// median and an upper quantile. A cluster of scores that stands apart, with up to a quarter of them, is left out first.
import { create } from "../core/arena";
import { sortDoubles } from "../core/sort";
import { countUpTo } from "../core/sorted";
import { Doubles } from "../core/span";
import { logNormalTail, normalDeviate } from "./normal";

/** Scores that agree to this share are tied, as a change of units may round them apart. */
const TIED = 1e-6;
/** Stands in for a score of 0, which has no logarithm. */
const LEAST_SCORE = 1e-300;
/** The quantile that a tail is fitted to: high enough to feel a long tail, and below a tenth of stray outliers. */
const TAIL_LEVEL = 0.85;
/** Scores stand apart if they lie beyond a valley, and this many standard deviations up the tail of those before it. */
const APART: f64 = 3;
/** A valley is a stretch with a hundredth of the scores, and a slope the twentieth on either side of it. */
const VALLEY_SHARE = 0.01;
const SLOPE_SHARE = 0.05;
/** Chance leaves gaps that are longer than a slope of fewer rows. */
export const FEWEST_IN_SLOPE = 6;
/** On the log scale, a valley is this many times as long as the slope before it, or as that of a tight cluster after it. */
const TIMES_SLOPE_BEFORE = 1.5;
const TIMES_SLOPE_AFTER: f64 = 4;
/** A tail that is fitted to n scores is uncertain. A cut-off goes out by this over n, much as Student's t does. */
const SMALL_SAMPLE_WIDENING: f64 = 7;

/** A normal distribution of the scores' logarithms. */
@unmanaged
export class Tail {
  center: f64 = 0;
  spread: f64 = 0;
  /** The number of scores that do not stand apart. */
  kept: i32 = 0;

  /** How many standard deviations up a score lies. @noinline */
  deviate(score: f64): f64 {
    return (Math.log(max(score, LEAST_SCORE)) - this.center) / this.spread;
  }

  /** The inverse of `deviate`. @noinline */
  scoreAt(deviate: f64): f64 {
    return min(Math.exp(this.center + deviate * this.spread), f64.MAX_VALUE);
  }
}

/** The quantile of level `p` of sorted values, interpolated linearly. @noinline */
export function sortedQuantile(sorted: Doubles, count: i32, p: f64): f64 {
  const place = p * f64(count - 1);
  const below = i32(place);
  return below == count - 1
    ? sorted[below]
    : sorted[below] + (place - f64(below)) * (sorted[below + 1] - sorted[below]);
}

/** Moves the values that are not NaN to the front, in order of size, and returns their number. */
export function sortPresent(values: Doubles, count: i32): i32 {
  let present = 0;
  for (let i = 0; i < count; i++) if (!isNaN(values[i])) values[present++] = values[i];
  sortDoubles(values, present);
  return present;
}

/** How many steps from one sorted value to the next make a valley. */
export function valleySteps(count: i32): i32 {
  return 1 + i32(VALLEY_SHARE * f64(count));
}

export function slopeSteps(count: i32): i32 {
  return max(i32(SLOPE_SHARE * f64(count)), FEWEST_IN_SLOPE);
}

function endsValley(sorted: Doubles, count: i32, place: i32): bool {
  const edge = place - valleySteps(count);
  const slope = slopeSteps(count);
  if (edge < slope || sorted[place] <= sorted[edge] * (1 + TIED)) return false;
  const before = sorted[edge] / sorted[edge - slope];
  const after = place + slope < count ? sorted[place + slope] / sorted[place] : Infinity;
  const valley = sorted[place] / sorted[edge];
  // Most places are settled without a logarithm.
  if (valley <= min(before, after)) return false;
  return Math.log(valley) > min(TIMES_SLOPE_BEFORE * Math.log(before), TIMES_SLOPE_AFTER * Math.log(after));
}

/**
 * Fits a tail through the median and the quantile of this `level`, without the scores that stand apart. A fifth of
 * outliers would otherwise widen it enough to hide in it. `leastSpread` keeps tied scores from making it too narrow.
 */
export function fitTailAt(sorted: Doubles, count: i32, leastSpread: f64, level: f64): Tail {
  const tail = create<Tail>();
  const deviate = normalDeviate(Math.log(1 - level));
  for (let kept = count - count / 4; kept <= count; kept++) {
    if (kept < count && !endsValley(sorted, count, kept)) continue;
    tail.kept = kept;
    tail.center = Math.log(max(sortedQuantile(sorted, kept, 0.5), LEAST_SCORE));
    const upper = Math.log(max(sortedQuantile(sorted, kept, level), LEAST_SCORE));
    tail.spread = max((upper - tail.center) / deviate, max(leastSpread, TIED));
    if (kept < count && tail.deviate(sorted[kept]) > APART) break;
  }
  return tail;
}

export function fitTail(sorted: Doubles, count: i32, leastSpread: f64): Tail {
  return fitTailAt(sorted, count, leastSpread, TAIL_LEVEL);
}

/** The score that a share `rate` of the tail's distribution exceeds. */
export function tailCutoff(tail: Tail, rate: f64): f64 {
  return tail.scoreAt(normalDeviate(Math.log(rate)) * (1 + SMALL_SAMPLE_WIDENING / f64(tail.kept)));
}

/** The highest score whose p-value is over `rate`. */
export function rankCutoff(sorted: Doubles, count: i32, tail: Tail, rate: f64): f64 {
  const above = min(i32(rate * f64(count + 1)), count);
  if (above > 0) return sorted[count - above] * (1 + TIED);
  const largest = sorted[count - 1] * (1 + TIED);
  return tail.scoreAt(normalDeviate(Math.log(rate * f64(count + 1)) + logNormalTail(tail.deviate(largest))));
}

/** Writes each score's p-value: NaN for NaN. `out` may be `scores`. */
export function pValues(sorted: Doubles, count: i32, tail: Tail, scores: Doubles, total: i32, out: Doubles): void {
  const logLargest = logNormalTail(tail.deviate(sorted[count - 1] * (1 + TIED)));
  for (let i = 0; i < total; i++) {
    const score = scores[i];
    const below = score > 0 ? countUpTo(sorted, count, score / (1 + TIED)) : 0;
    const beyond = below < count ? 1 : Math.exp(min(logNormalTail(tail.deviate(score)) - logLargest, 0));
    out[i] = isNaN(score) ? NaN : (beyond * f64(count - below + 1)) / f64(count + 1);
  }
}
