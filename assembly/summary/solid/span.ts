// Coordinates in the smallest flat that holds all the rows under the tie rule, in O(n·d²). Depth is the same in them.
//
// Most are simply columns, and the columns that follow from those are left out. A column that all but follows from the
// others, such as an end time beside its start, is replaced by what it adds to them. Otherwise every cut would be all
// but parallel to every other, and their corners would be too uncertain to tell apart.
import { allocate, create, mark, release, zeros } from "../../core/arena";
import { Doubles, Ints } from "../../core/span";
import { Cloud } from "../../depth/ties/cloud";
import { Reduction } from "../../depth/ties/elimination";
import { Flat, FlatOffset } from "../../depth/ties/flat";
import { offsetError } from "../../depth/ties/rule";
import { Vectors } from "../../depth/ties/vectors";
import { addScaled } from "../../linear/vector";

/** A column is replaced if it adds less than this share of its spread. */
const THIN: f64 = 1e-3;
/**
 * What it adds keeps the rounding of the whole column. The tie rule allows for rounding in proportion to a value's size, so
 * a constant is added. 1,024 spreads would give the tolerance that the column had, but 2²⁴ thicknesses are as many as
 * corners can bear, and 8 spreads cover the rounding of the subtraction.
 */
const MOST_SHIFT: f64 = 1024;
const SHIFT_PER_THICKNESS: f64 = f64(1 << 24);
const LEAST_SHIFT: f64 = 8;

@unmanaged
export class RowSpan {
  flat: Flat;
  /** For each of the flat's steps: the constant if its column is replaced, or else 0; and its place among the coordinates. */
  shifts: Doubles;
  places: Ints;
}

export function spanOfRows(cloud: Cloud): RowSpan {
  const columns = cloud.columns;
  const span = create<RowSpan>();
  const flat = (span.flat = Flat.create(cloud, columns + 1));
  span.shifts = zeros<f64>(columns);
  span.places = zeros<i32>(columns);
  const start = mark();
  const middle = cloud.medians();
  const rows = zeros<i32>(columns + 1);
  for (let i = 1; i < cloud.rows; i++) if (cloud.remoteness(i, middle) < cloud.remoteness(rows[0], middle)) rows[0] = i;

  const offsets = Vectors.create(cloud.rows, columns);
  cloud.row(rows[0], middle);
  cloud.offsets(middle, offsets);
  const reduction = Reduction.of(offsets, cloud.rows, true);
  for (let step = 0; step < reduction.rank; step++) {
    const thickness = reduction.leads[step];
    if (thickness < THIN) span.shifts[step] = max(min(SHIFT_PER_THICKNESS * thickness, MOST_SHIFT), LEAST_SHIFT);
    rows[step + 1] = reduction.pivots[step];
  }
  flat.fit(rows, reduction.rank + 1, FlatOffset.create(columns));
  // The coordinates keep the columns' order, so that no solid is mirrored.
  for (let a = 0; a < flat.steps; a++) {
    for (let b = 0; b < flat.steps; b++) span.places[a] += i32(flat.order[b] < flat.order[a]);
  }
  release(start);
  return span;
}

export function spanSize(span: RowSpan): i32 {
  return span.flat.steps;
}

/** Writes every row's coordinates, each in the units of its column. */
export function rowsInSpan(span: RowSpan, out: Doubles): void {
  const flat = span.flat;
  const cloud = flat.cloud;
  const start = mark();
  const rest = allocate<f64>(cloud.columns);
  for (let i = 0; i < cloud.rows; i++) {
    cloud.row(i, rest);
    addScaled(rest, -1, flat.anchor, cloud.columns);
    for (let step = 0; step < flat.steps; step++) {
      const j = flat.order[step];
      const value = span.shifts[step] > 0 ? rest[j] + span.shifts[step] : cloud.column(j)[i];
      out.row(i, flat.steps)[span.places[step]] = value / cloud.scales[j];
      addScaled(rest, -rest[j], flat.ratios(step), cloud.columns);
    }
  }
  release(start);
}

/** Writes the point that has these coordinates. */
export function pointFromSpan(span: RowSpan, coordinates: Doubles, point: Doubles): void {
  const flat = span.flat;
  const cloud = flat.cloud;
  point.copy(flat.anchor, cloud.columns);
  for (let step = 0; step < flat.steps; step++) {
    const j = flat.order[step];
    const value = cloud.scaled(coordinates[span.places[step]], j);
    const isReplaced = span.shifts[step] > 0;
    addScaled(point, value - (isReplaced ? span.shifts[step] : point[j]), flat.ratios(step), cloud.columns);
    if (!isReplaced) point[j] = value;
  }
  for (let j = 0; j < cloud.columns; j++) point[j] /= cloud.scales[j];
}

/** Gives each coordinate of a point, in the user's units, the bits of a value in its column that it is tied with. */
export function snapToValues(cloud: Cloud, point: Doubles): void {
  for (let j = 0; j < cloud.columns; j++) {
    const column = cloud.column(j);
    const value = cloud.scaled(point[j], j);
    let nearest = column[0];
    for (let i = 1; i < cloud.rows; i++) if (abs(column[i] - value) < abs(nearest - value)) nearest = column[i];
    if (abs(nearest - value) <= offsetError(nearest, value, 1)) point[j] = nearest / cloud.scales[j];
  }
}
