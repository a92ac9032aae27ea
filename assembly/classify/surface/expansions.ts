// The sigmoid between two bins as a polynomial. For places u and v in [−1, 1] within bins whose keys differ by `gap`,
//
//   σ(2·gap + u − v) ≈ Σₖ Σₗ table[l][k] · uᵏ · vˡ
//
// by interpolation at Chebyshev nodes. The sigmoid is flatter between distant bins, so their tables are smaller.
import { allocate, mark, release } from "../../core/arena";
import { Doubles } from "../../core/span";
import { SATURATION, sigmoids } from "./sigmoid";

/** So that a place from −1 to 1 within a bin is in the units of the heights. */
export const BIN_WIDTH: f64 = 2;
/** The most powers that a table has, and the length of its rows. */
export const POWERS = 14;
/** Between bins that are farther apart, the sigmoid is 0 or 1. */
export const WIDEST_GAP = i32(SATURATION / BIN_WIDTH);

/** A table for each gap. They are constants, worked out on first use. */
const TABLES = memory.data(8 * (2 * WIDEST_GAP + 1) * POWERS * POWERS, 16);

/** An even number, enough for slopes that are right to 1e-9. */
export function powersAt(gap: i32): i32 {
  return POWERS - 2 * (max(abs(gap) - 1, 0) / 2);
}

export function tableAt(gap: i32): Doubles {
  return changetype<Doubles>(TABLES).row(gap + WIDEST_GAP, POWERS * POWERS);
}

export function prepareTables(): void {
  if (tableAt(WIDEST_GAP)[0] != 0) return;
  const start = mark();
  const nodes = allocate<f64>(POWERS);
  for (let gap = -WIDEST_GAP; gap <= WIDEST_GAP; gap++) {
    const table = tableAt(gap);
    const size = powersAt(gap);
    for (let k = 0; k < size; k++) nodes[k] = cosine((Math.PI * (f64(k) + 0.5)) / f64(size));
    for (let l = 0; l < size; l++) {
      const row = table.row(l, POWERS);
      for (let k = 0; k < size; k++) row[k] = BIN_WIDTH * f64(gap) + nodes[k] - nodes[l];
      sigmoids(row, size, 1, row);
      interpolate(nodes, size, row, 1);
    }
    for (let k = 0; k < size; k++) interpolate(nodes, size, table.from(k), POWERS);
  }
  release(start);
}

/** By its series, which up to π is exact to rounding after 15 terms. `Math.cos` would add a kilobyte for larger angles. */
function cosine(angle: f64): f64 {
  let sum = 1.0;
  for (let k = 30; k > 0; k -= 2) sum = 1 - (sum * angle * angle) / f64(k * (k - 1));
  return sum;
}

/** Replaces a polynomial's values at the nodes by its coefficients (Björck and Pereyra 1970). */
function interpolate(nodes: Doubles, size: i32, values: Doubles, stride: i32): void {
  for (let k = 1; k < size; k++) {
    for (let i = size - 1; i >= k; i--) {
      values[i * stride] = (values[i * stride] - values[(i - 1) * stride]) / (nodes[i] - nodes[i - k]);
    }
  }
  for (let k = size - 2; k >= 0; k--) {
    for (let i = k; i < size - 1; i++) values[i * stride] -= nodes[k] * values[(i + 1) * stride];
  }
}
