// Branch and bound over directions, for vectors that span three or more dimensions.
//
// The weight of the vectors that every direction in a box counts, its sure weight, is a lower bound for that box. The
// weight at its centre is an upper bound on the answer.
// Boxes are halved along each axis in turn, the lighter half first, until the first bound reaches the second. Where
// halving decides nothing any more, the vectors may be tied, and vertices.ts settles the box. It also takes over any box
// whose halving has cost more than listing its vertices would, as happens when vectors are almost tied.
//
// Rows with a code for a missing value stall the halving too, without being tied, and have far too many vertices to list.
// far-rows.ts then supplies a good upper bound, and subproblem.ts a magnified view of each box that is still open.
//
// Enumeration costs n^(d−1). The cost here grows with the answer, and with d, far more than with n: shallow points are
// cheap.
import { allocate, create, mark, release, zeros } from "../../core/arena";
import { Doubles, Span } from "../../core/span";
import { Box, divide, solidCube, FloatVectors, toFloatVectors } from "./boxes";
import { guessFromFarRows } from "./far-rows";
import { Frame } from "./frame";
import { findsEmptyHalfspace } from "./empty";
import { Problem } from "./problem";
import { Subproblem } from "./subproblem";
import { settleByVertices, Settlement } from "./vertices";

/**
 * While cuts decide nothing, a box is tested for a tie each time they have handled this many vectors, the cost of a
 * test.
 */
const VECTORS_BETWEEN_TIE_TESTS = 80;
/** Work is counted in cuts. Listing a box's vertices costs this much for each, and this much to set up. */
const VERTEX_COST = 4;
const LISTING_SETUP_COST = 40;
/** A box whose vertices cost fewer cuts than this is not worth a subproblem. */
const SUBPROBLEM_COST = 300;
/**
 * The first budget of `alternate` in cuts, which most subproblems stay within, and its factor from one turn to the
 * next.
 */
const FIRST_BUDGET = 200.0;
const BUDGET_GROWTH = 4.0;
/** So many stuck boxes in one search are no accident, as with codes among ratings. Boxes then count as stuck sooner. */
const MANY_STUCK_BOXES = 128;
/**
 * Cuts that decide less than this share of the vectors in a round, one along each axis, then count as stalls. Half is
 * usual.
 */
const SLOW_PROGRESS = 0.2;

/** Lowers `problem.best` to the least weight of any direction, and writes that direction. */
export function branchAndBound(problem: Problem): void {
  const frame = Frame.create(problem.vectors);
  if (!findsEmptyHalfspace(problem, frame)) Search.create(problem, frame).run(Infinity);
}

@unmanaged
class Search {
  problem: Problem;
  frame: Frame;
  floats: FloatVectors;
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
  /** The calls of `alternate` so far. */
  stuckBoxes: i32 = 0;

  static create(problem: Problem, frame: Frame): Search {
    const search = create<Search>();
    const size = (search.size = frame.size);
    search.problem = problem;
    search.frame = frame;
    search.floats = toFloatVectors(frame, problem.weights);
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
    const cube = solidCube(this.frame, this.problem.baseWeight);
    const count = 2 * this.size;
    const faces = allocate<Box>(count);
    for (let axis = 0; axis < this.size; axis++) {
      faces[2 * axis] = divide(cube, this.floats, axis, 2);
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
    let listingCost = this.costPerChoice;
    for (let k = 0; k < size - 1; k++) listingCost *= f64(box.count - k);
    listingCost += LISTING_SETUP_COST;
    if (stalls > 0 && (stalls * box.count) % VECTORS_BETWEEN_TIE_TESTS < box.count && this.settle(box, false)) return;

    // Below the margin, rounding leaves more vectors undecided than the width does.
    const canCut = halfWidth >= this.floats.margin;
    const ownDeadline = min(deadline, this.work + listingCost);
    const isStuck = !canCut || stalls == 2 * (size - 1) || (stalls == size - 1 && this.stuckBoxes > MANY_STUCK_BOXES);
    if (isStuck && listingCost > SUBPROBLEM_COST && box.count < this.floats.count) {
      if (this.alternate(box, axis, halfWidth, stalls, ownDeadline)) return;
    } else if (!canCut) this.work += listingCost;
    else if (this.cut(box, axis, halfWidth, stalls, ownDeadline)) return;
    if (this.work <= deadline) this.settle(box, true);
  }

  /** Searches the two halves of a box, the lighter first. Returns false if `deadline` came first. */
  @inline
  private cut(box: Box, axis: i32, halfWidth: f32, stalls: i32, deadline: f64): bool {
    const problem = this.problem;
    const start = mark();
    this.work++;
    const lowerHalf = divide(box, this.floats, axis, halfWidth);
    const upperHalf = lowerHalf.upperHalf;
    const lowerFirst = lowerHalf.atCenter <= upperHalf.atCenter;
    const first = select(lowerHalf, upperHalf, lowerFirst);
    const second = select(upperHalf, lowerHalf, lowerFirst);
    let stalled = box.count;
    if (this.stuckBoxes > MANY_STUCK_BOXES) stalled -= i32((SLOW_PROGRESS * f64(box.count)) / f64(this.size - 1));
    if (problem.isOpen(first.sure))
      this.explore(first, axis, halfWidth, first.count >= stalled ? stalls + 1 : 0, deadline);
    if (problem.isOpen(second.sure) && this.work <= deadline) {
      this.explore(second, axis, halfWidth, second.count >= stalled ? stalls + 1 : 0, deadline);
    }
    release(start);
    return this.work <= deadline || !problem.isOpen(box.sure);
  }

  /**
   * For a box that cuts have stopped helping. More cuts may yet finish it, or a subproblem may, and either can take far
   * longer than the other, so they take turns with growing budgets. Returns false if `deadline` came first.
   */
  private alternate(box: Box, axis: i32, halfWidth: f32, stalls: i32, deadline: f64): bool {
    if (this.stuckBoxes++ == 0 && this.wallCount == 0) guessFromFarRows(this.problem);
    for (let budget = FIRST_BUDGET; this.problem.isOpen(box.sure); budget *= BUDGET_GROWTH) {
      if (this.work > deadline) return false;
      if (this.searchSubproblem(box, min(deadline, this.work + budget))) break;
      if (halfWidth >= this.floats.margin && this.cut(box, axis, halfWidth, stalls, min(deadline, this.work + budget)))
        break;
    }
    return true;
  }

  /** Makes the box's centre the best direction, unless it is beyond a wall. */
  private takeCenter(box: Box): void {
    const problem = this.problem;
    box.locate(this.size, this.center, this.halfWidths);
    this.frame.toOriginal(this.center);
    if (!problem.isWithinWalls(this.center)) return;
    problem.best = box.atCenter;
    problem.direction.copy(this.center, this.size);
  }

  /** Whether some wall has the whole box on its wrong side. */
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

  /** Searches a box as a problem of its own. Returns false if `deadline` came first, or if it makes no such problem. */
  private searchSubproblem(box: Box, deadline: f64): bool {
    const start = mark();
    const part = Subproblem.create(this.problem, this.frame, box);
    if (part) {
      const frame = Frame.create(part.problem.vectors);
      frame.widen(part.problem.walls!);
      const search = Search.create(part.problem, frame);
      search.work = this.work + LISTING_SETUP_COST;
      search.run(deadline);
      this.work = search.work;
      part.report();
    } else this.work = deadline + 1;
    release(start);
    return this.work <= deadline;
  }

  /** `settleByVertices`, with a record of any flat that it finds. Returns whether the box is settled. */
  private settle(box: Box, listsAll: bool): bool {
    const settlement = settleByVertices(this.problem, this.frame, box, listsAll);
    if (settlement == Settlement.FlatSettled && box.count >= this.size) this.rememberFlat(box);
    return settlement != Settlement.Unsettled;
  }

  /** Tied vectors leave a whole neighbourhood of boxes undecided, and each would have to find that out for itself. */
  private rememberFlat(box: Box): void {
    const flats = this.flats;
    const bit = u64(1) << (this.flatsFound++ & 63);
    if (this.flatsFound > 64) for (let row = 0; row < this.floats.count; row++) flats[row] &= ~bit;
    for (let i = 0; i < box.count; i++) flats[box.rows[i]] |= bit;
    this.flatsOnFace |= bit;
  }

  private liesInSettledFlat(box: Box): bool {
    let shared = this.flatsOnFace;
    for (let i = 0; i < box.count && shared != 0; i++) shared &= this.flats[box.rows[i]];
    return shared != 0;
  }
}
