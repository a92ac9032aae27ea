// The DD plot, in which a point's coordinates are its depths in the classes.
import { Doubles } from "../core/span";

/**
 * On a logarithmic scale the tails, where depths crowd towards 0, get their share of the plot. `out` may be `depths`.
 */
export function plotDepths(depths: Doubles, cells: i32, floor: f64, out: Doubles): void {
  for (let cell = 0; cell < cells; cell++) out[cell] = Math.log(depths[cell] + floor);
}

/** Writes scores over the depths, but gives every class the same at a point that has no depth in any. */
export function replaceDepths(depths: Doubles, count: i32, classes: i32, scores: Doubles): void {
  for (let cell = 0; cell < count * classes; cell += classes) {
    let deepest = 0.0;
    for (let k = 0; k < classes; k++) deepest = max(deepest, depths[cell + k]);
    for (let k = 0; k < classes; k++) depths[cell + k] = deepest == 0 ? 1 / f64(classes) : scores[cell + k];
  }
}
