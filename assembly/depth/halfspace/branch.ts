// Branch and bound over directions, for vectors that span three or more dimensions.
//
// A box's sure weight is a lower bound on all its directions, and the weight at its centre an upper bound on the answer.
// Boxes are halved along each axis in turn, the lighter half first, until the first bound reaches the second. Where
// halving decides nothing any more, the vectors may be tied, and vertices.ts settles the box. It also takes over any box
// whose halving has cost more than listing its vertices would, as happens when vectors are almost tied.
//
// Enumeration costs n^(d−1). The cost here grows with the answer, and with d, far more than with n: shallow points are cheap.
import { allocate, create, mark, release, zeros } from "../../core/arena";
import { Doubles, Span } from "../../core/span";
import { Box, divide, solidCube, Table, tabulate } from "./boxes";
import { Frame } from "./frame";
import { findsEmptyHalfspace } from "./empty";
import { Problem } from "./problem";
import { Subproblem } from "./subproblem";
import { settleByVertices, Verdict } from "./vertices";

/** A box is tested for a tie each time that fruitless cuts in a row have passed this many more vectors on. */
const PATIENCE = 80;
/** What a vertex costs, and a look at the vertices besides, in cuts. */
const VERTEX_COST = 4;
const LEAF_COST = 40;
const SUBPROBLEM_COST = 1000;
const STALLED_ROUNDS = 2;

export function branchAndBound(problem: Problem): void {
  const frame = Frame.create(problem.vectors);
  if (findsEmptyHalfspace(problem, frame)) return;
  const search = Search.create(problem, frame);
  search.postpones = true;
  search.run(Infinity);
  search.postpones = false;
  if (problem.isOpen(search.leastPostponed)) search.run(Infinity);
}

@unmanaged
class Search {
  problem: Problem;
  frame: Frame;
  table: Table;
  size: i32 = 0;
  /** The axis across the face being searched. */
  face: i32 = 0;
  /** For each vector, a bit for each of the latest 64 settled flats that holds it; and the bits that are in use. */
  flats: Span<u64>;
  flatsOnFace: u64 = 0;
  flatsFound: i32 = 0;
  /** The work so far, in cuts; and that of a vertex over (d − 1)!, the orders in which its vectors can be chosen. */
  work: f64 = 0;
  costPerChoice: f64 = 0;
  /** Scratch for a box's place. */
  center: Doubles;
  halfWidths: Doubles;
  /** The problem's walls in the frame, by row. */
  walls: Doubles;
  wallCount: i32 = 0;
  postpones: bool = false;
  leastPostponed: i32 = 0;

  static create(problem: Problem, frame: Frame): Search {
    const search = create<Search>();
    const size = (search.size = frame.size);
    search.problem = problem;
    search.leastPostponed = i32.MAX_VALUE;
    search.frame = frame;
    search.table = tabulate(frame, problem.weights);
    search.center = allocate<f64>(size);
    search.halfWidths = allocate<f64>(size);
    search.flats = zeros<u64>(frame.count);
    search.costPerChoice = VERTEX_COST;
    for (let k = 2; k < size; k++) search.costPerChoice /= f64(k);
    const walls = problem.walls;
    if (walls) {
      search.wallCount = walls.count;
      search.walls = allocate<f64>(walls.count, size);
      for (let k = 0; k < walls.count; k++) {
        walls.row(k, search.walls.row(k, size));
        frame.vectorFromOriginal(search.walls.row(k, size));
      }
    }
    return search;
  }

  /** Gives up once the work passes `deadline`. */
  run(deadline: f64): void {
    const cube = solidCube(this.frame, this.problem.unavoidable);
    const count = 2 * this.size;
    const faces = allocate<Box>(count);
    for (let axis = 0; axis < this.size; axis++) {
      faces[2 * axis] = divide(cube, this.table, axis, 2);
      faces[2 * axis + 1] = faces[2 * axis].upperHalf;
    }
    for (let done = 0; done < count && this.work <= deadline; done++) {
      for (let k = done + 1; k < count; k++) if (faces[k].atCenter < faces[done].atCenter) faces.swap(k, done);
      this.face = faces[done].axis;
      this.flatsOnFace = 0;
      if (this.problem.isOpen(faces[done].sure)) this.explore(faces[done], -1, 1, 0, deadline);
    }
  }

  /**
   * Searches an open box, last cut along `axis`. `stalls` counts the latest cuts that decided nothing. Once the work
   * passes `deadline`, it gives up: a larger box will then be settled whole.
   */
  private explore(box: Box, axis: i32, halfWidth: f32, stalls: i32, deadline: f64): void {
    const problem = this.problem;
    const size = this.size;
    if (this.wallCount > 0 && this.isBeyondWall(box)) return;
    if (box.atCenter < problem.best) {
      this.takeCenter(box);
      if (!problem.isOpen(box.sure)) return;
    }
    if (box.count < size - 1 || (this.flatsOnFace != 0 && this.liesInSettledFlat(box))) return;

    do {
      if (++axis < size) continue;
      axis = 0;
      halfWidth /= 2;
    } while (axis == this.face);
    let leafCost = this.costPerChoice;
    for (let k = 0; k < size - 1; k++) leafCost *= f64(box.count - k);
    leafCost += LEAF_COST;
    if (stalls > 0 && (stalls * box.count) % PATIENCE < box.count && this.settle(box, false)) return;

    // Below the margin, rounding leaves more vectors undecided than the width does.
    const canCut = halfWidth >= this.table.margin;
    const soonest = min(deadline, this.work + leafCost);
    if ((!canCut || stalls >= STALLED_ROUNDS * (size - 1)) && leafCost > SUBPROBLEM_COST && box.count < this.table.count && this.magnify(box, soonest)) {
      if (this.work <= soonest || !problem.isOpen(box.sure)) return;
    } else if (canCut) {
      const start = mark();
      this.work++;
      const lowerHalf = divide(box, this.table, axis, halfWidth);
      const upperHalf = lowerHalf.upperHalf;
      const lowerFirst = lowerHalf.atCenter <= upperHalf.atCenter;
      const first = select(lowerHalf, upperHalf, lowerFirst);
      const second = select(upperHalf, lowerHalf, lowerFirst);
      if (problem.isOpen(first.sure))
        this.explore(first, axis, halfWidth, first.count == box.count ? stalls + 1 : 0, soonest);
      if (problem.isOpen(second.sure) && this.work <= soonest) {
        this.explore(second, axis, halfWidth, second.count == box.count ? stalls + 1 : 0, soonest);
      }
      release(start);
      if (this.work <= soonest || !problem.isOpen(box.sure)) return;
    } else this.work += leafCost;
    if (this.work <= deadline) this.settle(box, true);
  }

  private takeCenter(box: Box): void {
    const problem = this.problem;
    box.locate(this.size, this.center, this.halfWidths);
    this.frame.toOriginal(this.center);
    if (!problem.isWithinWalls(this.center)) return;
    problem.best = box.atCenter;
    problem.direction.copy(this.center, this.size);
  }

  private isBeyondWall(box: Box): bool {
    const size = this.size;
    const center = this.center;
    const halfWidths = this.halfWidths;
    box.locate(size, center, halfWidths);
    for (let k = 0; k < this.wallCount; k++) {
      const wall = this.walls.row(k, size);
      let highest = 0.0;
      for (let j = 0; j < size; j++) highest += wall[j] * center[j] + abs(wall[j]) * halfWidths[j];
      if (highest < 0) return true;
    }
    return false;
  }

  /** Searches the box as a problem of its own, until `deadline`. Returns false if it makes no such problem. */
  private magnify(box: Box, deadline: f64): bool {
    if (this.postpones) {
      this.leastPostponed = min(this.leastPostponed, box.sure);
      return true;
    }
    const start = mark();
    const part = Subproblem.create(this.problem, this.frame, box);
    if (part) {
      const frame = Frame.create(part.problem.vectors);
      frame.widen(part.problem.walls!);
      const search = Search.create(part.problem, frame);
      search.work = this.work + LEAF_COST;
      search.run(deadline);
      this.work = search.work;
      part.report();
    }
    release(start);
    return part != null;
  }

  private settle(box: Box, always: bool): bool {
    const verdict = settleByVertices(this.problem, this.frame, box, always);
    if (verdict == Verdict.FlatSettled && box.count >= this.size) this.rememberFlat(box);
    return verdict != Verdict.Unsettled;
  }

  /** Tied vectors leave a whole neighbourhood of boxes undecided, and each would have to find that out for itself. */
  private rememberFlat(box: Box): void {
    const flats = this.flats;
    const bit = u64(1) << (this.flatsFound++ & 63);
    if (this.flatsFound > 64) for (let row = 0; row < this.table.count; row++) flats[row] &= ~bit;
    for (let i = 0; i < box.count; i++) flats[box.rows[i]] |= bit;
    this.flatsOnFace |= bit;
  }

  private liesInSettledFlat(box: Box): bool {
    let shared = this.flatsOnFace;
    for (let i = 0; i < box.count && shared != 0; i++) shared &= this.flats[box.rows[i]];
    return shared != 0;
  }
}
