// Affine maps of row-major points, one panel of rows at a time.
import { allocate, mark, release } from "../core/arena";
import { addProduct } from "../core/math";
import { Doubles } from "../core/span";
import { centerPanel, PANEL, panelDots } from "./panels";

/**
 * out[i][k] = (points[i] − center) · matrix[k], for a matrix of `outputs` rows. `out` may be `points` if it is square.
 */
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
  if (columns == 1) {
    squaresOnLine(points, rows, center[0], whitener[0], out);
    return;
  }
  const start = mark();
  const panel = allocate<f64>(columns, PANEL);
  const squares = allocate<f64>(PANEL);
  for (let first = 0; first < rows; first += PANEL) {
    const left = rows - first;
    centerPanel(points.row(first, columns), left, columns, center, panel);
    whitenedSquares(panel, columns, whitener, left < PANEL ? squares : out.from(first));
    if (left < PANEL) out.from(first).copy(squares, left);
  }
  release(start);
}

/** One column needs no panels. */
function squaresOnLine(points: Doubles, rows: i32, center: f64, factor: f64, out: Doubles): void {
  for (let i = 0; i < rows; i++) {
    const whitened = factor * (points[i] - center);
    out[i] = whitened * whitened;
  }
}

/**
 * The squared lengths of a panel's whitened rows. Takes the whitener's rows two at a time, so that each load from the
 * panel feeds two sums.
 */
function whitenedSquares(panel: Doubles, columns: i32, whitener: Doubles, squares: Doubles): void {
  // Of an odd number the first row, which has one entry, goes alone.
  const lone = f64x2.splat(columns & 1 ? whitener[0] : 0);
  for (let i = 0; i < PANEL; i += 2) {
    const whitened = f64x2.mul(lone, panel.lanes(i));
    squares.setLanes(i, f64x2.mul(whitened, whitened));
  }
  for (let k = columns & 1; k < columns; k += 2) {
    let a = f64x2.splat(0),
      b = a,
      c = a,
      d = a,
      e = a,
      f = a,
      g = a,
      h = a;
    const upper = whitener.row(k, columns);
    const lower = upper.from(columns);
    for (let j = 0, column = panel; j < k + 2; j++, column = column.from(PANEL)) {
      const above = upper.splat(j);
      const below = lower.splat(j);
      a = addProduct(a, above, column.lanes(0, 0));
      e = addProduct(e, below, column.lanes(0, 0));
      b = addProduct(b, above, column.lanes(0, 1));
      f = addProduct(f, below, column.lanes(0, 1));
      c = addProduct(c, above, column.lanes(0, 2));
      g = addProduct(g, below, column.lanes(0, 2));
      d = addProduct(d, above, column.lanes(0, 3));
      h = addProduct(h, below, column.lanes(0, 3));
    }
    addSquares(squares, 0, a, e);
    addSquares(squares, 2, b, f);
    addSquares(squares, 4, c, g);
    addSquares(squares, 6, d, h);
  }
}

function addSquares(sums: Doubles, i: i32, a: v128, b: v128): void {
  sums.setLanes(i, addProduct(addProduct(sums.lanes(i), a, a), b, b));
}
