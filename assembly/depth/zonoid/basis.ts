// The basis of the simplex method: d vectors, each a row's offset or an artificial variable, which is an axis.
//
// A far row would swamp the small coordinates of the others. So the longest vector is eliminated first, each solution
// is corrected once by its residual, and the residual that is left counts among its errors.
import { allocate, create } from "../../core/arena";
import { Doubles, Ints } from "../../core/span";
import { invert, setIdentity } from "../../linear/inverse";
import { addScaled, dot } from "../../linear/vector";
import { Vectors } from "../ties/vectors";

/** In place of a row's index. */
export const ARTIFICIAL = -1;
/** The first pass solves, and the second corrects. */
const PASSES = 2;

@unmanaged
export class Basis {
  private offsets: Vectors;
  private size: i32 = 0;
  /** By place: its row or ARTIFICIAL, its vector's length, and its vector. The longest comes first. */
  rows: Ints;
  lengths: Doubles;
  private vectors: Doubles;
  private inverse: Doubles;
  /** Set by `direction`, by place: a bound on the error of that vector's height. */
  private heightErrors: Doubles;
  private scratch: Doubles;

  static create(offsets: Vectors): Basis {
    const basis = create<Basis>();
    const size = (basis.size = offsets.size);
    basis.offsets = offsets;
    basis.rows = allocate<i32>(size);
    basis.lengths = allocate<f64>(size);
    basis.vectors = allocate<f64>(size, size);
    basis.inverse = allocate<f64>(size, size);
    basis.heightErrors = allocate<f64>(size);
    basis.scratch = allocate<f64>(size, size);
    return basis;
  }

  /** Goes back to the basis of artificial variables. */
  reset(): void {
    setIdentity(this.vectors, this.size);
    setIdentity(this.inverse, this.size);
    for (let k = 0; k < this.size; k++) {
      this.rows[k] = ARTIFICIAL;
      this.lengths[k] = 1;
    }
  }

  /** Puts a row in for the vector at `place`. Places may change. */
  replace(place: i32, row: i32): void {
    const size = this.size;
    const vector = this.vectors.row(place, size);
    this.offsets.row(row, vector);
    this.rows[place] = row;
    this.lengths[place] = sqrt(dot(vector, vector, size));
    for (; place > 0 && this.lengths[place] > this.lengths[place - 1]; place--) this.swap(place, place - 1);
    for (; place + 1 < size && this.lengths[place] < this.lengths[place + 1]; place++) this.swap(place, place + 1);
    for (let k = 0; k < size; k++)
      for (let j = 0; j < size; j++) this.scratch[j * size + k] = this.vectors[k * size + j];
    invert(this.scratch, size, this.inverse);
  }

  private swap(a: i32, b: i32): void {
    this.rows.swap(a, b);
    this.lengths.swap(a, b);
    for (let j = 0; j < this.size; j++) this.vectors.swap(a * this.size + j, b * this.size + j);
  }

  /**
   * The direction whose dot product, or height, is 1 with the vector at `place` and 0 with the others, up to rounding.
   */
  inverseRow(place: i32): Doubles {
    return this.inverse.row(place, this.size);
  }

  /**
   * Finds the weights with which the vectors cancel `weightedSum`, and adds their share to the `errors` of each column.
   */
  balance(weightedSum: Doubles, weights: Doubles, errors: Doubles): void {
    const size = this.size;
    const residual = this.scratch;
    weights.clear(size);
    residual.copy(weightedSum, size);
    for (let pass = 0; pass < PASSES; pass++) {
      for (let k = 0; k < size; k++) weights[k] -= dot(this.inverseRow(k), residual, size);
      residual.copy(weightedSum, size);
      for (let k = 0; k < size; k++) addScaled(residual, weights[k], this.vectors.row(k, size), size);
    }
    for (let j = 0; j < size; j++) errors[j] += 2 * abs(residual[j]);
    for (let k = 0; k < size; k++) {
      if (this.rows[k] == ARTIFICIAL) continue;
      for (let j = 0; j < size; j++) errors[j] += min(abs(weights[k]), 1) * this.offsets.errors(j)[this.rows[k]];
    }
  }

  /** Finds the direction that gives the vectors these heights. */
  direction(heights: Doubles, direction: Doubles): void {
    const size = this.size;
    const heightErrors = this.heightErrors;
    direction.clear(size);
    heightErrors.copy(heights, size);
    for (let pass = 0; pass < PASSES; pass++) {
      for (let k = 0; k < size; k++) addScaled(direction, heightErrors[k], this.inverseRow(k), size);
      for (let k = 0; k < size; k++) heightErrors[k] = heights[k] - dot(this.vectors.row(k, size), direction, size);
    }
    for (let k = 0; k < size; k++) {
      const row = this.rows[k];
      heightErrors[k] = 2 * abs(heightErrors[k]) + (row == ARTIFICIAL ? 0 : this.offsets.heightError(row, direction));
    }
  }

  /** The error of a row's height along the direction last found. */
  heightError(row: i32, direction: Doubles): f64 {
    let error = this.offsets.heightError(row, direction);
    for (let k = 0; k < this.size; k++)
      error += abs(this.offsets.height(row, this.inverseRow(k))) * this.heightErrors[k];
    return error;
  }
}
