// Weighted discs in single precision. They are stored in fours, so that lanes follow cells and a four is one cache line:
//
//   | u u u u | v v v v | radius × 4 | weight × 4 |   | u u u u | …
//
// A cell stands for a node of the index, or for one row, whose disc is then just its margin of error.
import { allocate, create, indices } from "../../../core/arena";
import { roundUp } from "../../../core/math";
import { Ints } from "../../../core/span";

const FOUR_BYTES: usize = 64;

@unmanaged
export class Four {
  us: v128 = f32x4.splat(0);
  vs: v128 = f32x4.splat(0);
  radii: v128 = f32x4.splat(0);
  weights: v128 = i32x4.splat(0);
}

/** One lane of a four. */
@unmanaged
export class Cell {
  @inline
  get u(): f32 {
    return load<f32>(changetype<usize>(this), offsetof<Four>("us"));
  }

  @inline
  get v(): f32 {
    return load<f32>(changetype<usize>(this), offsetof<Four>("vs"));
  }

  @inline
  get radius(): f32 {
    return load<f32>(changetype<usize>(this), offsetof<Four>("radii"));
  }

  @inline
  get weight(): i32 {
    return load<i32>(changetype<usize>(this), offsetof<Four>("weights"));
  }

  @inline
  set(u: f32, v: f32, radius: f32, weight: i32): void {
    store<f32>(changetype<usize>(this), u, offsetof<Four>("us"));
    store<f32>(changetype<usize>(this), v, offsetof<Four>("vs"));
    store<f32>(changetype<usize>(this), radius, offsetof<Four>("radii"));
    store<i32>(changetype<usize>(this), weight, offsetof<Four>("weights"));
  }
}

export function fourAt(first: Four, i: i32): Four {
  return changetype<Four>(changetype<usize>(first) + usize(i) * FOUR_BYTES);
}

@unmanaged
export class Cells {
  count: i32 = 0;
  first: Four;
  /** For cells that stand for rows, their numbers. */
  rows: Ints;

  static create(capacity: i32): Cells {
    const cells = create<Cells>();
    const block = allocate<u8>(capacity / 4 + 2, i32(FOUR_BYTES));
    cells.first = changetype<Four>((block.address(0) + FOUR_BYTES - 1) & ~(FOUR_BYTES - 1));
    cells.rows = allocate<i32>(capacity);
    return cells;
  }

  @inline
  at(i: i32): Cell {
    return changetype<Cell>(changetype<usize>(fourAt(this.first, i >> 2)) + 4 * usize(i & 3));
  }

  /** Fills the last four with weightless cells that are on no side of any line. */
  close(count: i32): void {
    this.count = count;
    for (let i = count; (i & 3) != 0; i++) this.at(i).set(NaN, 0, 0, 0);
  }
}

/** Some of the fours of a list of cells. Each is the children of the cell of that number, one level up. */
@unmanaged
export class Selection {
  cells: Cells;
  count: i32 = 0;
  fours: Ints;

  static create(cells: Cells, fours: Ints, count: i32): Selection {
    const selection = create<Selection>();
    selection.cells = cells;
    selection.fours = fours;
    selection.count = count;
    return selection;
  }

  static all(cells: Cells): Selection {
    const count = roundUp(cells.count, 4) / 4;
    return Selection.create(cells, indices(count), count);
  }
}
