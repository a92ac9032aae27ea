// Affine maps of row-major points, one panel of rows at a time.
import { allocate, mark, release } from "../core/arena";
import { addProduct } from "../core/math";
import { Doubles } from "../core/span";
import { centerPanel, PANEL, panelDots } from "./panels";

/** out[i][j] = (points[i][j] − center[j]) · factors[j]. `out` may be `points`. */
export function scaleColumns(
  points: Doubles,
  rows: i32,
  columns: i32,
  center: Doubles,
  factors: Doubles,
  out: Doubles,
): void {
  for (let cell = 0; cell < rows * columns; cell += columns) {
    for (let j = 0; j < columns; j++) out[cell + j] = (points[cell + j] - center[j]) * factors[j];
  }
}

/** out[i][k] = (points[i] − center) · matrix[k], for a matrix of `outputs` rows. `out` may be `points` if it is square. */
export function transform(
  points: Doubles,
  rows: i32,
  columns: i32,
  center: Doubles,
  matrix: Doubles,
  outputs: i32,
  out: Doubles,
): void {
  const start = mark();
  const panel = allocate<f64>(columns, PANEL);
  const dots = allocate<f64>(PANEL);
  for (let first = 0; first < rows; first += PANEL) {
    centerPanel(points.row(first, columns), rows - first, columns, center, panel);
    const filled = min(rows - first, PANEL);
    for (let k = 0; k < outputs; k++) {
      inline.always(panelDots(panel, columns, matrix.row(k, columns), dots));
      for (let i = 0; i < filled; i++) out[(first + i) * outputs + k] = dots[i];
    }
  }
  release(start);
}

/** out[i] = ‖whitener · (points[i] − center)‖², the squared Mahalanobis distance, for a lower triangular whitener. */
export function squaredDistances(
  points: Doubles,
  rows: i32,
  columns: i32,
  center: Doubles,
  whitener: Doubles,
  out: Doubles,
): void {
  const start = mark();
  const panel = allocate<f64>(columns, PANEL);
  const whitened = allocate<f64>(columns, PANEL);
  for (let first = 0; first < rows; first += PANEL) {
    centerPanel(points.row(first, columns), rows - first, columns, center, panel);
    whitenPanel(panel, columns, whitener, whitened);
    for (let i = 0; i < min(rows - first, PANEL); i += 2) {
      let squares = f64x2.splat(0);
      for (let k = 0; k < columns; k++) {
        const value = whitened.lanes(k * PANEL + i);
        squares = addProduct(squares, value, value);
      }
      out[first + i] = f64x2.extract_lane(squares, 0);
      if (first + i + 1 < rows) out[first + i + 1] = f64x2.extract_lane(squares, 1);
    }
  }
  release(start);
}

function whitenPanel(panel: Doubles, columns: i32, whitener: Doubles, whitened: Doubles): void {
  for (let k = 0; k < columns; k++)
    inline.always(panelDots(panel, k + 1, whitener.row(k, columns), whitened.row(k, PANEL)));
}
