// The hyperplanes u·z = 0 of some vectors z of whole numbers, and the vertices where d − 1 of them meet.
//
// A vertex is the vector of its hyperplanes' cofactors, so it is whole too, and its digits do not grow as a search goes
// deeper. It is found in doubles, with a bound on their rounding, and again from digits only once a sign is in doubt.
import { allocate, create, zeros } from "../../../core/arena";
import { addProduct, EPSILON } from "../../../core/math";
import { Doubles, Ints } from "../../../core/span";
import { setIdentity } from "../../../linear/inverse";
import { EXACT_LIMIT } from "../../ties/decimals";
import { xOf, yOf } from "../../ties/pair";
import { addSignedProduct, Integers } from "./integers";

/** The exact solver takes no more. A height always has this many terms, as a loop over fewer would take longer. */
const MOST_COLUMNS = 8;
/** A determinant of eight rows meets some 50 roundings on its way, each below ε of the sum of its terms' sizes. */
const ROUNDING: f64 = 64 * EPSILON;

/** Where d − 1 hyperplanes meet. */
@unmanaged
export class Intersection {
  /** Their vectors, and the orthant whose negative axes are these bits. */
  rows: Ints;
  orthant: i32 = 0;
  /** The coordinates, and the sum of the sizes of each one's terms. Both are padded with zeros. */
  coordinates: Integers;
  bounds: Doubles;
  /** Until this is set, the coordinates have no digits. */
  isExact: bool = false;
}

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
  /** Scratch: a minor for each set of columns, with its bound; and the same in digits, followed by a height. */
  private roughMinors: Doubles;
  private minors: Integers;

  /** Has the axes, and space for `capacity` more vectors. `room` must hold any determinant of d vectors. */
  static create(capacity: i32, size: i32, room: i32): Arrangement {
    const arrangement = create<Arrangement>();
    arrangement.size = size;
    arrangement.room = room;
    arrangement.vectors = Integers.create((size + capacity) * size + MOST_COLUMNS, room);
    arrangement.vectors.values.clear((size + capacity) * size + MOST_COLUMNS);
    arrangement.roughMinors = allocate<f64>(1 << size, 2);
    arrangement.weights = allocate<i32>(size + capacity);
    arrangement.minors = Integers.create((1 << size) + 1, room);
    const origin = zeros<f64>(size);
    const axes = allocate<f64>(size, size);
    setIdentity(axes, size);
    for (let j = 0; j < size; j++) arrangement.add(axes.row(j, size), origin, 0);
    return arrangement;
  }

  /** Adds the vector from `origin` to `point`. */
  add(point: Doubles, origin: Doubles, weight: i32): void {
    for (let j = 0; j < this.size; j++) this.vectors.setDifference(this.count * this.size + j, point[j], origin[j]);
    this.weights[this.count++] = weight;
  }

  /** Where the hyperplanes of d − 1 independent `rows` meet in an orthant. */
  intersect(rows: Ints, orthant: i32): Intersection {
    const size = this.size;
    const all = (1 << size) - 1;
    const vertex = create<Intersection>();
    vertex.rows = allocate<i32>(size);
    vertex.rows.copy(rows, size);
    vertex.orthant = orthant;
    vertex.coordinates = Integers.create(MOST_COLUMNS, this.room);
    const values = vertex.coordinates.values;
    const bounds = (vertex.bounds = allocate<f64>(MOST_COLUMNS));

    // Laplace's expansion, with a minor in one lane and its bound in the other.
    const minors = this.roughMinors;
    minors.setLanes(0, f64x2.splat(1));
    for (let columns = 1; columns < all; columns++) {
      const entries = this.vectors.values.row(rows[popcnt(columns) - 1], size);
      let minor = f64x2.splat(0);
      for (let rest = columns; rest != 0; rest &= rest - 1) {
        const entry = v128.and(entries.splat(ctz(rest)), i64x2(-1, i64.MAX_VALUE));
        minor = addProduct(v128.xor(minor, f64x2(-0.0, 0)), entry, minors.lanes(2 * (columns ^ (rest & -rest))));
      }
      minors.setLanes(2 * columns, minor);
    }
    for (let j = 0; j < MOST_COLUMNS; j++) {
      const length = j < size ? abs(minors[2 * (all ^ (1 << j))]) : 0;
      bounds[j] = j < size ? minors[2 * (all ^ (1 << j)) + 1] : 0;
      values[j] = (orthant >> j) & 1 ? -length : length;
    }
    return vertex;
  }

  /** Gives a vertex its digits, and coordinates that are within 2ε. */
  makeExact(vertex: Intersection): void {
    if (vertex.isExact) return;
    vertex.isExact = true;
    const size = this.size;
    const all = (1 << size) - 1;
    const minors = this.minors;
    const rows = vertex.rows;
    // Long vectors were added first. Taken last, they leave most of the minors small.
    for (let k = 1; k < size - 1; k++) for (let i = k; i > 0 && rows[i] > rows[i - 1]; i--) rows.swap(i, i - 1);
    minors.values[0] = 1;
    for (let columns = 1; columns < all; columns++) this.expandMinor(columns, rows[popcnt(columns) - 1] * size);
    for (let j = 0; j < size; j++) {
      const minor = minors.values[all ^ (1 << j)];
      vertex.coordinates.setSigned(j, ((vertex.orthant >> j) ^ i32(minor < 0)) & 1 ? -1 : 1, minors, all ^ (1 << j));
      vertex.bounds[j] = abs(minor);
    }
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
  height(vertex: Intersection, row: i32): f64 {
    const rough = roughHeight(vertex.coordinates.values, vertex.bounds, this.vectors.values.row(row, this.size));
    if (abs(xOf(rough)) > yOf(rough) || yOf(rough) == 0) return xOf(rough);
    this.makeExact(vertex);
    const size = this.size;
    const sum = this.minors.startSum(1 << size);
    for (let j = 0; j < size; j++) {
      if (this.vectors.values[row * size + j] == 0) continue;
      addSignedProduct(sum, 1, this.vectors.digits(row * size + j), vertex.coordinates.digits(j));
    }
    return this.minors.finishSum(1 << size);
  }
}

/** A vector's height at a vertex in lane 0, and in lane 1 a bound on its rounding, which is 0 for small numbers. */
export function roughHeight(values: Doubles, bounds: Doubles, entries: Doubles): v128 {
  const a = entries.lanes(0, 0);
  const b = entries.lanes(0, 1);
  const c = entries.lanes(0, 2);
  const d = entries.lanes(0, 3);
  const heights = inline.always(dotOfEight(values, a, b, c, d));
  const sizes = inline.always(dotOfEight(bounds, f64x2.abs(a), f64x2.abs(b), f64x2.abs(c), f64x2.abs(d)));
  const sums = f64x2.add(f64x2.shuffle(heights, sizes, 0, 2), f64x2.shuffle(heights, sizes, 1, 3));
  return v128.and(f64x2.mul(sums, f64x2(1, ROUNDING)), f64x2.ge(sums, f64x2(-Infinity, EXACT_LIMIT)));
}

/** In two lanes, which are still to be added. */
function dotOfEight(values: Doubles, a: v128, b: v128, c: v128, d: v128): v128 {
  const low = addProduct(f64x2.mul(values.lanes(0, 0), a), values.lanes(0, 1), b);
  return f64x2.add(low, addProduct(f64x2.mul(values.lanes(0, 2), c), values.lanes(0, 3), d));
}
