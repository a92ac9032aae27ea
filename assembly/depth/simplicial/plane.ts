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

function orderedPairs(count: i32): i64 {
  return i64(count) * i64(count - 1);
}

/** Counts pass 2⁶⁴ at five million rows, so they are summed in two limbs: high · 2³² + low. */
function shareOfTriangles(spokes: Items, count: i32, rows: i32): f64 {
  const lowers = countLowers(spokes, count);
  const uppers = count - lowers;

  let high: i64 = 0;
  let low: i64 = 0;
  let lowersSeen = 0;
  let lowersBeforeLine = 0;
  let uppersBeforeLine = 0;
  for (let i = 0; i < rows; i++) {
    let ahead = 0;
    if (i < count) {
      const spoke = spokes[i];
      const uppersSeen = i - lowersSeen;
      lowersBeforeLine = select(lowersBeforeLine, lowersSeen, sharesLine(spoke));
      uppersBeforeLine = select(uppersBeforeLine, uppersSeen, sharesLine(spoke));
      ahead =
        select(lowers - lowersSeen + uppersBeforeLine, uppers - uppersSeen + lowersBeforeLine, isLower(spoke)) - 1;
      lowersSeen += isLower(spoke);
    }
    // The C(i, 2) add up to all C(n, 3) triangles.
    const term = orderedPairs(i) - orderedPairs(ahead);
    high += term >> 32;
    low += term & 0xffffffff;
  }
  const containing = f64(high + (low >> 32)) * 4294967296.0 + f64(low & 0xffffffff);
  return min((3 * containing) / (f64(orderedPairs(rows)) * f64(rows - 2)), 1);
}
