// A curve at every resolution. Its bend at a point is how far it lies from the line between its two neighbours, which no
// shift or tilt of the curve changes. Neighbouring points are then averaged in pairs, again and again, so that noise
// fades and wider features show. That is O(T) in all. A gap is NaN, and so is all that depends on it.
//
//   expanded curve: | T values | T − 2 bends | ⌈T/2⌉ − 2 bends of the pairs' means | … | 1 or 2 bends |
import { allocate, create, mark, release } from "../core/arena";
import { Doubles, Ints } from "../core/span";

@unmanaged
export class Resolutions {
  points: i32 = 0;
  count: i32 = 0;
  /** Where each resolution's bends start in an expanded curve, and where the last ones end. */
  starts: Ints;
  /** For each bend, the later neighbour's weight in the line. */
  laterWeights: Doubles;

  get length(): i32 {
    return this.starts[this.count];
  }
}

/** Writes the means of pairs over the values. An odd last value stays as it is. */
function halve(values: Doubles, count: i32, out: Doubles): i32 {
  for (let t = 0; 2 * t < count; t++) out[t] = (values[2 * t] + values[min(2 * t + 1, count - 1)]) / 2;
  return (count + 1) / 2;
}

export function resolutionsOf(positions: Doubles, points: i32): Resolutions {
  const resolutions = create<Resolutions>();
  resolutions.points = points;
  // Each resolution halves the points, of which there are fewer than 2³¹.
  resolutions.starts = allocate<i32>(32);
  resolutions.laterWeights = allocate<f64>(3 * points);
  const at = allocate<f64>(points);
  at.copy(positions, points);
  let next = points;
  for (let count = points; count >= 3; count = halve(at, count, at)) {
    resolutions.starts[resolutions.count++] = next;
    for (let t = 1; t < count - 1; t++)
      resolutions.laterWeights[next++] = (at[t] - at[t - 1]) / (at[t + 1] - at[t - 1]);
  }
  resolutions.starts[resolutions.count] = next;
  return resolutions;
}

export function expandedLength(resolutions: Resolutions): i32 {
  return resolutions.length;
}

export function expand(resolutions: Resolutions, curve: Doubles, out: Doubles): void {
  const start = mark();
  const means = allocate<f64>(resolutions.points);
  out.copy(curve, resolutions.points);
  let values = curve;
  for (let r = 0, count = resolutions.points; r < resolutions.count; r++) {
    const bends = out.from(resolutions.starts[r]);
    const weights = resolutions.laterWeights.from(resolutions.starts[r]);
    for (let t = 0; t < count - 2; t++) bends[t] = values[t + 1] - values[t] - weights[t] * (values[t + 2] - values[t]);
    count = halve(values, count, means);
    values = means;
  }
  release(start);
}
