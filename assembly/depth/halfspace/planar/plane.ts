// Exact halfspace depth in the plane: O(n) a point, and about O(n^¾) once the rows are indexed.
//
// The half-planes through the point are ordered by angle, and searched a wedge at a time. One pass over a wedge's
// undecided cells bounds each of its slices from below, and the best slice gives a bound from above. The wedge then
// narrows to the slices that may still be better, cells that it no longer cuts are counted whole, and the others open
// into their parts. Single precision nearly always brings the two bounds together; ties go to the exact solver.
import { allocate, create, indices, mark, release } from "../../../core/arena";
import { addProduct, laneSum, roundUp } from "../../../core/math";
import { Doubles, Ints } from "../../../core/span";
import { Cloud } from "../../ties/cloud";
import { Vectors } from "../../ties/vectors";
import { Cells } from "./cells";
import { LARGEST, Pyramid } from "./pyramid";
import { Shear } from "./shear";
import { boundSlices, firstBelow, lastBelow, leastOf, sift, weightTouching } from "./wedges";
import { lightestHalfspace } from "../search";

/** Indexing costs about as much as this many queries without it. */
const QUERIES_BEFORE_INDEX = 24;
const FEWEST_SLICES = 32;
const MOST_SLICES = 2048;
/** Single precision cannot tell apart the ends of a wedge that is narrower than this share of a quarter-turn. */
const NARROWEST: f64 = 1.0 / 1048576;

@unmanaged
export class Plane {
  private cloud: Cloud;
  private pyramid: Pyramid;
  private bounds: Ints;
  private queries: i32 = 0;

  // The present query: in the cloud's units, in the sheared plane, its margin of error, and its fewest rows so far.
  private query: Doubles;
  private u: f32 = 0;
  private v: f32 = 0;
  private margin: f32 = 0;
  private best: i32 = 0;

  static create(cloud: Cloud): Plane {
    const plane = create<Plane>();
    plane.cloud = cloud;
    plane.pyramid = Pyramid.create(Shear.create(cloud));
    plane.bounds = allocate<i32>(MOST_SLICES + 8);
    return plane;
  }

  /** Builds the index if these queries, with the earlier ones, pay for it. No result depends on whether it is there. */
  expect(queries: i32): void {
    if (!this.pyramid.indexed && this.queries + queries > QUERIES_BEFORE_INDEX) this.pyramid.buildIndex();
  }

  /** The fewest rows in a closed half-plane that holds `query`, which is in the cloud's units. */
  fewestRows(query: Doubles): i32 {
    this.expect(1);
    this.queries++;
    const start = mark();
    const outward = this.moveTo(query);
    const level = this.pyramid.top;
    const top = this.pyramid.levels[level];
    const groups = indices(top.count / 4 + 1);
    const cells = Cells.create(top.count + 4);
    const sure = this.open(groups, (top.count + 3) / 4, level, cells);

    // Four quarter-turns, beginning with the one that faces away from the centre of the data.
    this.best = this.cloud.rows;
    const a = unit(f64x2.sub(outward, quarterTurn(outward)));
    const b = quarterTurn(a);
    this.search(cells, level, sure, a, b, 1, 0);
    this.search(cells, level, sure, b, f64x2.neg(a), 1, 0);
    this.search(cells, level, sure, f64x2.neg(b), a, 1, 0);
    this.search(cells, level, sure, f64x2.neg(a), f64x2.neg(b), 1, 0);
    release(start);
    return this.best;
  }

  /** Makes `query` the present one, and returns a direction from the centre of the data towards it. */
  private moveTo(query: Doubles): v128 {
    const shear = this.pyramid.shear;
    const u = shear.u(query[0], query[1]);
    const v = shear.v(query[1]);
    const length = abs(u) + abs(v);
    const margin = shear.margin(u, v) + shear.tieMargin(query[0], query[1]) + 1 / LARGEST;
    const fits = length + margin < LARGEST;
    this.query = query;
    this.u = fits ? f32(u) : 0;
    this.v = fits ? f32(v) : 0;
    this.margin = f32(fits ? margin : 4 * LARGEST);
    return fits && length > 0 ? f64x2(u / length, v / length) : f64x2(1, 0);
  }

  /** Centres groups of four cells of a level on the query. Takes out the rows that coincide with it, and returns their weight. */
  private open(groups: Ints, count: i32, level: i32, cells: Cells): i32 {
    const source = this.pyramid.levels[level];
    const u = f32x4.splat(this.u);
    const v = f32x4.splat(this.v);
    const margin = f32x4.splat(this.margin);
    const us = cells.us;
    const vs = cells.vs;
    const radii = cells.radii;
    const weights = cells.weights;
    const ids = cells.ids;
    let near = -1;
    for (let i = 0; i < count; i++) {
      const from = 4 * groups[i];
      const du = f32x4.sub(source.us.lanes(from), u);
      const dv = f32x4.sub(source.vs.lanes(from), v);
      const radius = f32x4.add(source.radii.lanes(from), margin);
      us.setLanes(4 * i, du);
      vs.setLanes(4 * i, dv);
      radii.setLanes(4 * i, radius);
      weights.setLanes(4 * i, source.weights.lanes(from));
      ids.setLanes(4 * i, source.ids.lanes(from));
      if (level == 0 && v128.any_true(f32x4.le(f32x4.pmax(f32x4.abs(du), f32x4.abs(dv)), radius))) groups[++near] = i;
    }
    cells.close(4 * count);
    let coincident = 0;
    for (; near >= 0; near--) coincident += this.takeCoincident(cells, 4 * groups[near]);
    return coincident;
  }

  private takeCoincident(cells: Cells, first: i32): i32 {
    let weight = 0;
    for (let i = first; i < first + 4; i++) {
      if (cells.weights[i] == 0 || !this.cloud.coincides(cells.ids[i], this.query)) continue;
      weight += cells.weights[i];
      cells.us[i] = NaN;
    }
    return weight;
  }

  /**
   * Searches the wedge from normal `a` to normal `b`, whose half-planes all hold `sure` rows beside those of `cells`.
   * `width` is its share of a quarter-turn, and `stalls` counts the latest narrowings that decided next to nothing.
   */
  private search(cells: Cells, level: i32, sure: i32, a: v128, b: v128, width: f64, stalls: i32): void {
    const bounds = this.bounds;
    const slices = min(max(roundUp(cells.count >> (level > 0 ? 3 : 1), 4), FEWEST_SLICES), MOST_SLICES);
    const slice = 1 / f64(slices);
    boundSlices(cells, a, b, sure, slices, bounds);
    const least = leastOf(bounds, slices);
    if (least >= this.best) return;
    const likeliest = between(a, b, (f64(firstBelow(bounds, least + 1)) + 0.5) * slice);
    if (level != 1 || this.pyramid.top == 1) {
      const most = sure + weightTouching(cells, likeliest);
      this.best = min(this.best, most);
      if (level > 0 && most - (most - least) / 3 < this.best) this.probe(cells, level, sure, likeliest);
    }
    if (least >= this.best) return;

    const from = f64(firstBelow(bounds, this.best)) * slice;
    const to = f64(lastBelow(bounds, slices, this.best) + 1) * slice;
    const middle = level > 0 || to - from <= 0.5 ? to : (from + to) / 2;
    this.narrow(cells, level, sure, between(a, b, from), between(a, b, middle), width * (middle - from), stalls);
    if (middle < to)
      this.narrow(cells, level, sure, between(a, b, middle), between(a, b, to), width * (to - middle), stalls);
  }

  /** Counts the rows of one half-plane. The nearer the best so far is to the answer, the faster wedges narrow. */
  private probe(cells: Cells, level: i32, sure: i32, normal: v128): void {
    const start = mark();
    for (; level > 0; level--) {
      const cut = Cells.create(cells.count);
      sure += sift(cells, normal, normal, true, cut);
      cells = Cells.create(4 * cut.count);
      sure += this.open(cut.ids, cut.count, level - 1, cells);
    }
    this.best = min(this.best, sure + weightTouching(cells, normal));
    release(start);
  }

  /** Searches a part of the wedge that `cells` were listed for, one level further down. */
  private narrow(cells: Cells, level: i32, sure: i32, a: v128, b: v128, width: f64, stalls: i32): void {
    const start = mark();
    const undecided = Cells.create(cells.count);
    sure += sift(cells, a, b, level > 0, undecided);
    const count = undecided.count;
    if (count == 0) this.best = min(this.best, sure);
    if (sure < this.best && level > 0) {
      const parts = Cells.create(4 * count);
      sure += this.open(undecided.ids, count, level - 1, parts);
      this.search(parts, level - 1, sure, a, b, width, 0);
    } else if (sure < this.best) {
      stalls = 8 * count > 7 * cells.count ? stalls + 1 : 0;
      if (width < NARROWEST || stalls > (count > FEWEST_SLICES ? 2 : 0)) this.settle(undecided, sure, a, b);
      else this.search(undecided, 0, sure, a, b, width, stalls);
    }
    release(start);
  }

  /** Solves a wedge by the tie rule. Two vectors too heavy for any answer to hold fence the solver in. */
  private settle(cells: Cells, sure: i32, a: v128, b: v128): void {
    const count = cells.count;
    const vectors = Vectors.create(count + 2, 2);
    this.cloud.chosenOffsets(this.query, cells.ids, count, vectors);
    vectors.count = count + 2;
    this.putFence(vectors, count, f64x2.neg(quarterTurn(a)));
    this.putFence(vectors, count + 1, quarterTurn(b));
    cells.weights[count] = cells.weights[count + 1] = this.cloud.rows + 1;
    this.best = sure + lightestHalfspace(vectors, cells.weights, this.best - sure, 0, allocate<f64>(2));
  }

  private putFence(vectors: Vectors, row: i32, sheared: v128): void {
    const shear = this.pyramid.shear;
    const y = f64x2.extract_lane(sheared, 1);
    const x = f64x2.extract_lane(sheared, 0) / shear.stretch + shear.slope * y;
    vectors.values(0)[row] = x;
    vectors.values(1)[row] = y;
    vectors.errors(0)[row] = 8 * f64.EPSILON * abs(x);
    vectors.errors(1)[row] = 8 * f64.EPSILON * abs(y);
  }
}

function quarterTurn(vector: v128): v128 {
  return f64x2(-f64x2.extract_lane(vector, 1), f64x2.extract_lane(vector, 0));
}

function unit(vector: v128): v128 {
  return f64x2.div(vector, f64x2.splat(sqrt(laneSum(f64x2.mul(vector, vector)))));
}

function between(a: v128, b: v128, t: f64): v128 {
  return unit(addProduct(a, f64x2.splat(t), f64x2.sub(b, a)));
}

export function preparePlane(cloud: Cloud): Plane {
  return Plane.create(cloud);
}

export function planarHalfspaceDepths(cloud: Cloud, plane: Plane, points: Doubles, count: i32, depths: Doubles): void {
  const start = mark();
  const query = allocate<f64>(2);
  plane.expect(count);
  for (let i = 0; i < count; i++) {
    cloud.rescale(points.row(i, 2), query);
    depths[i] = f64(plane.fewestRows(query)) / f64(cloud.rows);
  }
  release(start);
}
