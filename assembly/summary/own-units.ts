// Units that the data choose for themselves, so that a search takes the same path whatever units they came in.
import { binaryScale, EPSILON } from "../core/math";
import { Sample } from "../core/sample";
import { Doubles } from "../core/span";

/** Ratings and counts become simple fractions. These get the same bits every time, as rounding would break their ties. */
const DENOMINATOR: f64 = 5040;
const LARGEST_FRACTION: f64 = 64;
const ROUNDING: f64 = 32 * EPSILON;

/**
 * Divides each column by its first step away from its first value, and then by the power of two that brings its `spreads`
 * near 1. Writes what it was divided by in all.
 */
export function toOwnUnits(sample: Sample, spreads: Doubles, units: Doubles): void {
  for (let j = 0; j < sample.columns; j++) {
    let step = 0.0;
    for (let i = 1; i < sample.rows && step == 0; i++) step = sample.row(i)[j] - sample.row(0)[j];
    if (step == 0) step = 1;
    const power = spreads[j] > 0 ? binaryScale(spreads[j] / abs(step)) : 1;
    units[j] = step / power;
    for (let i = 0; i < sample.rows; i++) {
      const value = sample.row(i)[j] / step;
      const fraction = nearest(value * DENOMINATOR) / DENOMINATOR;
      const isFraction = abs(value) < LARGEST_FRACTION && abs(fraction - value) <= ROUNDING * abs(value);
      sample.row(i)[j] = (isFraction ? fraction : value) * power;
    }
  }
}
