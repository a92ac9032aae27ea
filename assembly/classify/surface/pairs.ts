// The smoothed U: the mean of σ(a − b) over all pairs of a first-class height a and a second-class height b.
//
// A height so far from the whole other class that σ is 0 or 1 only needs counting, which leaves few when the classes
// are well apart. The rest go pair by pair if that is cheaper, and otherwise through bins, so the cost is O(n₁ + n₂).
import { allocate, mark, release, zeros } from "../../core/arena";
import { exponentials } from "../../core/exponential";
import { laneMax, laneMin, laneSum } from "../../core/math";
import { keepBetween } from "../../core/select";
import { Doubles } from "../../core/span";
import { sumByBins } from "./bins";
import { SATURATION, slopesAt } from "./sigmoid";

/** Heights that span more would overflow in a product of two exponentials. */
const WIDEST_SPAN: f64 = 600;
/** About e³⁴⁵: so far above every exponential that its σ is 0 to rounding, and still finite in that product. */
const PADDING: f64 = 1e150;
/** What the bins cost, as measured, in pairs: for each height, and for each unit of the heights' span. */
const PAIRS_PER_HEIGHT: f64 = 12;
const PAIRS_PER_UNIT: f64 = 400;

/** Returns Σ σ(a − b), and replaces each height by the sum of σ′(a − b) over its pairs. */
export function sumPairs(a: Doubles, aCount: i32, b: Doubles, bCount: i32): f64 {
  const start = mark();
  const aEnds = extremes(a, aCount);
  const bEnds = extremes(b, bCount);
  const low = laneMax(f64x2.shuffle(aEnds, bEnds, 0, 2)) - SATURATION;
  const high = laneMin(f64x2.shuffle(aEnds, bEnds, 1, 3)) + SATURATION;

  const aNear = allocate<f64>(aCount + 1);
  const bNear = allocate<f64>(bCount + 1);
  const aSplit = keepBetween(a, aCount, low, high, aNear);
  const bSplit = keepBetween(b, bCount, low, high, bNear);
  const aKept = aSplit.kept;
  const bKept = bSplit.kept;
  // Only one class can have heights above `high`, and only one below `low`.
  const aAbove = aCount - aSplit.below - aKept;
  let sum = f64(aAbove) * f64(bCount) + f64(aCount - aAbove) * f64(bSplit.below);

  const span = high - low;
  const binsCost = PAIRS_PER_HEIGHT * f64(aKept + bKept) + PAIRS_PER_UNIT * span;
  if (span <= WIDEST_SPAN && f64(aKept) * f64(bKept) <= max(binsCost, 0)) {
    sum += sumOneByOne(aNear, aKept, bNear, bKept, low + span / 2);
  } else sum += sumByBins(aNear, aKept, bNear, bKept);

  restore(a, aCount, low, high, aNear);
  restore(b, bCount, low, high, bNear);
  release(start);
  return sum;
}

/** The least value in lane 0 and the greatest in lane 1. */
function extremes(values: Doubles, count: i32): v128 {
  let least = values.splat(count - 1);
  let greatest = least;
  for (let i = 0; i + 1 < count; i += 2) {
    least = f64x2.pmin(least, values.lanes(i));
    greatest = f64x2.pmax(greatest, values.lanes(i));
  }
  return f64x2(laneMin(least), laneMax(greatest));
}

/** Puts the kept values' slopes in their places, and 0 in the others. */
function restore(values: Doubles, count: i32, low: f64, high: f64, slopes: Doubles): void {
  for (let i = 0, next = 0; i < count; i++) {
    const kept = i32(values[i] >= low) & i32(values[i] <= high);
    values[i] = reinterpret<f64>(reinterpret<i64>(slopes[next]) & -i64(kept));
    next += kept;
  }
}

/**
 * As `sumByBins`, by σ(a − b) = eᵃ / (eᵃ + eᵇ). Divisions are most of the time, so two pairs share one. Both lists have
 * room for one more value.
 */
function sumOneByOne(a: Doubles, aCount: i32, b: Doubles, bCount: i32, middle: f64): f64 {
  const bSlopes = zeros<f64>(bCount + 1);
  exponentiate(a, aCount, middle);
  exponentiate(b, bCount, middle);
  a[aCount] = 0;
  b[bCount] = PADDING;
  let sum = f64x2.splat(0);
  for (let i = 0; i < aCount; i += 2) {
    const first = a.splat(i);
    const second = a.splat(i + 1);
    let firstSlope = f64x2.splat(0);
    let secondSlope = firstSlope;
    for (let j = 0; j < bCount; j += 2) {
      const firstTotal = f64x2.add(first, b.lanes(j));
      const secondTotal = f64x2.add(second, b.lanes(j));
      const reciprocal = f64x2.div(f64x2.splat(1), f64x2.mul(firstTotal, secondTotal));
      const upper = f64x2.mul(f64x2.mul(first, secondTotal), reciprocal);
      const lower = f64x2.mul(f64x2.mul(second, firstTotal), reciprocal);
      const upperSlopes = slopesAt(upper);
      const lowerSlopes = slopesAt(lower);
      sum = f64x2.add(sum, f64x2.add(upper, lower));
      firstSlope = f64x2.add(firstSlope, upperSlopes);
      secondSlope = f64x2.add(secondSlope, lowerSlopes);
      bSlopes.setLanes(j, f64x2.add(bSlopes.lanes(j), f64x2.add(upperSlopes, lowerSlopes)));
    }
    a[i] = laneSum(firstSlope);
    a[i + 1] = laneSum(secondSlope);
  }
  b.copy(bSlopes, bCount);
  return laneSum(sum);
}

/** Replaces each value by exp(value − middle). */
function exponentiate(values: Doubles, count: i32, middle: f64): void {
  values[count] = middle;
  for (let i = 0; i < count; i += 2) {
    const offsets = f64x2.sub(values.lanes(i), f64x2.splat(middle));
    values.setLanes(i, inline.always(exponentials(offsets)));
  }
}
