// With one predictor every split is a place in the order of x, so the bound over all of them is exact and cheap. Let S be
// the running sum of the residuals' signs, of which P are positive and N negative. Then
//
//   depth = n − max(P − least S, N + greatest S),
//
// where S is read only between unequal values of x. A row whose sign is open counts as 0. Only the extremes of S between
// one open row and the next are kept, so a step costs time in the open rows alone.
import { allocate, create } from "../core/arena";
import { Ints } from "../core/span";
import { Cloud } from "../depth/ties/cloud";

/** Stands for the extremes of a stretch that has no place to split. No sum of signs comes near it. */
const NO_SPLIT = 1 << 30;

@unmanaged
export class RunningSums {
  positives: i32 = 0;
  negatives: i32 = 0;
  /** For the stretch before each open row, and that after the last. */
  least: Ints;
  greatest: Ints;
  /** How many rows may stay in a nonfit. */
  staying: i32 = 0;

  /** Every row is open. They must be in the order of x. */
  static open(x: Cloud): RunningSums {
    const sums = RunningSums.create(x.rows);
    const values = x.column(0);
    for (let i = 0; i <= x.rows; i++) {
      const isTied = i > 0 && i < x.rows && x.compare(values[i], values[i - 1], 0) == 0;
      sums.least[i] = isTied ? NO_SPLIT : 0;
      sums.greatest[i] = -sums.least[i];
    }
    return sums;
  }

  static create(open: i32): RunningSums {
    const sums = create<RunningSums>();
    sums.least = allocate<i32>(open + 1);
    sums.greatest = allocate<i32>(open + 1);
    return sums;
  }

  /** The sums once the `count` open rows have these signs, which leave some `open`. */
  withSigns(signs: Ints, count: i32, open: i32): RunningSums {
    const next = RunningSums.create(open);
    const lows = this.least;
    const highs = this.greatest;
    const nextLows = next.least;
    const nextHighs = next.greatest;
    let sum = 0;
    let kept = 0;
    let low = lows[0];
    let high = highs[0];
    for (let i = 0; i < count; i++) {
      const sign = signs[i];
      nextLows[kept] = low;
      nextHighs[kept] = high;
      kept += i32(sign == 0);
      sum += sign;
      low = min(sign == 0 ? i32.MAX_VALUE : low, lows[i + 1] + sum);
      high = max(sign == 0 ? i32.MIN_VALUE : high, highs[i + 1] + sum);
    }
    nextLows[kept] = low;
    nextHighs[kept] = high;
    for (let i = 0; i < open; i++) {
      low = min(low, nextLows[i]);
      high = max(high, nextHighs[i]);
    }
    next.positives = this.positives + (count - open + sum) / 2;
    next.negatives = this.negatives + (count - open - sum) / 2;
    next.staying = max(next.positives - low, next.negatives + high);
    return next;
  }
}
