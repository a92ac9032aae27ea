// The rows of a planar sample as discs and, once it pays, an index over them.
//
// The index merges repeated rows, puts the rest in the order of a k-d tree, and stacks levels on them: disc i of each
// level is a disc around the rows of discs 4i … 4i + 3 of the level below. Building it takes O(n log n).
import { allocate, create, mark, release, zeros } from "../../../core/arena";
import { distinctRows } from "../../../core/distinct";
import { selectRank } from "../../../core/select";
import { Doubles, Ints, Span } from "../../../core/span";
import { Disc, Discs } from "./discs";
import { Shear } from "./shear";

/** One pass over this few discs costs less than another level would. */
const MOST_TOP_DISCS = 64;
/** Each level has a quarter of the discs of the one below, so this covers any number of rows. */
const MOST_LEVELS = 16;
/** Single precision cannot add much larger values, so a row beyond this is moved in, straight towards the centre. */
export const FARTHEST_ROW: f64 = 1e30;
/**
 * Seen from within this distance, such a move turns a row by far less than its margin. Other queries use the tie rule
 * alone.
 */
export const FARTHEST_QUERY: f64 = 1e20;
/** A float leaves this many bits of a double empty, and a row's number travels there while rows are ordered. */
const ROW_MASK: u64 = (1 << 29) - 1;

@unmanaged
export class DiscTree {
  shear: Shear;
  /** Level 0 has the rows. */
  levels: Span<Discs>;
  top: i32 = 0;
  indexed: bool = false;

  static create(shear: Shear): DiscTree {
    const tree = create<DiscTree>();
    const rows = shear.cloud.rows;
    tree.shear = shear;
    tree.levels = allocate<Discs>(MOST_LEVELS);
    for (let level = 0, count = rows; level == 0 || 4 * count > MOST_TOP_DISCS; count = (count + 3) / 4) {
      tree.levels[level++] = Discs.create(count);
    }
    tree.placeRows(null, null, rows);
    return tree;
  }

  /** Makes the discs of level 0 stand for the rows in an `order`, with `weights` by row; or else for each row once. */
  private placeRows(order: Ints | null, weights: Ints | null, count: i32): void {
    const shear = this.shear;
    const discs = this.levels[0];
    for (let place = 0; place < count; place++) {
      const row = order ? order[place] : place;
      const y = shear.cloud.column(1)[row];
      let u = shear.u(shear.cloud.column(0)[row], y);
      let v = shear.v(y);
      const length = abs(u) + abs(v);
      if (length > FARTHEST_ROW) {
        u *= FARTHEST_ROW / length;
        v *= FARTHEST_ROW / length;
      }
      discs.at(place).set(f32(u), f32(v), f32(shear.margin(u, v)), weights ? weights[row] : 1);
      discs.rows[place] = row;
    }
    discs.close(count);
  }

  buildIndex(): void {
    const start = mark();
    const cloud = this.shear.cloud;
    const rows = cloud.rows;
    const pairs = allocate<f64>(rows, 2);
    const order = allocate<i32>(rows);
    const distinctIndex = allocate<i32>(rows);
    const weights = zeros<i32>(rows);
    for (let row = 0; row < rows; row++) cloud.row(row, pairs.row(row, 2));
    const count = distinctRows(pairs, rows, 2, order, distinctIndex);
    for (let row = 0; row < rows; row++) weights[order[distinctIndex[row]]]++;

    this.orderAsTree(order, count, pairs);
    this.placeRows(order, weights, count);
    for (; this.levels[this.top].count > MOST_TOP_DISCS; this.top++) this.buildLevel(this.top + 1);
    this.indexed = true;
    release(start);
  }

  /** Parts the rows across their longer side, with a power of two of them first, and so on down to fours. */
  private orderAsTree(order: Ints, count: i32, keys: Doubles): void {
    if (count <= 4) return;
    const discs = this.levels[0];
    let lowest = f32x4.splat(Infinity);
    for (let i = 0; i < count; i++) lowest = extend(lowest, discs.at(order[i]));
    const minusExtents = f32x4.add(lowest, f32x4.shuffle(lowest, lowest, 2, 3, 0, 1));
    const isWide = f32x4.extract_lane(minusExtents, 0) < f32x4.extract_lane(minusExtents, 1);
    const half = 1 << (31 - clz(count - 1));
    for (let i = 0; i < count; i++) {
      const disc = discs.at(order[i]);
      keys[i] = reinterpret<f64>(reinterpret<u64>(f64(isWide ? disc.u : disc.v)) | u64(order[i]));
    }
    selectRank(keys, count, half);
    for (let i = 0; i < count; i++) order[i] = i32(reinterpret<u64>(keys[i]) & ROW_MASK);
    this.orderAsTree(order, half, keys);
    this.orderAsTree(order.from(half), count - half, keys);
  }

  /** Fills a level: each disc covers 4^height consecutive rows, and has their weight. */
  private buildLevel(height: i32): void {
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
function extend(lowest: v128, disc: Disc): v128 {
  return f32x4.pmin(lowest, f32x4(disc.u, disc.v, -disc.u, -disc.v));
}
