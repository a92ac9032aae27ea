// Exact halfspace depth in the plane: O(n) a point, and about O(n^¾) once the rows are indexed.
//
// The half-planes through the point are ordered by angle, and searched a wedge at a time. One pass over a wedge's
// undecided discs bounds each of its slices from below, and the best slice gives a bound from above. The wedge then
// narrows to the slices that may still be better, discs that it no longer cuts are counted whole, and the others open
// into their parts. Single precision nearly always brings the two bounds together; ties go to the exact solver.
import { allocate, create, filled, mark, release } from "../../../core/arena";
import { addProduct, laneSum, roundUp } from "../../../core/math";
import { Doubles, Ints } from "../../../core/span";
import { Cloud } from "../../ties/cloud";
import { Vectors } from "../../ties/vectors";
import { Discs, Selection } from "./discs";
import { Edges } from "./edges";
import { FARTHEST_QUERY, FARTHEST_ROW, DiscTree } from "./disc-tree";
import { Shear } from "./shear";
import { QueryDisc, boundSlices, firstBelow, lastBelow, leastOf, classifyDiscs, weightTouching } from "./wedges";
import { lightestHalfspace } from "../search";

/** Indexing costs about as much as this many queries without it. */
const QUERIES_BEFORE_INDEX = 24;
/**
 * A row that the tie rule must settle costs as much as this many others. The index merges repeated rows, which spares
 * that.
 */
const TIE_RULE_COST: f64 = 40;
/** A wedge gets more slices the more discs it has: at least a few vectors of them, and no more than stay in the cache. */
const FEWEST_SLICES = 32;
const MOST_SLICES = 2048;
/** Single precision cannot tell apart the ends of a wedge that is narrower than this share of a quarter-turn. */
const NARROWEST: f64 = 1.0 / 1048576;

@unmanaged
export class Plane {
  cloud: Cloud;
  tree: DiscTree;
  edges: Edges;
  bounds: Ints;
  /** The work so far, in queries without ties. */
  private spent: f64 = 0;

  // The present query: in the cloud's units, in the sheared plane, and its fewest rows so far.
  private query: Doubles;
  queryDisc: QueryDisc;
  private best: i32 = 0;

  /** Builds the index if these queries, with the earlier ones, pay for it. No result depends on whether it is there. */
  considerIndex(queries: i32): void {
    if (!this.tree.indexed && this.spent + f64(queries) > QUERIES_BEFORE_INDEX) this.tree.buildIndex();
  }

  /** The fewest rows in a closed half-plane that holds `query`, which is in the cloud's units. */
  fewestRows(query: Doubles): i32 {
    const onEdge = this.edges.fewestRows(query);
    if (onEdge >= 0) return onEdge;
    this.considerIndex(1);
    this.spent += 1;
    const start = mark();
    const outward = this.moveTo(query);
    const level = this.tree.top;
    const top = Selection.all(this.tree.levels[level]);

    // Four quarter-turns, beginning with the one that faces away from the centre of the data.
    this.best = this.cloud.rows;
    const a = unit(f64x2.sub(outward, quarterTurn(outward)));
    const b = quarterTurn(a);
    this.search(top, level, 0, a, b, 1, 0);
    this.search(top, level, 0, b, f64x2.neg(a), 1, 0);
    this.search(top, level, 0, f64x2.neg(b), a, 1, 0);
    this.search(top, level, 0, f64x2.neg(a), f64x2.neg(b), 1, 0);
    release(start);
    return this.best;
  }

  /** Makes `query` the present one, and returns a direction from the centre of the data towards it. */
  private moveTo(query: Doubles): v128 {
    const shear = this.tree.shear;
    const u = shear.u(query[0], query[1]);
    const v = shear.v(query[1]);
    const length = abs(u) + abs(v);
    const margin = shear.margin(u, v) + shear.tieMargin(query[0], query[1]) + 1 / FARTHEST_ROW;
    const fits = length + margin < FARTHEST_QUERY;
    this.query = query;
    this.queryDisc.u = f32x4.splat(fits ? f32(u) : 0);
    this.queryDisc.v = f32x4.splat(fits ? f32(v) : 0);
    this.queryDisc.margin = f32x4.splat(f32(fits ? margin : 4 * FARTHEST_ROW));
    return fits && length > 0 ? f64x2(u / length, v / length) : f64x2(1, 0);
  }

  /**
   * Searches the wedge from normal `a` to normal `b`, whose half-planes all hold `sure` rows beside those of `selection`.
   * `width` is its share of a quarter-turn, and `stalls` counts the latest narrowings that decided next to nothing.
   */
  private search(selection: Selection, level: i32, sure: i32, a: v128, b: v128, width: f64, stalls: i32): void {
    const bounds = this.bounds;
    const slices = min(max(roundUp((4 * selection.count) >> (level > 0 ? 3 : 1), 4), FEWEST_SLICES), MOST_SLICES);
    const slice = 1 / f64(slices);
    boundSlices(selection, this.queryDisc, a, b, sure, slices, bounds);
    const least = leastOf(bounds, slices);
    if (least >= this.best) return;
    const likeliest = between(a, b, (f64(firstBelow(bounds, least + 1)) + 0.5) * slice);
    // A count costs a pass, and the next level's would hardly be better.
    if (level % 2 == 0 || level == this.tree.top) this.countOneHalfPlane(selection, level, sure, likeliest);
    if (least >= this.best) return;

    const from = f64(firstBelow(bounds, this.best)) * slice;
    const to = f64(lastBelow(bounds, slices, this.best) + 1) * slice;
    const middle = level > 0 || to - from <= 0.5 ? to : (from + to) / 2;
    this.narrow(selection, level, sure, between(a, b, from), between(a, b, middle), width * (middle - from), stalls);
    if (middle < to)
      this.narrow(selection, level, sure, between(a, b, middle), between(a, b, to), width * (to - middle), stalls);
  }

  /** Counts the rows of one half-plane. The nearer the best so far is to the answer, the faster wedges narrow. */
  private countOneHalfPlane(selection: Selection, level: i32, sure: i32, normal: v128): void {
    if (level == 0) {
      this.best = min(this.best, sure + weightTouching(selection, this.queryDisc, normal));
      return;
    }
    const start = mark();
    const cut = this.roomForCut(selection, level);
    sure += classifyDiscs(selection, this.queryDisc, normal, normal, cut);
    // At least a third of the rows in the discs that it cuts are likely to be inside.
    if (sure + (cut.count << (2 * level)) / 3 < this.best) this.countOneHalfPlane(cut, level - 1, sure, normal);
    release(start);
  }

  /** Searches a part of the wedge that `selection` was listed for, one level further down. */
  private narrow(selection: Selection, level: i32, sure: i32, a: v128, b: v128, width: f64, stalls: i32): void {
    const start = mark();
    const cut = this.roomForCut(selection, level);
    sure += classifyDiscs(selection, this.queryDisc, a, b, cut);
    if (cut.count == 0) this.best = min(this.best, sure);
    else if (sure < this.best && level > 0) this.search(cut, level - 1, sure, a, b, width, 0);
    else if (sure < this.best) {
      const rows = Discs.create(cut.count);
      sure += this.copyCutRows(cut, rows);
      // A narrowing that keeps over seven eighths of the rows has stalled, most likely on ties.
      stalls = 8 * rows.count > 7 * min(selection.discs.count, 4 * selection.count) ? stalls + 1 : 0;
      if (width < NARROWEST || stalls > (rows.count > FEWEST_SLICES ? 2 : 0)) this.solveByTieRule(rows, sure, a, b);
      else this.search(Selection.all(rows), 0, sure, a, b, width, stalls);
    }
    release(start);
  }

  /** An empty selection with room for all the children of these discs. */
  private roomForCut(selection: Selection, level: i32): Selection {
    const source = level > 0 ? this.tree.levels[level - 1] : selection.discs;
    return Selection.create(source, allocate<i32>(4 * selection.count + 4), 0);
  }

  /** Copies the rows that are `cut`, but for those that coincide with the query. Returns the weight of those. */
  private copyCutRows(cut: Selection, rows: Discs): i32 {
    // Rows have no children, so here the selection numbers the rows themselves.
    const source = cut.discs;
    const u = f32x4.extract_lane(this.queryDisc.u, 0);
    const v = f32x4.extract_lane(this.queryDisc.v, 0);
    const margin = f32x4.extract_lane(this.queryDisc.margin, 0);
    let count = 0;
    let coincident = 0;
    for (let i = 0; i < cut.count; i++) {
      const disc = source.at(cut.fours[i]);
      const row = source.rows[cut.fours[i]];
      const reach = disc.radius + margin;
      if (abs(disc.u - u) <= reach && abs(disc.v - v) <= reach && this.cloud.coincides(row, this.query)) {
        coincident += disc.weight;
        continue;
      }
      rows.at(count).set(disc.u, disc.v, disc.radius, disc.weight);
      rows.rows[count++] = row;
    }
    rows.close(count);
    return coincident;
  }

  /** Solves a wedge by the tie rule. Two vectors too heavy for any answer to hold confine the solver to it. */
  private solveByTieRule(discs: Discs, sure: i32, a: v128, b: v128): void {
    const count = discs.count;
    const vectors = Vectors.create(count + 2, 2);
    this.spent += (TIE_RULE_COST * f64(count)) / f64(this.cloud.rows);
    this.cloud.chosenOffsets(this.query, discs.rows, count, vectors);
    vectors.count = count + 2;
    this.putWall(vectors, count, f64x2.neg(quarterTurn(a)));
    this.putWall(vectors, count + 1, quarterTurn(b));
    const weights = filled<i32>(count + 2, this.cloud.rows + 1);
    for (let i = 0; i < count; i++) weights[i] = discs.at(i).weight;
    this.best = sure + lightestHalfspace(vectors, weights, this.best - sure, 0, allocate<f64>(2));
  }

  /** Writes a vector of the sheared plane, in the cloud's coordinates, as a row of `vectors`. */
  private putWall(vectors: Vectors, row: i32, sheared: v128): void {
    const shear = this.tree.shear;
    const y = f64x2.extract_lane(sheared, 1);
    const x = f64x2.extract_lane(sheared, 0) / shear.stretch + shear.slope * y;
    vectors.values(0)[row] = x;
    vectors.values(1)[row] = y;
    vectors.errors(0)[row] = 8 * f64.EPSILON * abs(x);
    vectors.errors(1)[row] = 8 * f64.EPSILON * abs(y);
  }
}

export function preparePlane(cloud: Cloud): Plane {
  const plane = create<Plane>();
  plane.cloud = cloud;
  plane.tree = DiscTree.create(Shear.create(cloud));
  plane.edges = Edges.create(cloud);
  plane.queryDisc = create<QueryDisc>();
  plane.bounds = allocate<i32>(MOST_SLICES + 8);
  return plane;
}

function quarterTurn(vector: v128): v128 {
  return f64x2(-f64x2.extract_lane(vector, 1), f64x2.extract_lane(vector, 0));
}

function unit(vector: v128): v128 {
  return f64x2.div(vector, f64x2.splat(sqrt(laneSum(f64x2.mul(vector, vector)))));
}

/** The unit vector a share t of the way along the chord from a to b. */
function between(a: v128, b: v128, t: f64): v128 {
  return unit(addProduct(a, f64x2.splat(t), f64x2.sub(b, a)));
}
