// Exact majority depth in two or more dimensions, with any ties.
//
// A pencil is the set of hyperplanes through the same d − 1 rows, and there are C(n, d − 1) pencils. Each takes O(n) to
// sweep, and then O(log n) a point. Where they fit in memory they are swept once and kept; otherwise each block of
// points sweeps them anew.
import { allocate, create, mark, release } from "../../core/arena";
import { Doubles, Ints, Span } from "../../core/span";
import { risingOrder } from "../../linear/columns";
import { Cloud } from "../ties/cloud";
import { createViews, eliminate, redundantColumns } from "../ties/elimination";
import { Flat, FlatOffset } from "../ties/flat";
import { Vectors } from "../ties/vectors";
import { MinorityCounts } from "./counts";
import { Pencil } from "./pencil";

/** A column that is constant or follows from the others, or −1 if there is none. Reorders the rows. */
export function dependentColumn(cloud: Cloud): i32 {
  const start = mark();
  const origin = allocate<f64>(cloud.columns);
  const offsets = Vectors.create(cloud.rows, cloud.columns);
  putFarRowsLast(cloud);
  cloud.row(0, origin);
  cloud.offsets(origin, offsets);
  const reduction = redundantColumns(offsets);
  const column = reduction.rest.size > 0 ? reduction.columns[0] : -1;
  release(start);
  return column;
}

/** Moves the rows that are far from the medians to the end, as `PencilEnumerator` needs them. */
function putFarRowsLast(cloud: Cloud): void {
  const start = mark();
  const rows = cloud.rows;
  const center = cloud.medians();
  const order = allocate<i32>(rows);
  const values = allocate<f64>(rows);
  for (let i = 0; i < rows; i++) values[i] = cloud.remoteness(i, center);
  risingOrder(values, rows, order);
  for (let j = 0; j < cloud.columns; j++) {
    values.copy(cloud.column(j), rows);
    for (let i = 0; i < rows; i++) cloud.column(j)[i] = values[order[i]];
  }
  release(start);
}

/** Orders the rows for `majorityDepths`. If it `keeps` the pencils, sweeps them all and returns the first, which leads to the rest. */
export function preparePencils(cloud: Cloud, keeps: bool): Pencil | null {
  putFarRowsLast(cloud);
  return keeps ? PencilEnumerator.run(cloud, null) : null;
}

/** The share of hyperplanes that do not have a point on their minority side. `kept` is from `preparePencils`. */
export function majorityDepths(cloud: Cloud, kept: Pencil | null, points: Doubles, count: i32, depths: Doubles): void {
  const start = mark();
  const counts = MinorityCounts.create(cloud, points, count);
  if (kept == null) PencilEnumerator.run(cloud, counts);
  else counts.add(kept);
  for (let i = 0; i < count; i++) depths[i] = counts.depth(i);
  release(start);
}

/**
 * Visits every pencil. A hyperplane is measured from the first of its rows, and the others are eliminated from the last
 * one backwards. With the far rows last, that is the order that loses least to rounding.
 */
@unmanaged
class PencilEnumerator {
  private cloud: Cloud;
  private counts: MinorityCounts | null = null;
  private kept: Pencil | null = null;
  /** The rows chosen so far, and all the rows as seen along each number of them. */
  private axis: Ints;
  private views: Span<Vectors>;
  private offset: FlatOffset;

  /** Hands each pencil to `counts` and frees it or, without those, keeps them all and returns the first. */
  static run(cloud: Cloud, counts: MinorityCounts | null): Pencil | null {
    const enumerator = create<PencilEnumerator>();
    const origin = allocate<f64>(cloud.columns);
    enumerator.cloud = cloud;
    enumerator.counts = counts;
    enumerator.axis = allocate<i32>(cloud.columns - 1);
    enumerator.views = createViews(cloud.rows, cloud.columns);
    enumerator.offset = FlatOffset.create(cloud.columns);
    for (let first = 0; first + cloud.columns <= cloud.rows; first++) {
      cloud.row(first, origin);
      cloud.offsets(origin, enumerator.views[0]);
      enumerator.axis[0] = first;
      enumerator.extend(1, cloud.rows);
    }
    return enumerator.kept;
  }

  /** Adds to the `chosen` rows, in turn, each row before `end` that is not in their flat, until there are d − 1. */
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

  /** Sweeps the pencil through the chosen rows, and counts it or keeps it. */
  private visit(view: Vectors, chosen: i32, end: i32): void {
    const start = mark();
    const counts = this.counts;
    const flat = Flat.create(this.cloud, chosen);
    flat.fit(this.axis, chosen, this.offset);
    const pencil = Pencil.sweep(view, flat, this.axis[0] + 1, end);
    if (pencil.hyperplanes > 0 && counts == null) {
      pencil.next = this.kept;
      this.kept = pencil;
      return;
    }
    if (pencil.hyperplanes > 0) counts!.add(pencil);
    release(start);
  }
}
