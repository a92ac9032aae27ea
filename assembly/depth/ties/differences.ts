// An end time in milliseconds is so close to its start, for their spread, that the tie rule would take some rows for
// coplanar that are not. Their difference is exact if both are short decimals, and changes no affine invariant depth. So
// it takes the place of the later column.
import { create, filled, zeros } from "../../core/arena";
import { Sample } from "../../core/sample";
import { Doubles, Ints } from "../../core/span";
import { EXACT_LIMIT, wholeFactor } from "./decimals";
import { offsetError } from "./rule";

/** Two columns are close if their difference changes this many times less, from row to row, than they do. */
const CLOSE: f64 = 4096;
/** That must hold in most of this many pairs of rows. The others may hold codes, or unusually long durations. */
const PROBES = 16;

@unmanaged
export class Differences {
  /** By column: the column that is taken from it, or −1; and the `wholeFactor` of the two. */
  partners: Ints;
  private factors: Doubles;

  /** Writes the differences over the sample. Null if there are none. */
  static take(sample: Sample): Differences | null {
    const differences = create<Differences>();
    const partners = (differences.partners = filled<i32>(sample.columns, -1));
    differences.factors = zeros<f64>(sample.columns);
    let found = false;
    for (let j = 1; j < sample.columns; j++) {
      for (let k = 0; k < j && partners[j] < 0; k++) {
        if (partners[k] >= 0 || !areClose(sample, j, k, 0)) continue;
        const factor = (differences.factors[j] = sharedFactor(sample, j, k));
        if (factor == Infinity || !areClose(sample, j, k, 1 / factor)) continue;
        partners[j] = k;
        for (let i = 0; i < sample.rows; i++) sample.row(i)[j] = differences.of(sample.row(i), j);
        found = true;
      }
    }
    return found ? differences : null;
  }

  /** Whether a point's difference in column j is exact, as the rows' are. */
  isExact(point: Doubles, j: i32): bool {
    const factor = this.factors[j];
    return wholeFactor(point[this.partners[j]], wholeFactor(point[j], factor)) == factor;
  }

  /** What stands for a point's value in column j. A difference that is a short decimal but for rounding becomes one. */
  of(point: Doubles, j: i32): f64 {
    const k = this.partners[j];
    if (k < 0) return point[j];
    const difference = point[j] - point[k];
    const decimal = nearest(difference * this.factors[j]) / this.factors[j];
    return abs(difference - decimal) <= differenceError(point[j], point[k]) ? decimal : difference;
  }
}

/** The rounding in a − b: each may be as far from a decimal as `wholeFactor` allows. */
function differenceError(a: f64, b: f64): f64 {
  return 2 * offsetError(a, b, 0);
}

/** Differences count as changing by one `unit` of their last place at least, so two ratings that often agree are not close. */
function areClose(sample: Sample, j: i32, k: i32, unit: f64): bool {
  const step = max(sample.rows / (PROBES + 1), 1);
  let balance = 0;
  for (let i = step; i < sample.rows && i <= PROBES * step; i += step) {
    const change = sample.row(i)[k] - sample.row(i - step)[k];
    const other = sample.row(i)[j] - sample.row(i - step)[j];
    if (change != 0) balance += CLOSE * max(abs(other - change), unit) < abs(change) ? 1 : -1;
  }
  return balance > 0;
}

/** Infinite unless every difference between the two columns is exact. */
function sharedFactor(sample: Sample, j: i32, k: i32): f64 {
  let factor = 1.0;
  let largest = 0.0;
  for (let i = 0; i < sample.rows; i++) {
    const row = sample.row(i);
    factor = wholeFactor(row[k], wholeFactor(row[j], factor));
    largest = max(largest, abs(row[j]) + abs(row[k]));
  }
  return largest * factor < EXACT_LIMIT ? factor : Infinity;
}
