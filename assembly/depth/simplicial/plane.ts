// Simplicial depth in the plane, by counting, in about O(n) a point (after Rousseeuw and Ruts 1996).
//
// A triangle misses the point exactly when its corners fit in an open half-plane. Count it at the first of them,
// anticlockwise: a row with h rows in the half-turn ahead of it is the first corner of C(h, 2) such triangles.
import { Items } from "../../core/sort";
import { countLowers, isLower, sharesLine } from "../ties/fan";

/** A sum of this many terms below 2⁵⁴ fits in 63 bits. */
const CHUNK = 512;
const LOW_BITS: i64 = 0xffffffff;

/**
 * The share of the triangles that hold the point, from the `count` rows apart from it, in order of angle. Counts pass
 * 2⁶⁴ at five million rows, so they are kept in two parts, high · 2³² + low. All are doubled, which saves halving them.
 */
export function shareOfTriangles(byAngle: Items, count: i32, rows: i32): f64 {
  // 2 · C(n, 3) = n(n − 1)(n − 2) / 3, with the 3 taken out of the factor that it divides.
  const thirdOfLast = (rows - 2) % 3 == 0;
  const pairs = (i64(rows) * i64(rows - 1)) / (thirdOfLast ? 1 : 3);
  const last = i64(rows - 2) / (thirdOfLast ? 3 : 1);
  let high = (pairs >> 32) * last;
  let low = (pairs & LOW_BITS) * last;
  const all = joinParts(high, low);

  // Ahead of an upper row are the later upper rows, and the lower rows of earlier lines; and likewise for a lower row.
  const lowers = countLowers(byAngle, count);
  let uppersLeft = count - lowers;
  let lowersLeft = lowers;
  let uppersPassed = 0;
  let lowersPassed = 0;
  for (let first = 0; first < count; first += CHUNK) {
    let missing: i64 = 0;
    for (let i = first, end = min(first + CHUNK, count); i < end; i++) {
      const entry = byAngle[i];
      if (!sharesLine(entry)) {
        lowersPassed = lowers - lowersLeft;
        uppersPassed = i - lowersPassed;
      }
      const lower = isLower(entry);
      lowersLeft -= lower;
      uppersLeft += lower - 1;
      // Masks choose between the two sums, as a branch here would be mispredicted half of the time.
      const ahead = i64(((lowersLeft + uppersPassed) & -lower) | ((uppersLeft + lowersPassed) & (lower - 1)));
      missing += ahead * (ahead - 1);
    }
    high -= missing >> 32;
    low -= missing & LOW_BITS;
  }
  return joinParts(high, low) / all;
}

function joinParts(high: i64, low: i64): f64 {
  return f64(high + (low >> 32)) * f64(LOW_BITS + 1) + f64(low & LOW_BITS);
}
