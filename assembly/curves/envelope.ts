// The least and greatest values of some curves at each grid point, in O(nT).
import { Doubles, Ints } from "../core/span";

/** Widens the envelope to hold each curve of the block whose `place` is less than `places`. */
export function widenEnvelope(
  curves: Doubles,
  count: i32,
  points: i32,
  place: Ints,
  places: i32,
  lower: Doubles,
  upper: Doubles,
): void {
  for (let i = 0; i < count; i++) {
    if (place[i] >= places) continue;
    const curve = curves.row(i, points);
    let t = 0;
    for (; t + 2 <= points; t += 2) {
      lower.setLanes(t, f64x2.pmin(lower.lanes(t), curve.lanes(t)));
      upper.setLanes(t, f64x2.pmax(upper.lanes(t), curve.lanes(t)));
    }
    if (t < points) {
      lower[t] = min(lower[t], curve[t]);
      upper[t] = max(upper[t], curve[t]);
    }
  }
}

/** Writes 1 for each curve that passes `lower` or `upper` anywhere, and 0 for the others. */
export function markPassing(
  curves: Doubles,
  count: i32,
  points: i32,
  lower: Doubles,
  upper: Doubles,
  passes: Ints,
): void {
  for (let i = 0; i < count; i++) {
    const curve = curves.row(i, points);
    let outside = i64x2.splat(0);
    let t = 0;
    for (; t + 2 <= points; t += 2) {
      const pair = curve.lanes(t);
      outside = v128.or(outside, v128.or(f64x2.lt(pair, lower.lanes(t)), f64x2.gt(pair, upper.lanes(t))));
    }
    passes[i] = i32(v128.any_true(outside) || (t < points && (curve[t] < lower[t] || curve[t] > upper[t])));
  }
}
