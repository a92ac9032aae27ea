// A box as a problem of its own, in coordinates that magnify the differences between its undecided vectors.
//
// Rows with a code of 9999999 in one column all point one way to within 1e-7, so no cut in single precision parts them.
// Gaussian elimination with complete pivoting does: once one of them has been taken from the others, what is left is
// their other columns. Each step's pivot column, scaled to a size of 1, is a new coordinate. As the steps follow the
// tie rule, ties stay ties. The box's walls go through the same steps, and confine the new search.
import { allocate, create, indices } from "../../core/arena";
import { binaryScale } from "../../core/math";
import { Doubles, Ints, Span } from "../../core/span";
import { normalize, scale } from "../../linear/vector";
import { createViews, eliminate, liftDirection, pivotColumn, pivotRow } from "../ties/elimination";
import { Vectors } from "../ties/vectors";
import { Box, writeWalls } from "./boxes";
import { Frame } from "./frame";
import { Problem } from "./problem";

@unmanaged
export class Subproblem {
  problem: Problem;
  private parent: Problem;
  /** views[k] has the undecided vectors and then the walls, after k steps. */
  private views: Span<Vectors>;
  /** Each step's pivot row, and the factor that made a coordinate of its pivot column. */
  private pivots: Ints;
  private factors: Doubles;

  /** Null if the box's undecided vectors do not span the space. */
  static create(parent: Problem, frame: Frame, box: Box): Subproblem | null {
    const size = frame.size;
    const count = box.count;
    const part = create<Subproblem>();
    const source = vectorsAndWalls(parent, frame, box);
    part.parent = parent;
    part.views = createViews(source.count, size);
    part.views[0] = source;
    part.pivots = allocate<i32>(size);
    part.factors = allocate<f64>(size);
    const magnified = Vectors.create(source.count, size);
    for (let step = 0; step < size; step++) if (!part.takeStep(step, count, magnified)) return null;

    const problem = (part.problem = create<Problem>());
    const rows = indices(source.count);
    problem.vectors = magnified.choose(rows, count);
    problem.walls = magnified.choose(rows.from(count), source.count - count);
    problem.weights = allocate<i32>(count + 4);
    for (let i = 0; i < count; i++) problem.weights[i] = parent.weights[box.rows[i]];
    problem.baseWeight = box.sure;
    problem.best = parent.best;
    problem.slack = parent.slack;
    problem.direction = allocate<f64>(size);
    return part;
  }

  /**
   * Pivots on the largest entry of the first `count` rows, and writes coordinate `step`. Returns false if all are zero.
   */
  private takeStep(step: i32, count: i32, magnified: Vectors): bool {
    const view = this.views[step];
    const pivot = (this.pivots[step] = pivotRow(view, count));
    if (pivot < 0) return false;
    const column = pivotColumn(view, pivot);
    const factor = (this.factors[step] = binaryScale(abs(view.values(column)[pivot])));
    magnified.values(step).copy(view.values(column), view.count);
    magnified.errors(step).copy(view.errors(column), view.count);
    scale(magnified.values(step), factor, view.count);
    scale(magnified.errors(step), factor, view.count);
    if (view.size > 1) eliminate(view, pivot, this.views[step + 1]);
    return true;
  }

  /** Hands any improvement to the parent problem, with its direction in the parent's coordinates. */
  report(): void {
    if (this.problem.best >= this.parent.best) return;
    this.parent.best = this.problem.best;
    const direction = this.parent.direction;
    const size = this.parent.vectors.size;
    for (let step = size - 1; step >= 0; step--) {
      const view = this.views[step];
      liftDirection(view, this.pivots[step], direction);
      direction[pivotColumn(view, this.pivots[step])] += this.factors[step] * this.problem.direction[step];
    }
    normalize(direction, size);
  }
}

/** The box's undecided vectors, its own walls, and those that confine the parent. */
function vectorsAndWalls(parent: Problem, frame: Frame, box: Box): Vectors {
  const size = frame.size;
  const inherited = parent.walls;
  const own = 2 * (size - 1);
  const all = Vectors.zeros(box.count + own + (inherited ? inherited.count : 0), size);
  const walls = allocate<f64>(all.count - box.count, size);
  writeWalls(box, size, walls);
  for (let k = 0; k < own; k++) frame.vectorToOriginal(walls.row(k, size));
  if (inherited) for (let k = 0; k < inherited.count; k++) inherited.row(k, walls.row(own + k, size));
  for (let k = box.count; k < all.count; k++) normalize(walls.row(k - box.count, size), size);

  for (let j = 0; j < size; j++) {
    for (let i = 0; i < box.count; i++) {
      all.values(j)[i] = parent.vectors.values(j)[box.rows[i]];
      all.errors(j)[i] = parent.vectors.errors(j)[box.rows[i]];
    }
    for (let k = box.count; k < all.count; k++) all.values(j)[k] = walls.row(k - box.count, size)[j];
  }
  return all;
}
