// Curves at a lower resolution, and their slopes or curvatures, in O(T) a curve.
import { allocate, mark, release } from "../core/arena";
import { Sample } from "../core/sample";
import { Doubles } from "../core/span";

/** Writes the means of `runs` runs of neighbouring values, whose lengths differ by one at most. */
function meansOfRuns(values: Doubles, count: i32, runs: i32, means: Doubles): void {
  for (let run = 0, t = 0; run < runs; run++) {
    const first = t;
    let sum = 0.0;
    for (const end = ((run + 1) * count) / runs; t < end; t++) sum += values[t];
    means[run] = sum / f64(t - first);
  }
}

/**
 * Averages each curve down to `runs` points, and writes its `runs − order` divided differences of that order. They are
 * per mean step of the grid, so its units do not matter.
 */
export function deriveCurves(curves: Sample, positions: Doubles, runs: i32, order: i32, out: Doubles): void {
  const start = mark();
  const at = allocate<f64>(runs);
  const values = allocate<f64>(runs);
  meansOfRuns(positions, curves.columns, runs, at);
  const step = (at[runs - 1] - at[0]) / f64(runs - 1);
  for (let i = 0; i < curves.rows; i++) {
    meansOfRuns(curves.row(i), curves.columns, runs, values);
    for (let k = 1; k <= order; k++) {
      for (let t = 0; t < runs - k; t++)
        values[t] = (values[t + 1] - values[t]) * ((f64(k) * step) / (at[t + k] - at[t]));
    }
    out.row(i, runs - order).copy(values, runs - order);
  }
  release(start);
}
