// The rows of a planar sample as cells and, once it pays, an index over them.
//
// The index merges repeated rows, puts the rest in the order of a k-d tree, and stacks levels on them: cell i of each
// level is a disc around the rows of cells 4i … 4i + 3 of the level below. Building it takes O(n log n).
import { allocate, create, mark, release, zeros } from "../../../core/arena";
import { distinctRows } from "../../../core/distinct";
import { selectRank } from "../../../core/select";
import { Doubles, Ints, Span } from "../../../core/span";
import { Cell, Cells } from "./cells";
import { Shear } from "./shear";

const TOP_CELLS = 64;
const MOST_LEVELS = 16;
/** Single precision cannot add much larger values, so a row beyond this is moved in, straight towards the centre. */
export const FARTHEST_ROW: f64 = 1e30;
/** Seen from within this distance, such a move turns a row by far less than its margin. Other queries use the tie rule alone. */
export const FARTHEST_QUERY: f64 = 1e20;
/** A float leaves this many bits of a double empty, and a row's number travels there while rows are ordered. */
const ROW_MASK: u64 = (1 << 29) - 1;

@unmanaged
export class Pyramid {
  shear: Shear;
  /** Level 0 has the rows. */
  levels: Span<Cells>;
  top: i32 = 0;
  indexed: bool = false;

  static create(shear: Shear): Pyramid {
    const pyramid = create<Pyramid>();
    const rows = shear.cloud.rows;
    pyramid.shear = shear;
    pyramid.levels = allocate<Cells>(MOST_LEVELS);
    for (let level = 0, count = rows; level == 0 || 4 * count > TOP_CELLS; count = (count + 3) / 4) {
      pyramid.levels[level++] = Cells.create(count);
    }
    for (let row = 0; row < rows; row++) pyramid.placeRow(row, row, 1);
    pyramid.levels[0].close(rows);
    return pyramid;
  }

  @inline
  private placeRow(place: i32, row: i32, weight: i32): void {
    const shear = this.shear;
    const cells = this.levels[0];
    const y = shear.cloud.column(1)[row];
    let u = shear.u(shear.cloud.column(0)[row], y);
    let v = shear.v(y);
    const length = abs(u) + abs(v);
    if (length > FARTHEST_ROW) {
      u *= FARTHEST_ROW / length;
      v *= FARTHEST_ROW / length;
    }
    cells.at(place).set(f32(u), f32(v), f32(shear.margin(u, v)), weight);
    cells.rows[place] = row;
  }

  buildIndex(): void {
    const start = mark();
    const cloud = this.shear.cloud;
    const rows = cloud.rows;
    const pairs = allocate<f64>(rows, 2);
    const order = allocate<i32>(rows);
    const kinds = allocate<i32>(rows);
    const weights = zeros<i32>(rows);
    for (let row = 0; row < rows; row++) cloud.row(row, pairs.row(row, 2));
    const count = distinctRows(pairs, rows, 2, order, kinds);
    for (let row = 0; row < rows; row++) weights[order[kinds[row]]]++;

    this.arrange(order, count, pairs);
    for (let i = 0; i < count; i++) this.placeRow(i, order[i], weights[order[i]]);
    this.levels[0].close(count);
    for (; this.levels[this.top].count > TOP_CELLS; this.top++) this.summarize(this.top + 1);
    this.indexed = true;
    release(start);
  }

  /** Parts the rows across their longer side, with a power of two of them first, and so on down to fours. */
  private arrange(order: Ints, count: i32, keys: Doubles): void {
    if (count <= 4) return;
    const cells = this.levels[0];
    let lowest = f32x4.splat(Infinity);
    for (let i = 0; i < count; i++) lowest = extend(lowest, cells.at(order[i]));
    const minusExtents = f32x4.add(lowest, f32x4.shuffle(lowest, lowest, 2, 3, 0, 1));
    const isWide = f32x4.extract_lane(minusExtents, 0) < f32x4.extract_lane(minusExtents, 1);
    const half = 1 << (31 - clz(count - 1));
    for (let i = 0; i < count; i++) {
      const cell = cells.at(order[i]);
      keys[i] = reinterpret<f64>(reinterpret<u64>(f64(isWide ? cell.u : cell.v)) | u64(order[i]));
    }
    selectRank(keys, count, half);
    for (let i = 0; i < count; i++) order[i] = i32(reinterpret<u64>(keys[i]) & ROW_MASK);
    this.arrange(order, half, keys);
    this.arrange(order.from(half), count - half, keys);
  }

  private summarize(height: i32): void {
    const rows = this.levels[0];
    const level = this.levels[height];
    const span = 1 << (2 * height);
    let count = 0;
    for (let first = 0; first < rows.count; first += span, count++) {
      const end = min(first + span, rows.count);
      let lowest = f32x4.splat(Infinity);
      for (let i = first; i < end; i++) lowest = extend(lowest, rows.at(i));
      const u = (f32x4.extract_lane(lowest, 0) - f32x4.extract_lane(lowest, 2)) / 2;
      const v = (f32x4.extract_lane(lowest, 1) - f32x4.extract_lane(lowest, 3)) / 2;
      let radius = 0.0;
      let weight = 0;
      for (let i = first; i < end; i++) {
        const row = rows.at(i);
        const du = f64(row.u) - u;
        const dv = f64(row.v) - v;
        const reach = sqrt(du * du + dv * dv) + row.radius;
        radius = select(reach, radius, reach > radius);
        weight += row.weight;
      }
      level.at(count).set(u, v, f32(radius + this.shear.margin(abs(u) + radius, v)), weight);
    }
    level.close(count);
  }
}

/** A bounding rectangle is the least of (u, v, −u, −v). */
function extend(lowest: v128, cell: Cell): v128 {
  return f32x4.pmin(lowest, f32x4(cell.u, cell.v, -cell.u, -cell.v));
}
