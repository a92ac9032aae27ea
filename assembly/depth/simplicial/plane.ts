// Simplicial depth in the plane, by counting, in about O(n) a point (after Rousseeuw and Ruts 1996).
//
// A triangle misses the point exactly when its corners fit in an open half-plane. Charge it to the first of them,
// anticlockwise: a row with h rows in the half-turn ahead of it is charged C(h, 2) triangles.
import { allocate, mark, release } from "../../core/arena";
import { Items } from "../../core/sort";
import { Doubles } from "../../core/span";
import { Cloud } from "../ties/cloud";
import { countLowers, isLower, orderFan, sharesLine } from "../ties/fan";
import { Vectors } from "../ties/vectors";

export function planarSimplicialDepths(cloud: Cloud, points: Doubles, count: i32, depths: Doubles): void {
  const start = mark();
  const query = allocate<f64>(2);
  const offsets = Vectors.create(cloud.rows, 2);
  const spokes = allocate<u64>(cloud.rows);
  for (let i = 0; i < count; i++) {
    cloud.rescale(points.row(i, 2), query);
    cloud.offsets(query, offsets);
    depths[i] = shareOfTriangles(spokes, orderFan(offsets, spokes), cloud.rows);
  }
  release(start);
}

/** A sum of this many terms below 2⁵⁴ fits in 63 bits. */
const CHUNK = 512;
const LOW_BITS: i64 = 0xffffffff;

/** Counts pass 2⁶⁴ at five million rows, so they are kept in two limbs, high · 2³² + low. All are doubled. */
function shareOfTriangles(spokes: Items, count: i32, rows: i32): f64 {
  const thirdOfLast = (rows - 2) % 3 == 0;
  const pairs = (i64(rows) * i64(rows - 1)) / (thirdOfLast ? 1 : 3);
  const last = i64(rows - 2) / (thirdOfLast ? 3 : 1);
  let high = (pairs >> 32) * last;
  let low = (pairs & LOW_BITS) * last;
  const all = joinLimbs(high, low);

  // Ahead of an upper row are the later upper rows, and the lower rows of earlier lines; and likewise for a lower row.
  const lowers = countLowers(spokes, count);
  let uppersLeft = count - lowers;
  let lowersLeft = lowers;
  let uppersPassed = 0;
  let lowersPassed = 0;
  for (let first = 0; first < count; first += CHUNK) {
    let charged: i64 = 0;
    for (let i = first, end = min(first + CHUNK, count); i < end; i++) {
      const spoke = spokes[i];
      if (!sharesLine(spoke)) {
        lowersPassed = lowers - lowersLeft;
        uppersPassed = i - lowersPassed;
      }
      const lower = isLower(spoke);
      lowersLeft -= lower;
      uppersLeft += lower - 1;
      const ahead = i64(((lowersLeft + uppersPassed) & -lower) | ((uppersLeft + lowersPassed) & (lower - 1)));
      charged += ahead * (ahead - 1);
    }
    high -= charged >> 32;
    low -= charged & LOW_BITS;
  }
  return joinLimbs(high, low) / all;
}

function joinLimbs(high: i64, low: i64): f64 {
  return f64(high + (low >> 32)) * 4294967296.0 + f64(low & LOW_BITS);
}
