// The leaves of the branch and bound: boxes that are settled by their vertices, under the tie rule.
//
// The hyperplanes u·z = 0 cut the directions into cells of equal weight, and every cell has a vertex, where d − 1
// independent hyperplanes meet. So it is enough to look at the vertices, each in the box that holds it. The lightest
// cell at a vertex has the vectors that are positive there, and the lightest halfspace among those that are zero there:
// the same problem, one dimension down.
import { allocate, create, mark, release } from "../../core/arena";
import { Doubles, Ints, Span } from "../../core/span";
import { scale } from "../../linear/vector";
import { createViews, eliminate, insertCoordinate, liftDirection, nextNonzero, pivotColumn } from "../ties/elimination";
import { Vectors } from "../ties/vectors";
import { Box, wayInto } from "./boxes";
import { Frame } from "./frame";
import { Problem, perturb } from "./problem";
import { lightestHalfspace } from "./search";

export enum Settlement {
  /** The box's undecided vectors make several vertices, which were not looked at. */
  Unsettled,
  Settled,
  /** Settled, and so is every box on this face whose undecided vectors are among these. */
  FlatSettled,
}

/** Settles a box if its undecided vectors make at most one vertex, or if `listsAll`. */
export function settleByVertices(problem: Problem, frame: Frame, box: Box, listsAll: bool): Settlement {
  const start = mark();
  const size = frame.size;
  const listing = create<VertexListing>();
  listing.problem = problem;
  listing.frame = frame;
  listing.box = box;
  listing.listsAll = listsAll;
  listing.views = createViews(box.count, size);
  listing.pivots = allocate<i32>(size);
  listing.center = allocate<f64>(size);
  listing.halfWidths = allocate<f64>(size);
  listing.face = box.locate(size, listing.center, listing.halfWidths);
  listing.views[0] = problem.vectors.choose(box.rows, box.count);
  const flat = listing.choosePivot(0, 0);
  const settlement =
    flat && !listing.vertexElsewhere
      ? Settlement.FlatSettled
      : flat || listsAll
        ? Settlement.Settled
        : Settlement.Unsettled;
  release(start);
  return settlement;
}

/** Goes through the sets of d − 1 independent undecided vectors of one box. */
@unmanaged
class VertexListing {
  problem: Problem;
  frame: Frame;
  box: Box;
  listsAll: bool = false;
  vertexElsewhere: bool = false;
  /** views[k] has the undecided vectors as seen along the first k pivots. */
  views: Span<Vectors>;
  pivots: Ints;
  face: i32 = 0;
  center: Doubles;
  halfWidths: Doubles;

  /** Visits the vertices whose further pivots lie from row `from` on. Returns true if the vectors have rank below d. */
  choosePivot(step: i32, from: i32): bool {
    const view = this.views[step];
    const first = nextNonzero(view, 0);
    if (step == this.frame.size - 1) {
      if (first == view.count || this.listsAll) this.visit(view.values(0));
      return first == view.count;
    }
    if (first == view.count) return true;

    for (let pivot = nextNonzero(view, from); pivot < view.count; pivot = nextNonzero(view, pivot + 1)) {
      eliminate(view, pivot, this.views[step + 1]);
      if (this.hasEarlierParallel(step, first, pivot)) continue;
      this.pivots[step] = pivot;
      if (this.choosePivot(step + 1, pivot + 1)) return true;
      if (!this.listsAll || !this.problem.isOpen(this.box.sure)) break;
    }
    return false;
  }

  /** Whether an earlier row vanishes with the pivot: that row then leads to the same vertices. */
  private hasEarlierParallel(step: i32, first: i32, pivot: i32): bool {
    for (let row = first; row < pivot; row++) {
      if (this.views[step + 1].isZero(row) && !this.views[step].isZero(row)) return true;
    }
    return false;
  }

  /** Weighs the vertex of the present pivots, along which the undecided vectors have these `heights`. */
  private visit(heights: Doubles): void {
    const start = mark();
    const size = this.frame.size;
    const vertex = allocate<f64>(size);
    vertex[0] = 1;
    let free = 0;
    for (let step = size - 2; step >= 0; step--) {
      liftDirection(this.views[step], this.pivots[step], vertex);
      free += i32(pivotColumn(this.views[step], this.pivots[step]) <= free);
    }
    const inFrame = allocate<f64>(size);
    inFrame.copy(vertex, size);
    this.frame.fromOriginal(inFrame);
    const way = f64(wayInto(this.face, this.center, this.halfWidths, inFrame, size));
    scale(vertex, way, size);
    this.vertexElsewhere = way == 0 || !this.problem.isWithinWalls(vertex);
    if (!this.vertexElsewhere) this.weighCells(vertex, free, heights, way);
    release(start);
  }

  /**
   * Finds the lightest cell that meets at a vertex, and keeps it if it is the best yet. `free` is a column in which the
   * vertex is not zero: the vectors perpendicular to the vertex are determined by their other columns.
   */
  private weighCells(vertex: Doubles, free: i32, heights: Doubles, way: f64): void {
    const problem = this.problem;
    const box = this.box;
    const rows = allocate<i32>(box.count);
    const weights = allocate<i32>(box.count);
    let weight = box.sure;
    let count = 0;
    for (let i = 0; i < box.count; i++) {
      rows[count] = box.rows[i];
      weights[count] = problem.weights[box.rows[i]];
      if (way * heights[i] > 0) weight += weights[count];
      count += i32(heights[i] == 0);
    }
    if (!problem.isOpen(weight)) return;

    const vectors = problem.vectors;
    const tight = vectors.choose(rows, count).withoutColumn(free);
    const toward = allocate<f64>(vectors.size);
    weight += lightestHalfspace(tight, weights, problem.best - weight, problem.slack, toward);
    if (weight >= problem.best) return;

    const allHeights = allocate<f64>(vectors.count);
    for (let row = 0; row < vectors.count; row++) allHeights[row] = vectors.height(row, vertex);
    for (let i = 0; i < count; i++) allHeights[rows[i]] = 0;
    insertCoordinate(toward, tight.size, free);
    perturb(vectors, allHeights, vertex, toward, problem.walls);
    problem.best = weight;
    problem.direction.copy(vertex, vectors.size);
  }
}
