// Exact majority depth in two or more dimensions, with any ties.
//
// The hyperplanes fall into C(n, d − 1) pencils. Each takes O(n) to sweep, and then O(log n) a point. Where they fit in
// memory they are swept once and kept; otherwise each block of points sweeps them anew.
import { allocate, create, mark, release, zeros } from "../../core/arena";
import { roundUp } from "../../core/math";
import { Doubles, Ints, Span } from "../../core/span";
import { Cloud } from "../ties/cloud";
import { createViews, eliminate, redundantColumns } from "../ties/elimination";
import { Vectors } from "../ties/vectors";
import { Pencil } from "./pencil";

/** Whether any d rows span a hyperplane. */
export function spansHyperplane(cloud: Cloud): bool {
  const start = mark();
  const origin = allocate<f64>(cloud.columns);
  const offsets = Vectors.create(cloud.rows, cloud.columns);
  cloud.row(0, origin);
  cloud.offsets(origin, offsets);
  const redundant = redundantColumns(offsets, allocate<i32>(cloud.columns));
  release(start);
  return redundant <= 1;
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
    const pencil = Pencil.sweep(views[step], axis, size);
    if (tally != null) {
      tally.add(pencil);
      release(start);
    } else {
      pencil.next = kept;
      kept = pencil;
    }
  }
  return kept;
}

@unmanaged
class Tally {
  hyperplanes: i64 = 0;
  /** For each point, the hyperplanes that have it strictly on their minority side. */
  losses: Span<i64>;
  private joined: Cloud;
  /** The rows of `joined` that are looked at: a pencil's axis but for its first row, and then the points. */
  private chosen: Ints;
  private count: i32 = 0;
  private views: Span<Vectors>;
  private origin: Doubles;

  static create(cloud: Cloud, points: Doubles, count: i32): Tally {
    const tally = create<Tally>();
    const pivots = cloud.columns - 2;
    tally.losses = zeros<i64>(count);
    tally.joined = cloud.joinedWith(points, count);
    tally.count = pivots + count;
    tally.chosen = allocate<i32>(tally.count);
    for (let i = 0; i < count; i++) tally.chosen[pivots + i] = roundUp(cloud.rows, 2) + i;
    tally.views = createViews(tally.count, cloud.columns);
    tally.origin = allocate<f64>(cloud.columns);
    return tally;
  }

  add(pencil: Pencil): void {
    if (pencil.count == 0) return;
    const pivots = this.joined.columns - 2;
    this.chosen.copy(pencil.axis.from(1), pivots);
    this.joined.row(pencil.axis[0], this.origin);
    this.joined.chosenOffsets(this.origin, this.chosen, this.count, this.views[0]);
    for (let step = 0; step < pivots; step++) eliminate(this.views[step], step, this.views[step + 1]);
    pencil.addLosses(this.views[pivots], pivots, this.losses);
    this.hyperplanes += pencil.hyperplanes;
  }
}
