// Single-precision matrices for the radial basis, whose products are most of the cost of a fit.
//
// A panel holds eight rows, column by column, as in linear/panels.ts. Eight columns of a panel are a square tile:
//
//   | column 0: r0 … r7 | column 1: r0 … r7 | … | column 7: r0 … r7 |
//
// Products take half the time in 16-bit fixed point, where one instruction makes eight. A packed panel holds values
// from −1 to 1 in that form, two columns in the place of one, and so fills half the room:
//
//   | columns 0 and 1: r0 r0 r1 r1 … r7 r7 | columns 2 and 3: … |
//
// A triangular matrix keeps each panel only as far as its diagonal tile. The tiles before that one may be packed.
import { allocate, create, zeros } from "../../core/arena";
import { Sample } from "../../core/sample";
import { Floats, Span } from "../../core/span";
import { PANEL, panelCount } from "../../linear/panels";

export const TILE = PANEL * PANEL;
/** What 1 is in fixed point. The product of two rows of length 1 is then under 2³⁰, and fits a 32-bit lane. */
const UNIT: f32 = f32(i16.MAX_VALUE);
/** Adding 1.5 · 2²³ rounds to a whole number, and leaves it in the low bits. */
export const ROUNDER: f32 = 1.5 * f32(1 << 23);

@unmanaged
export class Matrix {
  panels: i32 = 0;
  /** Where each panel starts, and where the last one ends. */
  private starts: Span<Floats>;
  /** Whether the tiles below a triangle's diagonal are packed. */
  isPacked: bool = false;

  /** Zeros, in panels of which the first has `cells`, and each has `growth` more than the last. */
  private static create(rows: i32, cells: i32, growth: i32): Matrix {
    const matrix = create<Matrix>();
    const panels = (matrix.panels = panelCount(rows));
    const starts = (matrix.starts = allocate<Floats>(panels + 1));
    starts[0] = zeros<f32>(panels, cells + ((panels - 1) * growth) / 2);
    for (let p = 0; p < panels; p++) starts[p + 1] = starts[p].from(cells + p * growth);
    return matrix;
  }

  /** Rows and columns are rounded up to whole tiles. */
  static rectangle(rows: i32, columns: i32): Matrix {
    return Matrix.create(rows, panelCount(columns) * TILE, 0);
  }

  static triangle(rows: i32, isPacked: bool): Matrix {
    const matrix = Matrix.create(rows, TILE, isPacked ? TILE / 2 : TILE);
    matrix.isPacked = isPacked;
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

  panel(p: i32): Floats {
    return this.starts[p];
  }

  /** The last tile of a triangle's panel p. */
  diagonal(p: i32): Floats {
    return this.panel(p + 1).from(-TILE);
  }

  /** The tiles of a triangle's panel p in single precision, which takes `room` if they are packed. */
  unpacked(p: i32, room: Floats): Floats {
    const panel = this.panel(p);
    if (!this.isPacked) return panel;
    const step = f32x4.splat(1 / UNIT);
    for (let cell = 0; cell < (p * TILE) / 2; cell += 4) {
      const pairs = panel.lanes(cell);
      const out = room.from(2 * cell - (cell & (PANEL - 1)));
      out.setLanes(0, f32x4.mul(f32x4.convert_i32x4_s(i32x4.shr_s(i32x4.shl(pairs, 16), 16)), step));
      out.setLanes(0, f32x4.mul(f32x4.convert_i32x4_s(i32x4.shr_s(pairs, 16)), step), 2);
    }
    room.row(p, TILE).copy(this.diagonal(p), TILE);
    return room;
  }

  /** Writes the eight rows of a panel as the columns from `first` on. */
  setColumns(first: i32, panel: Floats): void {
    for (let p = 0; p < this.panels; p++) {
      const tile = this.panel(p).row(first, PANEL);
      for (let c = 0; c < PANEL; c++, panel = panel.from(PANEL))
        for (let r = 0; r < PANEL; r++) tile[r * PANEL + c] = panel[r];
    }
  }

  /** Row i, whose cells lie PANEL apart. */
  row(i: i32): Floats {
    return this.panel(i / PANEL).from(i % PANEL);
  }
}

/** Packs tile q of a panel into another. */
export function packTile(panel: Floats, q: i32, packed: Floats): void {
  const tile = panel.row(q, TILE);
  const out = packed.row(q, TILE / 2);
  for (let cell = 0; cell < TILE / 2; cell += 4) {
    const pair = tile.from(2 * cell - (cell & (PANEL - 1)));
    // Narrowing saturates, so a value that rounding took past 1 does not wrap around.
    const both = i16x8.narrow_i32x4_s(toFixed(pair.lanes(0)), toFixed(pair.lanes(0, 2)));
    out.setLanes(cell, i16x8.shuffle(both, both, 0, 4, 1, 5, 2, 6, 3, 7));
  }
}

function toFixed(four: v128): v128 {
  const rounder = f32x4.splat(ROUNDER);
  return i32x4.sub(addProduct(rounder, four, f32x4.splat(UNIT)), rounder);
}

/** Adds `sign` · a · bᵀ to a tile, for two panels and their columns `from` … `to` − 1. The tile's rows are a's. */
export function addProducts(a: Floats, b: Floats, from: i32, to: i32, sign: f32, tile: Floats): void {
  for (let c = 0; c < PANEL; c += 4)
    addHalfProducts<f32>(a.row(from, PANEL), b.row(from, PANEL).from(c), to - from, sign, tile.row(c, PANEL));
}

/** The same for two packed panels, whose rows are no longer than 1. */
export function addPackedProducts(a: Floats, b: Floats, from: i32, to: i32, sign: f32, tile: Floats): void {
  const first = from >> 1;
  const factor = sign / (UNIT * UNIT);
  for (let c = 0; c < PANEL; c += 4)
    addHalfProducts<i16>(
      a.row(first, PANEL),
      b.row(first, PANEL).from(c),
      (to >> 1) - first,
      factor,
      tile.row(c, PANEL),
    );
}

/** Eight rows by four: as many sums as the registers hold. */
function addHalfProducts<Cell>(a: Floats, b: Floats, count: i32, factor: f32, out: Floats): void {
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
    let other = b.splat(0);
    top0 = accumulate<Cell>(top0, top, other);
    bottom0 = accumulate<Cell>(bottom0, bottom, other);
    other = v128.load32_splat(b.address(0), 4);
    top1 = accumulate<Cell>(top1, top, other);
    bottom1 = accumulate<Cell>(bottom1, bottom, other);
    other = v128.load32_splat(b.address(0), 8);
    top2 = accumulate<Cell>(top2, top, other);
    bottom2 = accumulate<Cell>(bottom2, bottom, other);
    other = v128.load32_splat(b.address(0), 12);
    top3 = accumulate<Cell>(top3, top, other);
    bottom3 = accumulate<Cell>(bottom3, bottom, other);
  }
  const factors = f32x4.splat(factor);
  addToColumn(out, asFloats<Cell>(top0), asFloats<Cell>(bottom0), factors);
  addToColumn(out.row(1, PANEL), asFloats<Cell>(top1), asFloats<Cell>(bottom1), factors);
  addToColumn(out.row(2, PANEL), asFloats<Cell>(top2), asFloats<Cell>(bottom2), factors);
  addToColumn(out.row(3, PANEL), asFloats<Cell>(top3), asFloats<Cell>(bottom3), factors);
}

function accumulate<Cell>(sum: v128, a: v128, b: v128): v128 {
  return isFloat<Cell>() ? addProduct(sum, a, b) : i32x4.add(sum, i32x4.dot_i16x8_s(a, b));
}

function asFloats<Cell>(sums: v128): v128 {
  return isFloat<Cell>() ? sums : f32x4.convert_i32x4_s(sums);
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
