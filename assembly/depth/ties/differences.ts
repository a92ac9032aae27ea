// An end time in milliseconds is so close to its start, for their spread, that the tie rule would take some rows for
// coplanar that are not. Their difference is exact if both are short decimals, and changes no affine invariant depth. So
// it takes the place of the later column.
import { create, filled, zeros } from "../../core/arena";
import { Sample } from "../../core/sample";
import { Doubles, Ints } from "../../core/span";
import { EXACT_LIMIT, wholeFactor } from "./decimals";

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
        if (
          partners[k] >= 0 ||
          !areClose(sample, j, k) ||
          (differences.factors[j] = sharedFactor(sample, j, k)) == Infinity
        )
          continue;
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

  /** What stands for a point's value in column j. */
  of(point: Doubles, j: i32): f64 {
    const k = this.partners[j];
    if (k < 0) return point[j];
    return this.isExact(point, j)
      ? nearest((point[j] - point[k]) * this.factors[j]) / this.factors[j]
      : point[j] - point[k];
  }
}

function areClose(sample: Sample, j: i32, k: i32): bool {
  const step = max(sample.rows / (PROBES + 1), 1);
  let balance = 0;
  for (let i = step; i < sample.rows && i <= PROBES * step; i += step) {
    const change = sample.row(i)[k] - sample.row(i - step)[k];
    const other = sample.row(i)[j] - sample.row(i - step)[j];
    if (change != 0) balance += CLOSE * abs(other - change) < abs(change) ? 1 : -1;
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
