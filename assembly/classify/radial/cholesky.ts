// The Cholesky factor L of a symmetric matrix, in n³/6 products, and solving with it for eight vectors at once.
//
// If the diagonal of the matrix is 1, no row of L is longer than 1 off the diagonal, so it can be packed. Each tile is
// rounded before any other is worked out from it. Errors therefore do not build up: L is the exact factor of a matrix
// whose cells are off by under 2⁻¹⁴, which is far less than any ridge.
import { allocate, mark, release } from "../../core/arena";
import { Floats } from "../../core/span";
import { PANEL } from "../../linear/panels";
import { addPackedProducts, addProducts, addToColumn, Matrix, packTile, TILE } from "./matrix";

/** Smaller cells are made 0. They would soon be subnormal, which some processors multiply a hundred times as slowly. */
const NEGLIGIBLE: f32 = 1e-15;

/**
 * Writes panel p of the L with L · Lᵀ = A + ridge · I, once those before it are known. `panel` is A's, and is overwritten.
 * It may be the factor's own, unless that is packed.
 */
export function factorizePanel(factor: Matrix, p: i32, panel: Floats, ridge: f32): void {
  const own = factor.panel(p);
  const tile = factor.diagonal(p);
  solveForward(factor, panel, 0, p, factor.isPacked ? own : null);
  tile.copy(panel.row(p, TILE), TILE);
  if (factor.isPacked) addPackedProducts(own, own, 0, p * PANEL, -1, tile);
  else {
    own.copy(panel, p * TILE);
    addProducts(own, own, 0, p * PANEL, -1, tile);
  }
  for (let c = 0; c < PANEL; c++) {
    // No true pivot is below the ridge, so only rounding can make one so.
    const pivot = sqrt(max<f32>(tile[c * PANEL + c] - sumOfSquares(tile.from(c), c), 0) + ridge);
    eliminate(tile, tile, c, pivot);
    tile[c * PANEL + c] = pivot;
    for (let r = 0; r < c; r++) tile[c * PANEL + r] = 0;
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
  const reciprocal = f32x4.splat(1 / pivot);
  let top = column.lanes(0);
  let bottom = column.lanes(0, 1);
  for (let k = 0; k < c * PANEL; k += PANEL) {
    const factor = diagonal.splat(k + c);
    top = f32x4.sub(top, f32x4.mul(tile.lanes(k), factor));
    bottom = f32x4.sub(bottom, f32x4.mul(tile.lanes(k, 1), factor));
  }
  column.setLanes(0, flushed(f32x4.mul(top, reciprocal)));
  column.setLanes(0, flushed(f32x4.mul(bottom, reciprocal)), 1);
}

function flushed(four: v128): v128 {
  return v128.and(four, f32x4.gt(f32x4.abs(four), f32x4.splat(NEGLIGIBLE)));
}

/**
 * Replaces each row x of a panel by L⁻¹ x, in its tiles `first` … `end` − 1. The tiles before those must be 0. If no
 * result is longer than 1, room for a `packed` copy of them halves the time with a packed factor.
 */
export function solveForward(factor: Matrix, panel: Floats, first: i32, end: i32, packed: Floats | null = null): void {
  const start = mark();
  const room = allocate<f32>(end, TILE);
  for (let q = first; q < end; q++) {
    const tile = panel.row(q, TILE);
    const diagonal = factor.diagonal(q);
    if (packed && factor.isPacked) addPackedProducts(packed, factor.panel(q), first * PANEL, q * PANEL, -1, tile);
    else addProducts(panel, factor.unpacked(q, room), first * PANEL, q * PANEL, -1, tile);
    for (let c = 0; c < PANEL; c++) inline.always(eliminate(tile, diagonal, c, diagonal[c * PANEL + c]));
    if (packed) packTile(panel, q, packed);
  }
  release(start);
}

/** Replaces each row x of a panel by L⁻ᵀ x. */
export function solveBackward(factor: Matrix, panel: Floats): void {
  const start = mark();
  const room = allocate<f32>(factor.panels, TILE);
  for (let p = factor.panels - 1; p >= 0; p--) {
    const rows = factor.unpacked(p, room);
    for (let i = (p + 1) * PANEL - 1; i >= p * PANEL; i--) {
      const row = rows.from(i - p * PANEL);
      const column = panel.row(i, PANEL);
      const pivot = row.splat(i * PANEL);
      for (let r = 0; r < PANEL; r += 4) column.setLanes(r, flushed(f32x4.div(column.lanes(r), pivot)));
      const top = f32x4.neg(column.lanes(0));
      const bottom = f32x4.neg(column.lanes(0, 1));
      for (let k = 0; k < i; k++) addToColumn(panel.row(k, PANEL), top, bottom, row.splat(k * PANEL));
    }
  }
  release(start);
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
