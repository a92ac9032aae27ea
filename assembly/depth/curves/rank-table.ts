// A whole number for each curve and grid point, in panels of 16 curves. One grid point of a panel is one cache line, so
// the table can be filled a column at a time:
//
//   | curves 0–15 at point 0 | curves 0–15 at point 1 | … | curves 16–31 at point 0 | …
import { create, zeros } from "../../core/arena";
import { roundUp } from "../../core/math";
import { Ints } from "../../core/span";

export const PANEL = 16;

@unmanaged
export class RankTable {
  cells: Ints;
  curves: i32 = 0;
  points: i32 = 0;

  /** Curve i's number at grid point t is element t · PANEL of this. */
  @inline
  curve(i: i32): Ints {
    return this.cells.from((i & -PANEL) * this.points + (i & (PANEL - 1)));
  }
}

export function createRankTable(curves: i32, points: i32): RankTable {
  const table = create<RankTable>();
  table.cells = zeros<i32>(roundUp(curves, PANEL), points);
  table.curves = curves;
  table.points = points;
  return table;
}

/**
 * Fills one grid point with each curve's centred rank: the rows below it less the rows above. It orders and ties as the
 * values do, for new curves too. The lists need three spare places.
 */
export function setCenteredRanks(table: RankTable, point: i32, below: Ints, above: Ints): void {
  const count = table.curves;
  for (let i = 0; i < count; i += 4) table.curve(i).setLanes(point * PANEL, i32x4.sub(below.lanes(i), above.lanes(i)));
}
