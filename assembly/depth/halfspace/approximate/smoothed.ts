// Halfspace depth by gradient descent on a smoothed count (Ghosh and Chaudhuri 2005).
//
// The count Σ [u·z ≥ 0] over the signs z is flat almost everywhere. With a sigmoid for the step, Σ σ(u·z / width)
// has a gradient, Σ σ′·z. A descent on the unit sphere narrows the sigmoid as it goes, so that it first follows the
// shape of the sample and then slips past single rows. Later descents set out from near the best direction so far.
// The sigmoid is centred a little inside the halfspace: the best directions often lie in slivers, with rows just
// outside on every side, which a centred one would charge half a row each. A step costs O(n·d).
import { allocate, mark, release, zeros } from "../../../core/arena";
import { Random } from "../../../core/random";
import { Doubles, Floats } from "../../../core/span";
import { addScaled, dot, normalize, scale } from "../../../linear/vector";
import { perturbDirection } from "../../directions";
import { SpatialSigns } from "./spatial-signs";

/** Widths are angles. The first descent starts widest; the others take turns at this width, its half and its quarter. */
const FIRST_WIDTH = 0.4;
const RESTART_WIDTH = 0.12;
/** About the angle between neighbouring rows in a sample of a thousand; a narrower sigmoid sees single rows only. */
const LAST_WIDTH = 0.002;
/** The width's factor at each step. It halves in three and a half steps, so the first descent takes 27. */
const NARROWING = 0.82;
/** In widths: how far a restart is from the best direction, the length of a step, and the sigmoid's centre. */
const RESTART_TILT = 5.0;
const STEP = 1.4;
const SIGMOID_CENTER = 1.5;
/** The share of a step that carries into the next. It averages out the gradient's noise over about two steps. */
const MOMENTUM = 0.45;
/** An axis gets a descent of its own if its count is within this factor of the best. */
const AXIS_COUNT_FACTOR = 1.15;
/** Small samples have the roughest counts and the cheapest steps, so they get as many descents as cover these cells. */
const CELLS_IN_ALL = 80_000;
const FEWEST_DESCENTS = 2;
const MOST_DESCENTS = 16;

/** Leaves the best direction that it meets in `signs.best`. */
export function descendRepeatedly(signs: SpatialSigns, random: Random): void {
  const columns = signs.strips.columns;
  const direction = allocate<f64>(columns);
  const descents = max(min(CELLS_IN_ALL / (signs.strips.length * columns), MOST_DESCENTS), FEWEST_DESCENTS);
  for (let k = 0; k < descents && signs.fewest > 0; k++) {
    direction.copy(signs.best, columns);
    const width = k == 0 ? FIRST_WIDTH : RESTART_WIDTH / f64(1 << ((k - 1) % 3));
    if (k > 0) perturbDirection(direction, columns, RESTART_TILT * width, random);
    descend(signs, direction, width);
    if (k > 0 || signs.fewest == 0) continue;
    // Skewed columns each make a basin of their own, which a wide sigmoid smooths away.
    if (f64(signs.bestAxis(direction)) < AXIS_COUNT_FACTOR * f64(signs.fewest))
      descend(signs, direction, RESTART_WIDTH);
  }
}

/** One descent from a unit `direction`, with a sigmoid that narrows from `width`. */
function descend(signs: SpatialSigns, direction: Doubles, width: f64): void {
  const start = mark();
  const columns = signs.strips.columns;
  const gradient = allocate<f64>(columns);
  const velocity = zeros<f64>(columns);
  for (; signs.measure(direction) > 0 && width > LAST_WIDTH; width *= NARROWING) {
    toSlopes(signs.margins, signs.strips.length, sqrt(f64(columns)) / width);
    signs.strips.weightedSum(signs.margins, gradient);
    addScaled(gradient, -dot(gradient, direction, columns), direction, columns);
    normalize(gradient, columns);
    scale(velocity, MOMENTUM, columns);
    addScaled(velocity, -STEP * width, gradient, columns);
    addScaled(direction, 1, velocity, columns);
    normalize(direction, columns);
  }
  release(start);
}

/**
 * Turns each margin m into the logistic's slope e / (1 + e)², where e = exp|steepness·m − SIGMOID_CENTER| and exp x ≈
 * (1 + x/8)⁸.
 */
function toSlopes(margins: Floats, length: i32, steepness: f64): void {
  const one = f32x4.splat(1);
  const eighth = f32x4.splat(f32(steepness / 8));
  const shift = f32x4.splat(f32(SIGMOID_CENTER / 8));
  // This keeps e² = 100¹⁶ within single precision.
  const largest = f32x4.splat(100);
  for (let i = 0; i < length; i += 4) {
    let e = f32x4.pmin(f32x4.add(one, f32x4.abs(f32x4.sub(f32x4.mul(eighth, margins.lanes(i)), shift))), largest);
    e = f32x4.mul(e, e);
    e = f32x4.mul(e, e);
    e = f32x4.mul(e, e);
    const sum = f32x4.add(one, e);
    margins.setLanes(i, f32x4.div(e, f32x4.mul(sum, sum)));
  }
}
