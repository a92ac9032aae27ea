// Regression depth (Rousseeuw and Hubert 1999), exactly.
//
// A fit is a nonfit if some hyperplane in x has only positive residuals on one side and only negative ones on the
// other. So the rows that must go are the fewest of the vectors sign(residual) · (1, x) in a closed halfspace through the
// origin. A row with no residual gives the zero vector, which is in them all.
import { allocate, filled, mark, release } from "../core/arena";
import { EPSILON } from "../core/math";
import { Doubles, Ints } from "../core/span";
import { fewestSignedInGrid } from "./halfspace/grid/depth";
import { prepareGrid } from "./halfspace/grid/grid";
import { UNSOLVED } from "./halfspace/grid/search";
import { lightestHalfspace } from "./halfspace/search";
import { Cloud } from "./ties/cloud";
import { offsetError, signWithin } from "./ties/rule";
import { Vectors } from "./ties/vectors";

/**
 * A fit is an intercept and then a slope for each column of `x`. `y` is a cloud of one column. Hyperplanes are laid through
 * `places`, which is `x` with any close columns replaced by their differences.
 */
export function regressionDepths(x: Cloud, places: Cloud, y: Cloud, fits: Doubles, count: i32, depths: Doubles): void {
  const start = mark();
  const design = centeredDesign(places);
  const grid = prepareGrid(places);
  const signs = allocate<i32>(x.rows);
  const direction = allocate<f64>(design.size);
  for (let i = 0; i < count; i++) {
    residualSigns(x, y, fits.row(i, design.size), signs);
    let fewest = grid ? fewestSignedInGrid(grid, signs) : UNSOLVED;
    if (fewest == UNSOLVED) fewest = fewestToRemove(design, signs, direction);
    depths[i] = f64(fewest) / f64(x.rows);
  }
  release(start);
}

/** The depth, in rows, of a fit whose residuals have these signs. Writes the hyperplane in x that shows it. */
export function fewestToRemove(design: Vectors, signs: Ints, direction: Doubles): i32 {
  const start = mark();
  const signed = Vectors.create(design.count, design.size);
  for (let j = 0; j < design.size; j++) {
    for (let row = 0; row < design.count; row++) {
      signed.values(j)[row] = f64(signs[row]) * design.values(j)[row];
      signed.errors(j)[row] = f64(abs(signs[row])) * design.errors(j)[row];
    }
  }
  const fewest = lightestHalfspace(signed, filled<i32>(design.count, 1), i32.MAX_VALUE, 0, direction);
  release(start);
  return fewest;
}

export function residualSigns(x: Cloud, y: Cloud, fit: Doubles, signs: Ints): void {
  for (let row = 0; row < x.rows; row++) signs[row] = residualSign(x, y, row, fit);
}

/** The rows (x − median, 1). */
export function centeredDesign(x: Cloud): Vectors {
  const design = Vectors.create(x.rows, x.columns + 1);
  const ones = design.values(x.columns);
  x.offsets(x.medians(), design);
  for (let row = 0; row < x.rows; row++) ones[row] = 1;
  design.errors(x.columns).clear(x.rows);
  return design;
}

/**
 * The sign of a row's residual: −1, 0 or 1. The residual is a sum of terms, and each brings the error that the tie rule
 * gives a coordinate. It is taken in the user's units, where no term can overflow.
 */
function residualSign(x: Cloud, y: Cloud, row: i32, fit: Doubles): i32 {
  const response = y.column(0)[row] / y.scales[0];
  let residual = response - fit[0];
  // An intercept can lie far from every response, as with timestamps, which says nothing of their rounding.
  const reach = min(abs(residual), (y.highest[0] - y.lowest[0]) / y.scales[0]);
  let error = offsetError(response, response, max(y.spreads[0] / y.scales[0], reach)) + 2 * EPSILON * abs(fit[0]);
  for (let j = 0; j < x.columns; j++) {
    const slope = fit[j + 1] / x.scales[j];
    const value = x.column(j)[row];
    residual -= slope * value;
    error += abs(slope) * offsetError(value, value, x.spreads[j]);
  }
  return signWithin(residual, error);
}
