// Single-precision matrices for the radial basis, whose products are most of the cost of a fit.
//
// A panel holds eight rows, column by column, as in linear/panels.ts. Eight columns of a panel are a square tile:
//
//   | column 0: r0 … r7 | column 1: r0 … r7 | … | column 7: r0 … r7 |
//
// A triangular matrix keeps each panel only as far as its diagonal tile.
import { create, zeros } from "../../core/arena";
import { Sample } from "../../core/sample";
import { Floats } from "../../core/span";
import { PANEL, panelCount } from "../../linear/panels";

export const TILE = PANEL * PANEL;

@unmanaged
export class Matrix {
  panels: i32 = 0;
  /** The number of tiles in a panel; 0 if the matrix is triangular. */
  private tiles: i32 = 0;
  private cells: Floats;

  /** Zeros, with rows and columns rounded up to whole tiles. */
  static rectangle(rows: i32, columns: i32): Matrix {
    const matrix = create<Matrix>();
    matrix.panels = panelCount(rows);
    matrix.tiles = panelCount(columns);
    matrix.cells = zeros<f32>(matrix.panels * matrix.tiles, TILE);
    return matrix;
  }

  static triangle(rows: i32): Matrix {
    const matrix = create<Matrix>();
    matrix.panels = panelCount(rows);
    matrix.cells = zeros<f32>((matrix.panels * (matrix.panels + 1)) / 2, TILE);
    return matrix;
  }

  /** A matrix with a row for each column of a sample. */
  static transposeOf(sample: Sample): Matrix {
    const matrix = Matrix.rectangle(sample.columns, sample.rows);
    for (let j = 0; j < sample.columns; j++) {
      const row = matrix.row(j);
      for (let i = 0; i < sample.rows; i++) row[i * PANEL] = f32(sample.row(i)[j]);
    }
    return matrix;
  }

  @inline
  panel(p: i32): Floats {
    return this.cells.row(this.tiles > 0 ? p * this.tiles : (p * (p + 1)) / 2, TILE);
  }

  /** Row i, whose cells lie PANEL apart. */
  @inline
  row(i: i32): Floats {
    return this.panel(i / PANEL).from(i % PANEL);
  }
}

/** Adds `sign` · a · bᵀ to a tile, for two panels and their columns `from` … `to` − 1. The tile's rows are a's. */
export function addProducts(a: Floats, b: Floats, from: i32, to: i32, sign: f32, tile: Floats): void {
  addHalfProducts(a.row(from, PANEL), b.row(from, PANEL), to - from, sign, tile);
  addHalfProducts(a.row(from, PANEL), b.row(from, PANEL).from(4), to - from, sign, tile.row(4, PANEL));
}

/** Eight rows by four: as many sums as the registers hold. */
function addHalfProducts(a: Floats, b: Floats, count: i32, sign: f32, out: Floats): void {
  let top0 = f32x4.splat(0);
  let top1 = top0;
  let top2 = top0;
  let top3 = top0;
  let bottom0 = top0;
  let bottom1 = top0;
  let bottom2 = top0;
  let bottom3 = top0;
  for (let k = 0; k < count; k++, a = a.from(PANEL), b = b.from(PANEL)) {
    const top = a.lanes(0);
    const bottom = a.lanes(0, 1);
    let factor = b.splat(0);
    top0 = addProduct(top0, top, factor);
    bottom0 = addProduct(bottom0, bottom, factor);
    factor = v128.load32_splat(b.address(0), 4);
    top1 = addProduct(top1, top, factor);
    bottom1 = addProduct(bottom1, bottom, factor);
    factor = v128.load32_splat(b.address(0), 8);
    top2 = addProduct(top2, top, factor);
    bottom2 = addProduct(bottom2, bottom, factor);
    factor = v128.load32_splat(b.address(0), 12);
    top3 = addProduct(top3, top, factor);
    bottom3 = addProduct(bottom3, bottom, factor);
  }
  const signs = f32x4.splat(sign);
  addToColumn(out, top0, bottom0, signs);
  addToColumn(out.row(1, PANEL), top1, bottom1, signs);
  addToColumn(out.row(2, PANEL), top2, bottom2, signs);
  addToColumn(out.row(3, PANEL), top3, bottom3, signs);
}

/** sum + a·b in four lanes. */
export function addProduct(sum: v128, a: v128, b: v128): v128 {
  return f32x4.add(sum, f32x4.mul(a, b));
}

/** Adds `factor` times eight values to a column of a panel. */
export function addToColumn(column: Floats, top: v128, bottom: v128, factor: v128): void {
  column.setLanes(0, addProduct(column.lanes(0), top, factor));
  column.setLanes(0, addProduct(column.lanes(0, 1), bottom, factor), 1);
}

export function sumOfLanes(four: v128): f64 {
  const pairs = f32x4.add(four, f32x4.shuffle(four, four, 2, 3, 0, 1));
  return f64(f32x4.extract_lane(pairs, 0)) + f64(f32x4.extract_lane(pairs, 1));
}
