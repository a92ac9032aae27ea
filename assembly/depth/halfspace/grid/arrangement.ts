// The hyperplanes u·z = 0 of some vectors z of whole numbers, and the vertices where d − 1 of them meet.
//
// A vertex is the vector of its hyperplanes' cofactors, so it is whole too, and its digits do not grow as a search goes
// deeper. Sums are tried in doubles, and made again from digits only where those may have lost something.
import { allocate, create, zeros } from "../../../core/arena";
import { EPSILON, laneSum } from "../../../core/math";
import { Doubles, Ints } from "../../../core/span";
import { addSignedProduct, EXACT_LIMIT, Integers } from "./integers";

/** The rounding of a height of up to eight terms, each a product of values within 2ε, is below this share of their sizes. */
const HEIGHT_ROUNDING: f64 = 16 * EPSILON;

@unmanaged
export class Arrangement {
  size: i32 = 0;
  count: i32 = 0;
  /** By row. The d axes come first, with no weight. */
  vectors: Integers;
  weights: Ints;
  /** Weight that every direction has, beside that of the vectors. */
  baseWeight: i32 = 0;
  private room: i32 = 0;
  /** Scratch: a minor for each set of columns, and after them a height. */
  private minors: Integers;

  /** Has the axes, and space for `capacity` more vectors. `room` must hold any determinant of d vectors. */
  static create(capacity: i32, size: i32, room: i32): Arrangement {
    const arrangement = create<Arrangement>();
    arrangement.size = size;
    arrangement.room = room;
    arrangement.vectors = Integers.create((size + capacity) * size, room);
    arrangement.weights = allocate<i32>(size + capacity);
    arrangement.minors = Integers.create((1 << size) + 1, room);
    const origin = zeros<f64>(size);
    const axes = zeros<f64>(size, size);
    for (let j = 0; j < size; j++) {
      axes[j * size + j] = 1;
      arrangement.add(axes.row(j, size), origin, 0);
    }
    return arrangement;
  }

  /** Adds the vector from `origin` to `point`. */
  add(point: Doubles, origin: Doubles, weight: i32): void {
    for (let j = 0; j < this.size; j++) this.vectors.setDifference(this.count * this.size + j, point[j], origin[j]);
    this.weights[this.count++] = weight;
  }

  /** Where the hyperplanes of d − 1 independent `rows` meet, in the orthant whose negative axes are the bits of `orthant`. Reorders the rows. */
  intersect(rows: Ints, orthant: i32): Integers {
    const size = this.size;
    const all = (1 << size) - 1;
    const minors = this.minors;
    // Long vectors were added first. Taken last, they leave most of the minors small.
    for (let k = 1; k < size - 1; k++) for (let i = k; i > 0 && rows[i] > rows[i - 1]; i--) rows.swap(i, i - 1);
    minors.values[0] = 1;
    for (let columns = 1; columns < all; columns++) this.expandMinor(columns, rows[popcnt(columns) - 1] * size);

    let lead = 0;
    while (minors.values[all ^ (1 << lead)] == 0) lead++;
    const flips = lead + (orthant >> lead) + i32(minors.values[all ^ (1 << lead)] < 0);
    const vertex = Integers.create(size, this.room);
    for (let j = 0; j < size; j++) vertex.setSigned(j, 1 - 2 * ((flips + j) & 1), minors, all ^ (1 << j));
    return vertex;
  }

  /** Laplace's expansion of the minor in a set of `columns`, along the vector that starts at entry `first`. */
  @inline
  private expandMinor(columns: i32, first: i32): void {
    const minors = this.minors;
    const smaller = minors.values;
    const entries = this.vectors.values.from(first);
    let minor = 0.0;
    let bound = 0.0;
    for (let rest = columns; rest != 0; rest &= rest - 1) {
      const term = entries[ctz(rest)] * smaller[columns ^ (rest & -rest)];
      minor = term - minor;
      bound += abs(term);
    }
    smaller[columns] = minor;
    if (bound < EXACT_LIMIT) return;

    const sum = minors.startSum(columns);
    for (let rest = columns; rest != 0; rest &= rest - 1) {
      if (entries[ctz(rest)] == 0) continue;
      const sign = 2 * (popcnt(rest) & 1) - 1;
      addSignedProduct(sum, sign, this.vectors.digits(first + ctz(rest)), minors.digits(columns ^ (rest & -rest)));
    }
    minors.finishSum(columns);
  }

  /** vertex · vector, rounded, but with its true sign. */
  @inline
  height(vertex: Integers, row: i32): f64 {
    const size = this.size;
    const coordinates = vertex.values;
    const entries = this.vectors.values.row(row, size);
    let heights = f64x2(size & 1 ? coordinates[0] * entries[0] : 0, 0);
    let bounds = f64x2.abs(heights);
    for (let j = size & 1; j < size; j += 2) {
      const terms = f64x2.mul(coordinates.lanes(j), entries.lanes(j));
      heights = f64x2.add(heights, terms);
      bounds = f64x2.add(bounds, f64x2.abs(terms));
    }
    const height = laneSum(heights);
    const bound = laneSum(bounds);
    // Ties come at random, so the two tests share one branch.
    return i32(abs(height) > HEIGHT_ROUNDING * bound) | i32(bound < EXACT_LIMIT) ? height : this.exactHeight(vertex, row);
  }

  private exactHeight(vertex: Integers, row: i32): f64 {
    const size = this.size;
    const sum = this.minors.startSum(1 << size);
    for (let j = 0; j < size; j++) {
      if (this.vectors.values[row * size + j] == 0) continue;
      addSignedProduct(sum, 1, this.vectors.digits(row * size + j), vertex.digits(j));
    }
    return this.minors.finishSum(1 << size);
  }
}
