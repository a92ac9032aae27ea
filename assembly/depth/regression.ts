// Regression depth (Rousseeuw and Hubert 1999), exactly.
//
// A fit is a nonfit if some hyperplane in x has only positive residuals on one side and only negative ones on the
// other.
// So the rows that must go are the fewest of the vectors sign(residual) · (1, x) in a closed halfspace through the
// origin. A row with no residual gives the zero vector, which is in them all.
import { allocate, filled, mark, release } from "../core/arena";
import { Doubles } from "../core/span";
import { lightestHalfspace } from "./halfspace/search";
import { Cloud } from "./ties/cloud";
import { offsetError, signWithin } from "./ties/rule";
import { Vectors } from "./ties/vectors";

/** A fit is an intercept and then a slope for each column of `x`. `y` is a cloud of one column. */
export function regressionDepths(x: Cloud, y: Cloud, fits: Doubles, count: i32, depths: Doubles): void {
  const start = mark();
  const rows = x.rows;
  const size = x.columns + 1;
  const centered = centeredDesign(x);
  const signed = Vectors.create(rows, size);
  const weights = filled<i32>(rows, 1);
  const direction = allocate<f64>(size);
  for (let i = 0; i < count; i++) {
    for (let row = 0; row < rows; row++) {
      const sign = f64(residualSign(x, y, row, fits.row(i, size)));
      for (let j = 0; j < size; j++) {
        signed.values(j)[row] = sign * centered.values(j)[row];
        signed.errors(j)[row] = abs(sign) * centered.errors(j)[row];
      }
    }
    depths[i] = f64(lightestHalfspace(signed, weights, i32.MAX_VALUE, 0, direction)) / f64(rows);
  }
  release(start);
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
  let error = offsetError(response, fit[0], y.spreads[0] / y.scales[0]);
  for (let j = 0; j < x.columns; j++) {
    const slope = fit[j + 1] / x.scales[j];
    const value = x.column(j)[row];
    residual -= slope * value;
    error += abs(slope) * offsetError(value, value, x.spreads[j]);
  }
  return signWithin(residual, error);
}
