// Each row is a hyperplane in the space of fits. A fit gains depth from every row that it passes through, so a deepest
// one is a vertex: a point where as many hyperplanes meet as there are coefficients.
import { allocate, create, mark, release } from "../core/arena";
import { sortItems } from "../core/sort";
import { Doubles, Ints } from "../core/span";
import { RELATIVE_ERROR } from "../depth/ties/rule";
import { dot } from "../linear/vector";
import { Problem } from "./problem";

/** A few times the tie rule's errors, to cover those of whitening and elimination too. */
export const MARGIN: f64 = 4;
/** So many of the nearest rows for each coefficient nearly always hold a vertex. */
const NEAR_ROWS = 4;
/** Many steps of elimination can leave more rounding than the tie rule allows for, but not this share. */
const CLEARLY_INDEPENDENT = 1e-6;

/** Gaussian elimination, one row at a time. */
@unmanaged
export class Vertex {
  problem: Problem;
  /** The independent rows so far, each reduced by those before it and scaled to 1 in its pivot column. */
  rank: i32 = 0;
  rows: Ints;
  pivots: Ints;
  reduced: Doubles;
  /** The sizes of the terms that have gone into each cell of the row at hand. */
  terms: Doubles;
  /** Whether some row has no point in common with those before it. */
  isMissed: bool = false;
  /** How far from the last fit its near rows lay, which is a good guess for the next. */
  private reach: f64 = 0;

  static create(problem: Problem): Vertex {
    const vertex = create<Vertex>();
    vertex.problem = problem;
    vertex.rows = allocate<i32>(problem.size);
    vertex.pivots = allocate<i32>(problem.size);
    vertex.reduced = allocate<f64>(problem.size + 1, problem.size + 1);
    vertex.terms = allocate<f64>(problem.size + 1);
    return vertex;
  }

  clear(): void {
    this.rank = 0;
    this.isMissed = false;
  }

  isFixed(): bool {
    return this.rank == this.problem.size;
  }

  /** What is left of the row counts as 0 up to its errors, or up to a `share` of the terms that cancel in it. */
  add(row: i32, share: f64 = RELATIVE_ERROR): void {
    const size = this.problem.size;
    const errors = this.problem.errors;
    const terms = this.terms;
    const cells = this.reduced.row(this.rank, size + 1);
    cells.copy(this.problem.round.row(row), size + 1);
    for (let j = 0; j <= size; j++) terms[j] = abs(cells[j]);
    for (let k = 0; k < this.rank; k++) {
      const factor = cells[this.pivots[k]];
      const earlier = this.reduced.row(k, size + 1);
      for (let j = 0; j <= size; j++) {
        cells[j] -= factor * earlier[j];
        terms[j] += abs(factor * earlier[j]);
      }
    }
    let pivot = 0;
    for (let j = 0; j <= size; j++) {
      if (abs(cells[j]) <= errors[j] + share * terms[j]) cells[j] = 0;
      if (j < size && abs(cells[j]) > abs(cells[pivot])) pivot = j;
    }
    const lead = cells[pivot];
    if (lead == 0) {
      if (cells[size] != 0) this.isMissed = true;
      return;
    }
    for (let j = 0; j <= size; j++) cells[j] /= lead;
    this.pivots[this.rank] = pivot;
    this.rows[this.rank++] = row;
  }

  /** Writes the fit through the rows. Coefficients that they leave free are 0. */
  solve(fit: Doubles): void {
    const size = this.problem.size;
    fit.clear(size);
    for (let k = this.rank - 1; k >= 0; k--) {
      const cells = this.reduced.row(k, size + 1);
      fit[this.pivots[k]] = cells[size] - dot(cells, fit, size);
    }
  }

  /** Becomes the vertex of the rows that lie nearest to a fit. */
  moveNear(fit: Doubles): void {
    const start = mark();
    const problem = this.problem;
    const rows = problem.round.rows;
    const gaps = problem.rowValues();
    const items = allocate<u64>(rows);
    const bits = 32 - clz(rows);
    const rowMask = (u64(1) << bits) - 1;
    const enough = NEAR_ROWS * problem.size;
    problem.residuals(fit, gaps);
    this.clear();
    // The near rows, then all, and as a last resort those that are barely independent.
    for (let pass = 0; pass < 3 && !this.isFixed(); pass++) {
      const reach = pass == 0 ? this.reach : Infinity;
      let count = 0;
      for (let i = 0; i < rows; i++)
        if (abs(gaps[i]) <= reach) items[count++] = (reinterpret<u64>(abs(gaps[i])) & ~rowMask) | u64(i);
      sortItems(items, count, bits);
      this.reach = count > enough ? abs(gaps[i32(items[enough] & rowMask)]) : 2 * reach;
      for (let i = 0; i < count && !this.isFixed(); i++)
        this.add(i32(items[i] & rowMask), pass < 2 ? CLEARLY_INDEPENDENT : RELATIVE_ERROR);
    }
    release(start);
  }
}
