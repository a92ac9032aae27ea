// The Cholesky factor L of a symmetric matrix, in n³/6 products, and solving with it for eight vectors at once.
//
// If the diagonal of the matrix is 1, no row of L is longer than 1 off the diagonal, so it can be packed. Each cell is
// rounded before any other is worked out from it. Errors therefore do not build up: L is the exact factor of a matrix
// whose cells are off by under 2⁻¹⁶, which is far less than any ridge.
import { Floats } from "../../core/span";
import { PANEL } from "../../linear/panels";
import { addPackedProducts, addProducts, addToColumn, Matrix, packTile, roundToFixed, TILE } from "./matrix";

/** Smaller cells are made 0. They would soon be subnormal, which some processors multiply a hundred times as slowly. */
const NEGLIGIBLE: f32 = 1e-15;

/** Replaces a triangle A by the L with L · Lᵀ = A + ridge · I. */
export function factorize(matrix: Matrix, ridge: f32): void {
  const packed = matrix.packed;
  for (let p = 0; p < matrix.panels; p++) {
    const panel = matrix.panel(p);
    const copy = packed ? packed.panel(p) : null;
    solveForward(matrix, panel, 0, p, copy);
    const tile = panel.row(p, TILE);
    addProducts(panel, panel, 0, p * PANEL, -1, tile);
    for (let c = 0; c < PANEL; c++) {
      // No true pivot is below the ridge, so only rounding can make one so.
      const pivot = sqrt(max<f32>(tile[c * PANEL + c] - sumOfSquares(tile.from(c), c), 0) + ridge);
      eliminate(tile, tile, c, pivot, false);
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
function eliminate(tile: Floats, diagonal: Floats, c: i32, pivot: f32, isRounded: bool): void {
  const column = tile.row(c, PANEL);
  const reciprocal = f32x4.splat(1 / pivot);
  let top = column.lanes(0);
  let bottom = column.lanes(0, 1);
  for (let k = 0; k < c * PANEL; k += PANEL) {
    const factor = diagonal.splat(k + c);
    top = f32x4.sub(top, f32x4.mul(tile.lanes(k), factor));
    bottom = f32x4.sub(bottom, f32x4.mul(tile.lanes(k, 1), factor));
  }
  top = f32x4.mul(top, reciprocal);
  bottom = f32x4.mul(bottom, reciprocal);
  column.setLanes(0, isRounded ? inline.always(roundToFixed(top)) : flushed(top));
  column.setLanes(0, isRounded ? inline.always(roundToFixed(bottom)) : flushed(bottom), 1);
}

function flushed(four: v128): v128 {
  return v128.and(four, f32x4.gt(f32x4.abs(four), f32x4.splat(NEGLIGIBLE)));
}

/**
 * Replaces each row x of a panel by L⁻¹ x, in its tiles `first` … `end` − 1. The tiles before those must be 0. If no
 * result is longer than 1, room for a `packed` copy of them halves the time with a factor that has one too.
 */
export function solveForward(factor: Matrix, panel: Floats, first: i32, end: i32, packed: Floats | null = null): void {
  const packedFactor = packed ? factor.packed : null;
  for (let q = first; q < end; q++) {
    const tile = panel.row(q, TILE);
    const diagonal = factor.panel(q).row(q, TILE);
    if (packedFactor) addPackedProducts(packed as Floats, packedFactor.panel(q), first * PANEL, q * PANEL, -1, tile);
    else addProducts(panel, factor.panel(q), first * PANEL, q * PANEL, -1, tile);
    for (let c = 0; c < PANEL; c++) eliminate(tile, diagonal, c, diagonal[c * PANEL + c], packedFactor != null);
    if (packed) packTile(panel, q, packed);
  }
}

/** Replaces each row x of a panel by L⁻ᵀ x. */
export function solveBackward(factor: Matrix, panel: Floats): void {
  for (let i = factor.panels * PANEL - 1; i >= 0; i--) {
    const row = factor.row(i);
    const column = panel.row(i, PANEL);
    const pivot = row.splat(i * PANEL);
    for (let r = 0; r < PANEL; r += 4) column.setLanes(r, flushed(f32x4.div(column.lanes(r), pivot)));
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
 * Writes columns 8p … 8p + 7 of √ridge · L⁻¹, which are no longer than 1, as the rows of a panel and of a packed one,
 * from tile p on; the cells before are 0. Their products are the cells of ridge · (L · Lᵀ)⁻¹, so those cost least for
 * the last rows.
 */
export function invertPanel(factor: Matrix, ridge: f32, p: i32, panel: Floats, packed: Floats): void {
  panel.row(p, TILE).clear((factor.panels - p) * TILE);
  for (let r = 0; r < PANEL; r++) panel[p * TILE + r * PANEL + r] = sqrt(ridge);
  solveForward(factor, panel, p, factor.panels, packed);
}
