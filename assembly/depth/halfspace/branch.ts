// Branch and bound over directions, for vectors that span three or more dimensions.
//
// A box's sure weight is a lower bound on all its directions, and the weight at its centre an upper bound on the answer.
// Boxes are halved along each axis in turn, the lighter half first, until the first bound reaches the second. Where
// halving decides nothing any more, the vectors are tied or few, and vertices.ts settles the box.
//
// Enumeration costs n^(d−1). The cost here grows with the answer, and with d, far more than with n: shallow points are cheap.
import { allocate, create, mark, release, zeros } from "../../core/arena";
import { Doubles, Span } from "../../core/span";
import { Box, divide, lowerHalf, solidCube, Table, tabulate, upperHalf } from "./boxes";
import { Frame } from "./frame";
import { findsEmptyHalfspace } from "./empty";
import { Problem } from "./problem";
import { settleByVertices, Verdict } from "./vertices";

/** Below this half-width, rounding leaves more vectors undecided than the width does. */
const SMALLEST_HALF_WIDTH: f32 = 1.0 / 262144;

/** A box is tested for a tie once fruitless cuts in a row have passed this many vectors on. */
const PATIENCE = 40;

export function branchAndBound(problem: Problem): void {
  const search = create<Search>();
  search.problem = problem;
  search.frame = Frame.create(problem.vectors);
  if (findsEmptyHalfspace(problem, search.frame)) return;
  search.table = tabulate(search.frame, problem.weights);
  search.size = problem.vectors.size;
  search.halfWidths = allocate<f64>(search.size);
  search.flats = zeros<u64>(problem.vectors.count);
  search.run();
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
  halfWidths: Doubles;

  run(): void {
    const cube = solidCube(this.frame, this.problem.unavoidable);
    const count = 2 * this.size;
    const faces = allocate<Box>(count);
    for (let axis = 0; axis < this.size; axis++) {
      divide(cube, this.table, axis, 2);
      faces[2 * axis] = lowerHalf;
      faces[2 * axis + 1] = upperHalf;
    }
    for (let done = 0; done < count; done++) {
      for (let k = done + 1; k < count; k++) if (faces[k].atCenter < faces[done].atCenter) faces.swap(k, done);
      this.face = faces[done].axis;
      this.flatsOnFace = 0;
      if (this.problem.isOpen(faces[done].sure)) this.explore(faces[done], -1, 1, 0);
    }
  }

  /** Searches an open box, last cut along `axis`. `stalls` counts the vectors in the latest fruitless cuts. */
  private explore(box: Box, axis: i32, halfWidth: f32, stalls: i32): void {
    const problem = this.problem;
    const size = this.size;
    if (box.atCenter < problem.best) {
      problem.best = box.atCenter;
      box.locate(size, problem.direction, this.halfWidths);
      this.frame.toOriginal(problem.direction);
      if (!problem.isOpen(box.sure)) return;
    }
    if (box.count < size - 1 || (this.flatsOnFace != 0 && this.liesInSettledFlat(box))) return;

    do {
      if (++axis < size) continue;
      axis = 0;
      halfWidth /= 2;
    } while (axis == this.face);
    const tiny = halfWidth < SMALLEST_HALF_WIDTH;
    if (tiny || stalls >= PATIENCE) {
      if (this.settle(box, tiny || box.count <= size)) return;
      stalls = 0;
    }

    const start = mark();
    divide(box, this.table, axis, halfWidth);
    const lowerFirst = lowerHalf.atCenter <= upperHalf.atCenter;
    const first = select(lowerHalf, upperHalf, lowerFirst);
    const second = select(upperHalf, lowerHalf, lowerFirst);
    if (problem.isOpen(first.sure))
      this.explore(first, axis, halfWidth, first.count == box.count ? stalls + box.count : 0);
    if (problem.isOpen(second.sure))
      this.explore(second, axis, halfWidth, second.count == box.count ? stalls + box.count : 0);
    release(start);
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
