// The Cholesky factor L of a symmetric matrix, in n³/6 products, and solving with it for eight vectors at once.
import { Floats } from "../../core/span";
import { PANEL } from "../../linear/panels";
import { addProducts, addToColumn, Matrix, TILE } from "./matrix";

/** Smaller cells are made 0. They would soon be subnormal, which some processors multiply a hundred times as slowly. */
const NEGLIGIBLE: f32 = 1e-15;

/** Replaces a triangle A by the L with L · Lᵀ = A + ridge · I. */
export function factorize(matrix: Matrix, ridge: f32): void {
  for (let p = 0; p < matrix.panels; p++) {
    const panel = matrix.panel(p);
    solveForward(matrix, panel, 0, p);
    const tile = panel.row(p, TILE);
    addProducts(panel, panel, 0, p * PANEL, -1, tile);
    for (let c = 0; c < PANEL; c++) {
      // No true pivot is below the ridge, so only rounding can make one so.
      const pivot = sqrt(max<f32>(tile[c * PANEL + c] - sumOfSquares(tile.from(c), c), 0) + ridge);
      eliminate(tile, tile, c, pivot);
      tile[c * PANEL + c] = pivot;
      for (let r = 0; r < c; r++) tile[c * PANEL + r] = 0;
    }
  }
}

/** Of the first `count` cells of a row in a panel. */
export function sumOfSquares(row: Floats, count: i32): f32 {
  let sum: f32 = 0;
  for (let k = 0; k < count; k++) sum += row[k * PANEL] * row[k * PANEL];
  return sum;
}

/** One step of forward substitution: column c of `tile`, given its earlier columns and a diagonal tile of L. */
function eliminate(tile: Floats, diagonal: Floats, c: i32, pivot: f32): void {
  const column = tile.row(c, PANEL);
  for (let k = 0; k < c; k++) {
    const earlier = tile.row(k, PANEL);
    addToColumn(column, earlier.lanes(0), earlier.lanes(0, 1), f32x4.splat(-diagonal[k * PANEL + c]));
  }
  divideColumn(column, pivot);
}

function divideColumn(column: Floats, divisor: f32): void {
  for (let r = 0; r < PANEL; r += 4) {
    const quotients = f32x4.div(column.lanes(r), f32x4.splat(divisor));
    column.setLanes(r, v128.and(quotients, f32x4.gt(f32x4.abs(quotients), f32x4.splat(NEGLIGIBLE))));
  }
}

/** Replaces each row x of a panel by L⁻¹ x, in its tiles `first` … `end` − 1. The tiles before those must be 0. */
export function solveForward(factor: Matrix, panel: Floats, first: i32, end: i32): void {
  for (let q = first; q < end; q++) {
    const tile = panel.row(q, TILE);
    const diagonal = factor.panel(q).row(q, TILE);
    addProducts(panel, factor.panel(q), first * PANEL, q * PANEL, -1, tile);
    for (let c = 0; c < PANEL; c++) eliminate(tile, diagonal, c, diagonal[c * PANEL + c]);
  }
}

/** Replaces each row x of a panel by L⁻ᵀ x. */
export function solveBackward(factor: Matrix, panel: Floats): void {
  for (let i = factor.panels * PANEL - 1; i >= 0; i--) {
    const row = factor.row(i);
    const column = panel.row(i, PANEL);
    divideColumn(column, row[i * PANEL]);
    const top = f32x4.neg(column.lanes(0));
    const bottom = f32x4.neg(column.lanes(0, 1));
    for (let k = 0; k < i; k++) addToColumn(panel.row(k, PANEL), top, bottom, row.splat(k * PANEL));
  }
}

/** Replaces each row x of a matrix by (L · Lᵀ)⁻¹ x. */
export function solveRows(factor: Matrix, rows: Matrix): void {
  for (let p = 0; p < rows.panels; p++) {
    solveForward(factor, rows.panel(p), 0, factor.panels);
    solveBackward(factor, rows.panel(p));
  }
}

/**
 * Writes columns 8p … 8p + 7 of L⁻¹ as the rows of a panel, from tile p on; the cells before are 0. Their products are
 * the cells of (L · Lᵀ)⁻¹, so those cost least for the last rows.
 */
export function invertPanel(factor: Matrix, p: i32, panel: Floats): void {
  panel.row(p, TILE).clear((factor.panels - p) * TILE);
  for (let r = 0; r < PANEL; r++) panel[p * TILE + r * PANEL + r] = 1;
  solveForward(factor, panel, p, factor.panels);
}
