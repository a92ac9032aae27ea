// Gaussian elimination under the tie rule, one step at a time.
//
// A step projects all the vectors along one of them, the pivot, into one dimension fewer; the result is called a view.
// The directions of that smaller space are the directions perpendicular to the pivot, and a vector that vanishes was
// parallel to it.
import { allocate, create, indices } from "../../core/arena";
import { Doubles, Ints, Span } from "../../core/span";
import { productErrors, ratioError } from "./rule";
import { storeSignificant, Vectors } from "./vectors";

/** The column that a step on this row removes: that of its largest coordinate. */
export function pivotColumn(vectors: Vectors, row: i32): i32 {
  let column = 0;
  for (let j = 1; j < vectors.size; j++) {
    column = select(j, column, abs(vectors.values(j)[row]) > abs(vectors.values(column)[row]));
  }
  return column;
}

/** The row, among the first `count`, that has the largest coordinate of all; or −1 if they are all zero. */
export function pivotRow(vectors: Vectors, count: i32): i32 {
  let pivot = -1;
  let largest = 0.0;
  for (let j = 0; j < vectors.size; j++) {
    const values = vectors.values(j);
    for (let row = 0; row < count; row++) if (abs(values[row]) > largest) largest = abs(values[(pivot = row)]);
  }
  return pivot;
}

/** Writes `source` projected along its nonzero row `pivot`. `target` is other vectors, with room for as many rows. */
export function eliminate(source: Vectors, pivot: i32, target: Vectors): void {
  const count = source.count;
  const size = source.size;
  const column = pivotColumn(source, pivot);
  const leads = source.values(column);
  const leadErrors = source.errors(column);
  const perLead = 1 / leads[pivot];

  for (let j = 0; j < size - 1; j++) {
    const values = source.values(j + i32(j >= column));
    const errors = source.errors(j + i32(j >= column));
    const ratio = values[pivot] * perLead;
    const ratios = f64x2.splat(ratio);
    const ratioErrors = f64x2.splat(ratioError(ratio, errors[pivot], leadErrors[pivot], perLead));
    const newValues = target.values(j);
    const newErrors = target.errors(j);
    for (let i = 0; i < count; i += 2) {
      const lead = leads.lanes(i);
      const error = f64x2.add(errors.lanes(i), productErrors(ratios, ratioErrors, lead, leadErrors.lanes(i)));
      storeSignificant(newValues, newErrors, i, f64x2.sub(values.lanes(i), f64x2.mul(ratios, lead)), error);
    }
  }
  target.count = count;
  target.size = size - 1;
}

/** Room for `count` vectors in `size` dimensions, and in each smaller number: views[k] is for the result of k steps. */
export function createViews(count: i32, size: i32): Span<Vectors> {
  const views = allocate<Vectors>(size);
  for (let step = 0; step < size; step++) views[step] = Vectors.create(count, size - step);
  return views;
}

/** Makes room for a coordinate at `column`, in a direction that has `size` of them so far. */
export function insertCoordinate(direction: Doubles, size: i32, column: i32): void {
  for (let j = size; j > column; j--) direction[j] = direction[j - 1];
  direction[column] = 0;
}

/** Undoes a step for a direction: the result gives the vectors of `source` the heights that their images had. */
export function liftDirection(source: Vectors, pivot: i32, direction: Doubles): void {
  const column = pivotColumn(source, pivot);
  insertCoordinate(direction, source.size - 1, column);
  direction[column] = -source.height(pivot, direction) / source.values(column)[pivot];
}

/** The first row from `from` on that is not zero, or `count`. */
export function nextNonzero(vectors: Vectors, from: i32): i32 {
  while (from < vectors.count && vectors.isZero(from)) from++;
  return from;
}

/** The steps that leave nothing of some vectors. Their number is the rank. */
@unmanaged
export class Reduction {
  rank: i32 = 0;
  /** For each step: its pivot row, and the size of that row's largest coordinate. */
  pivots: Ints;
  leads: Doubles;
  /** The last view, and the columns that it has left, in rising order. They can be dropped without losing rank. */
  rest: Vectors;
  columns: Ints;

  /**
   * Pivots on the first `count` vectors, in their order or `largestFirst`, until those are all zero. Any others go through
   * the same steps. Writes over the vectors.
   */
  static of(vectors: Vectors, count: i32, largestFirst: bool): Reduction {
    const reduction = create<Reduction>();
    const columns = (reduction.columns = indices(vectors.size));
    reduction.pivots = allocate<i32>(vectors.size);
    reduction.leads = allocate<f64>(vectors.size);
    let spare = Vectors.create(vectors.count, vectors.size);
    while (true) {
      const source = (reduction.rest = vectors);
      const pivot = largestFirst ? pivotRow(source, count) : nextNonzero(source, 0);
      if (pivot < 0 || pivot >= count) return reduction;
      const column = pivotColumn(source, pivot);
      reduction.pivots[reduction.rank] = pivot;
      reduction.leads[reduction.rank++] = abs(source.values(column)[pivot]);
      eliminate(source, pivot, (vectors = spare));
      spare = source;
      for (let j = column; j < vectors.size; j++) columns[j] = columns[j + 1];
    }
  }
}

/** The reduction of a copy of the vectors, whose columns left are those that add no rank. */
export function redundantColumns(vectors: Vectors): Reduction {
  // The first few rows nearly always show that there are none.
  const few = min(vectors.count, 2 * vectors.size);
  const reduction = Reduction.of(vectors.choose(indices(few), few), few, false);
  return reduction.rest.size == 0 || few == vectors.count
    ? reduction
    : Reduction.of(vectors.copy(), vectors.count, false);
}
