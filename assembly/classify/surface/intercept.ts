// The constant term that minimises the prior-weighted training error, by one sweep over the sorted heights.
import { Doubles } from "../../core/span";
import { TwoClassSample, ClassPanels } from "./two-class-sample";

/** Errors closer than this share of one row's weight are equal: they differ by rounding alone. */
const SAME_ERROR: f64 = 1e-6;
/** So are heights closer than this share of their size. */
const SAME_HEIGHT: f64 = 1e-9;
/** Heights that spread by this share of their size still leave 100,000 places for a cut. */
const LEAST_SPREAD: f64 = 1e-4;
/** Those that spread by this share, some tens of a double's last place, do so by rounding alone. */
const ROUNDING: f64 = 1e-14;

/** Sets the constant term. The surface then passes through no row, and may leave them all on one side. */
export function fitIntercept(pair: TwoClassSample, coefficients: Doubles): void {
  coefficients[0] = 0;
  pair.measureInOrder(coefficients);
  const offset = removeOffset(pair.first, pair.second);
  // Where several cuts tie, take the one nearest to the middle of them.
  coefficients[0] = -bestCut(pair, bestCut(pair, NaN)) - offset;
}

/**
 * Across a thin direction, sorted heights share an offset so large that they would all count as equal. Subtracts and
 * returns it.
 */
function removeOffset(first: ClassPanels, second: ClassPanels): f64 {
  const a = first.heights;
  const offset = a[first.rows / 2];
  const spread = abs(offset - second.heights[second.rows / 2]) + (a[(3 * first.rows) / 4] - a[first.rows / 4]);
  if (spread >= LEAST_SPREAD * abs(offset) || spread <= ROUNDING * abs(offset)) return 0;
  for (let i = 0; i < first.rows; i++) a[i] -= offset;
  for (let i = 0; i < second.rows; i++) second.heights[i] -= offset;
  return offset;
}

/**
 * Of the cuts between sorted heights that have the least error, the one nearest to `wanted` or, if that is NaN, their
 * middle.
 */
function bestCut(pair: TwoClassSample, wanted: f64): f64 {
  const a = pair.first.heights;
  const b = pair.second.heights;
  const aCount = pair.first.rows;
  const bCount = pair.second.rows;
  const aWeight = pair.first.weight;
  const bWeight = pair.second.weight;
  const slack = SAME_ERROR * min(aWeight, bWeight);
  const spread = abs(a[aCount / 2]) + abs(b[bCount / 2]) + (a[(3 * aCount) / 4] - a[aCount / 4]);
  // How far a cut beyond all the rows stays from them.
  const clearance = spread > 0 ? spread : 1;

  let least = Infinity;
  let lowest = 0.0;
  let highest = 0.0;
  let nearest = 0.0;
  let below = -Infinity;
  for (let i = 0, j = 0; below < Infinity;) {
    const nextA = i < aCount ? a[i] : Infinity;
    const nextB = j < bCount ? b[j] : Infinity;
    const above = nextA < nextB ? nextA : nextB;
    const error = aWeight * f64(i) + bWeight * f64(bCount - j);
    if (error < least + slack && above - below > SAME_HEIGHT * (min(abs(above), abs(below)) + clearance)) {
      let cut = (below + above) / 2;
      if (below == -Infinity) cut = above - abs(above) - clearance;
      if (above == Infinity) cut = below + abs(below) + clearance;
      if (error < least - slack) {
        least = error;
        lowest = nearest = cut;
      }
      highest = cut;
      // Of two cuts that are equally near, rounding must not choose.
      if (abs(cut - wanted) < abs(nearest - wanted) * (1 - SAME_ERROR)) nearest = cut;
    }
    below = above;
    i += i32(nextA < nextB);
    j += i32(nextA >= nextB);
  }
  return isNaN(wanted) ? (lowest + highest) / 2 : nearest;
}
