// Exact majority depth in two or more dimensions, with any ties.
//
// The hyperplanes fall into C(n, d − 1) pencils. Each takes O(n) to sweep, and then O(log n) a point. Where they fit in
// memory they are swept once and kept; otherwise each block of points sweeps them anew.
import { allocate, create, mark, release, zeros } from "../../core/arena";
import { sortItems } from "../../core/sort";
import { Doubles, Span } from "../../core/span";
import { Cloud } from "../ties/cloud";
import { createViews, eliminate, redundantColumns } from "../ties/elimination";
import { Flat, Sight } from "../ties/flat";
import { Vectors } from "../ties/vectors";
import { Pencil } from "./pencil";

/** Whether any d rows span a hyperplane. Reorders them. */
export function spansHyperplane(cloud: Cloud): bool {
  const start = mark();
  const origin = allocate<f64>(cloud.columns);
  const offsets = Vectors.create(cloud.rows, cloud.columns);
  putFarRowsLast(cloud);
  cloud.row(0, origin);
  cloud.offsets(origin, offsets);
  const redundant = redundantColumns(offsets, allocate<i32>(cloud.columns));
  release(start);
  return redundant <= 1;
}

/** Reorders the cloud's rows, as a pencil is measured from the first of its own. */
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
  return sweepAll(cloud, null);
}

/** `kept` is from `keepPencils`, or null. */
export function majorityDepths(cloud: Cloud, kept: Pencil | null, points: Doubles, count: i32, depths: Doubles): void {
  const start = mark();
  const tally = Tally.create(cloud, points, count);
  if (kept == null) sweepAll(cloud, tally);
  while (kept != null) {
    tally.add(kept);
    kept = kept.next;
  }
  for (let i = 0; i < count; i++) depths[i] = f64(tally.hyperplanes - tally.losses[i]) / f64(max(tally.hyperplanes, 1));
  release(start);
}

/** Hands each pencil to `tally` and frees it or, without a tally, keeps them all. */
function sweepAll(cloud: Cloud, tally: Tally | null): Pencil | null {
  const size = cloud.columns - 1;
  const origin = allocate<f64>(cloud.columns);
  const views = createViews(cloud.rows, cloud.columns);
  const axis = allocate<i32>(size);
  const sight = Sight.create(cloud.columns);
  let kept: Pencil | null = null;

  // An odometer over the rising choices of rows, which skips those that add nothing to the flat so far.
  axis[0] = -1;
  for (let step = 0; step >= 0;) {
    const row = ++axis[step];
    if (row >= cloud.rows - size + step) {
      step--;
      continue;
    }
    if (step == 0) {
      cloud.row(row, origin);
      cloud.offsets(origin, views[0]);
    } else if (views[step - 1].isZero(row)) continue;
    else eliminate(views[step - 1], row, views[step]);

    if (step + 1 < size) {
      axis[++step] = row;
      continue;
    }
    const start = mark();
    const flat = Flat.create(cloud, size);
    flat.fit(axis, size, sight);
    const pencil = Pencil.sweep(views[step], flat, row);
    if (pencil.hyperplanes > 0 && tally == null) {
      pencil.next = kept;
      kept = pencil;
      continue;
    }
    if (pencil.hyperplanes > 0) tally!.add(pencil);
    release(start);
  }
  return kept;
}

@unmanaged
class Tally {
  hyperplanes: i64 = 0;
  /** For each point, the hyperplanes that have it strictly on their minority side. */
  losses: Span<i64>;
  private columns: i32 = 0;
  /** The points, in the cloud's units. */
  private queries: Doubles;
  private count: i32 = 0;
  private sight: Sight;

  static create(cloud: Cloud, points: Doubles, count: i32): Tally {
    const tally = create<Tally>();
    const columns = cloud.columns;
    tally.losses = zeros<i64>(count);
    tally.columns = columns;
    tally.queries = allocate<f64>(count, columns);
    tally.count = count;
    tally.sight = Sight.create(columns);
    for (let i = 0; i < count; i++) cloud.rescale(points.row(i, columns), tally.queries.row(i, columns));
    return tally;
  }

  add(pencil: Pencil): void {
    for (let i = 0; i < this.count; i++) this.losses[i] += pencil.losses(this.queries.row(i, this.columns), this.sight);
    this.hyperplanes += pencil.hyperplanes;
  }
}
