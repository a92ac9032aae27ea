// Weighted discs in single precision, stored by field so that lanes follow cells:
//
//   | u … | v … | radius … | weight … | id … |
//
// A cell stands for a node of the index, or for one row, whose disc is then just its margin of error.
import { allocate } from "../../../core/arena";
import { Floats, Ints } from "../../../core/span";

@unmanaged
export class Cells {
  count: i32 = 0;
  us: Floats;
  vs: Floats;
  radii: Floats;
  weights: Ints;
  /** A node's place in its level, or a row's number. */
  ids: Ints;

  static create(capacity: i32): Cells {
    const run = capacity + 4;
    const header = i32(offsetof<Cells>()) / 4;
    const block = allocate<f32>(header + 5 * run);
    const cells = changetype<Cells>(block);
    cells.us = block.from(header);
    cells.vs = block.from(header + run);
    cells.radii = block.from(header + 2 * run);
    cells.weights = changetype<Ints>(block.from(header + 3 * run));
    cells.ids = changetype<Ints>(block.from(header + 4 * run));
    return cells;
  }

  /** Ends the list with weightless cells that are on no side of any line, for the last lanes to read. */
  close(count: i32): void {
    this.count = count;
    this.us.setLanes(count, f32x4.splat(NaN));
    this.vs.setLanes(count, f32x4.splat(0));
    this.radii.setLanes(count, f32x4.splat(0));
    this.weights.setLanes(count, i32x4.splat(0));
  }
}
