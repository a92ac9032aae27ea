// Exact majority depth in two or more dimensions, with any ties.
//
// The hyperplanes fall into C(n, d − 1) pencils. Each takes O(n) to sweep, and then O(log n) a point. Where they fit in
// memory they are swept once and kept; otherwise each block of points sweeps them anew.
import { allocate, create, mark, release } from "../../core/arena";
import { sortItems } from "../../core/sort";
import { Doubles, Ints, Span } from "../../core/span";
import { Cloud } from "../ties/cloud";
import { createViews, eliminate, redundantColumns } from "../ties/elimination";
import { Flat, Sight } from "../ties/flat";
import { Vectors } from "../ties/vectors";
import { Pencil } from "./pencil";
import { Tally } from "./tally";

/** A column that is constant or follows from the others, or −1 if there is none. Reorders the rows. */
export function dependentColumn(cloud: Cloud): i32 {
  const start = mark();
  const origin = allocate<f64>(cloud.columns);
  const offsets = Vectors.create(cloud.rows, cloud.columns);
  putFarRowsLast(cloud);
  cloud.row(0, origin);
  cloud.offsets(origin, offsets);
  const columns = allocate<i32>(cloud.columns);
  const column = redundantColumns(offsets, columns) > 0 ? columns[0] : -1;
  release(start);
  return column;
}

/** Reorders the cloud's rows as `Sweep` needs them. */
export function putFarRowsLast(cloud: Cloud): void {
  const start = mark();
  const rows = cloud.rows;
  const center = cloud.medians();
  const order = allocate<u64>(rows);
  const values = allocate<f64>(rows);
  for (let i = 0; i < rows; i++)
    order[i] = (reinterpret<u64>(cloud.remoteness(i, center)) & ~u64(u32.MAX_VALUE)) | u64(i);
  sortItems(order, rows, 32);
  for (let j = 0; j < cloud.columns; j++) {
    values.copy(cloud.column(j), rows);
    for (let i = 0; i < rows; i++) cloud.column(j)[i] = values[i32(order[i])];
  }
  release(start);
}

/** Sweeps all the pencils and returns the first, which leads to the rest. */
export function keepPencils(cloud: Cloud): Pencil | null {
  return Sweep.run(cloud, null);
}

/** `kept` is from `keepPencils`, or null. */
export function majorityDepths(cloud: Cloud, kept: Pencil | null, points: Doubles, count: i32, depths: Doubles): void {
  const start = mark();
  const tally = Tally.create(cloud, points, count);
  if (kept == null) Sweep.run(cloud, tally);
  else tally.add(kept);
  for (let i = 0; i < count; i++) depths[i] = tally.depth(i);
  release(start);
}

/**
 * Visits every pencil. A hyperplane is measured from the first of its rows, and the others are eliminated from the last
 * one backwards. With the far rows last, that is the order that loses least to rounding.
 */
@unmanaged
class Sweep {
  private cloud: Cloud;
  private tally: Tally | null = null;
  private kept: Pencil | null = null;
  /** The rows chosen so far, and all the rows as seen along each number of them. */
  private axis: Ints;
  private views: Span<Vectors>;
  private sight: Sight;

  /** Hands each pencil to `tally` and frees it or, without a tally, keeps them all and returns the first. */
  static run(cloud: Cloud, tally: Tally | null): Pencil | null {
    const sweep = create<Sweep>();
    const origin = allocate<f64>(cloud.columns);
    sweep.cloud = cloud;
    sweep.tally = tally;
    sweep.axis = allocate<i32>(cloud.columns - 1);
    sweep.views = createViews(cloud.rows, cloud.columns);
    sweep.sight = Sight.create(cloud.columns);
    for (let first = 0; first + cloud.columns <= cloud.rows; first++) {
      cloud.row(first, origin);
      cloud.offsets(origin, sweep.views[0]);
      sweep.axis[0] = first;
      sweep.extend(1, cloud.rows);
    }
    return sweep.kept;
  }

  /** Goes on from `chosen` rows with those before row `end`, but for any that add nothing to the flat so far. */
  private extend(chosen: i32, end: i32): void {
    const view = this.views[chosen - 1];
    if (view.size == 2) {
      this.visit(view, chosen, end);
      return;
    }
    for (let row = end - 1; row > this.axis[0] + view.size - 2; row--) {
      if (view.isZero(row)) continue;
      this.axis[chosen] = row;
      eliminate(view, row, this.views[chosen]);
      this.extend(chosen + 1, row);
    }
  }

  private visit(view: Vectors, chosen: i32, end: i32): void {
    const start = mark();
    const tally = this.tally;
    const flat = Flat.create(this.cloud, chosen);
    flat.fit(this.axis, chosen, this.sight);
    const pencil = Pencil.sweep(view, flat, this.axis[0] + 1, end);
    if (pencil.hyperplanes > 0 && tally == null) {
      pencil.next = this.kept;
      this.kept = pencil;
      return;
    }
    if (pencil.hyperplanes > 0) tally!.add(pencil);
    release(start);
  }
}
