// Exact zonoid depth (Koshevoy and Mosler 1997). With z the vectors from the point to the rows, n times the depth is
//
//   the largest Σ wᵢ  such that  Σ wᵢ·zᵢ = 0  and  0 ≤ wᵢ ≤ 1.
//
// The dual simplex method solves this. A hyperplane u·z = 1 through d basic rows gives weight 1 to the rows on the
// point's side and 0 to the others, and the basic rows take whatever weights balance those. While one of theirs is
// out of bounds, the hyperplane turns about the rest, past as many rows as it takes to make up the excess. A few dozen
// such turns suffice, at O(n·d + d³) each.
//
// The first basis is of stand-ins, the axes, whose weights must end at 0; for data in a subspace some stay for good.
// A weight within the tie rule's error of its bounds is inside them, so a point on the hull's boundary is in the hull.
import { allocate, create, mark, release, zeros } from "../core/arena";
import { addProduct, laneSum, roundUp } from "../core/math";
import { Random } from "../core/random";
import { selectByWeight } from "../core/select";
import { Doubles, Ints } from "../core/span";
import { invert } from "../linear/inverse";
import { addScaled, dot, scale } from "../linear/vector";
import { Cloud } from "./ties/cloud";
import { Vectors } from "./ties/vectors";

/** Each row's gain of 1 is raised at random by up to this, so that tied rows are met one by one and no turn repeats. */
const JITTER = 1e-10;
/** The rounding in an inverse's row, as an error of the tie rule's size on this share of its length. */
const INVERSION_NOISE = 1.0 / 256;
const STAND_IN = -1;
/** Adjusting the sums for one row costs as much as summing this many anew. */
const ROWS_PER_ADJUSTMENT = 16;
/** Far more than any problem has been seen to need. */
const MOST_TURNS_PER_COLUMN = 1000;

@unmanaged
class Simplex {
  offsets: Vectors;
  /** By row: 1 − u·z, and the weight, which is kept at 0 for a basic row. */
  gains: Doubles;
  weights: Doubles;
  /** By place in the basis: its row or STAND_IN, its weight, and its row of the basis's inverse. */
  basis: Ints;
  basicWeights: Doubles;
  inverse: Doubles;
  /** By column: Σ w·z, and a bound on its error. They are `fresh` if summed anew, and not adjusted since. */
  pull: Doubles;
  pullErrors: Doubles;
  fresh: bool = false;
  /** Set by `worstPlace`: how far that weight is out of bounds beyond its error, signed. */
  excess: f64 = 0;

  /** The largest total weight. */
  solve(): f64 {
    const columns = this.offsets.size;
    this.sumPull();
    for (let turns = 0; turns < MOST_TURNS_PER_COLUMN * columns; turns++) {
      this.invertBasis();
      const place = this.worstPlace();
      if (place >= 0 && this.turn(place)) continue;
      // Adjusted sums gather rounding, so only fresh ones may end the search.
      if (this.fresh) break;
      this.sumPull();
    }
    let total = 0.0;
    for (let i = 0; i < this.offsets.count; i++) total += this.weights[i];
    for (let k = 0; k < columns; k++) if (this.basis[k] != STAND_IN) total += min(max(this.basicWeights[k], 0), 1);
    return total;
  }

  private sumPull(): void {
    for (let j = 0; j < this.offsets.size; j++) weighColumn(this.offsets, j, this.weights, this.pull, this.pullErrors);
    this.fresh = true;
  }

  /** With `adjust`, the sums follow. Their errors then only grow, to cover a row that has come and gone. */
  private setWeight(row: i32, weight: f64, adjust: bool): void {
    const change = weight - this.weights[row];
    this.weights[row] = weight;
    for (let j = 0; adjust && j < this.offsets.size; j++) {
      this.pull[j] += change * this.offsets.values(j)[row];
      this.pullErrors[j] += max(change, 0) * this.offsets.errors(j)[row];
    }
    this.fresh = false;
  }

  private invertBasis(): void {
    const start = mark();
    const columns = this.offsets.size;
    const matrix = allocate<f64>(columns, columns);
    for (let k = 0; k < columns; k++) {
      const row = this.basis[k];
      for (let j = 0; j < columns; j++)
        matrix[j * columns + k] = row == STAND_IN ? f64(j == k) : this.offsets.values(j)[row];
    }
    invert(matrix, columns, this.inverse);
    release(start);
  }

  /** Finds the basic weights, and returns the place of the one farthest out of bounds, or −1. */
  private worstPlace(): i32 {
    const start = mark();
    const offsets = this.offsets;
    const columns = offsets.size;
    const errors = allocate<f64>(columns);
    errors.copy(this.pullErrors, columns);
    for (let k = 0; k < columns; k++) {
      this.basicWeights[k] = -dot(this.inverse.row(k, columns), this.pull, columns);
      if (this.basis[k] == STAND_IN) continue;
      const weight = min(abs(this.basicWeights[k]), 1);
      for (let j = 0; j < columns; j++) errors[j] += weight * offsets.errors(j)[this.basis[k]];
    }

    let worst = -1;
    for (let k = 0, steepest = 0.0; k < columns; k++) {
      const normal = this.inverse.row(k, columns);
      const length = sqrt(dot(normal, normal, columns));
      let error = 0.0;
      for (let j = 0; j < columns; j++) error += (abs(normal[j]) + INVERSION_NOISE * length) * errors[j];
      const weight = this.basicWeights[k];
      const beyond = max(-weight, weight - f64(this.basis[k] != STAND_IN));
      if (!(beyond > error && beyond / length > steepest)) continue;
      steepest = beyond / length;
      worst = k;
      this.excess = copysign(beyond - error / 2, weight);
    }
    release(start);
    return worst;
  }

  /** Turns the hyperplane off the row at `place`, flipping the weights that it passes. False if it meets no row. */
  private turn(place: i32): bool {
    const start = mark();
    const offsets = this.offsets;
    const gains = this.gains;
    const weights = this.weights;
    const rates = this.ratesOfLoss(place);
    const times = allocate<f64>(offsets.stride);
    const met = allocate<i32>(offsets.stride);
    const count = listCrossings(gains, weights, rates, offsets.count, times, met);
    if (count > 0) {
      const passed = selectByWeight(met, count, times, rates, abs(this.excess));
      const entering = met[passed];
      const adjust = passed * ROWS_PER_ADJUSTMENT < offsets.count;
      for (let k = 0; k < passed; k++) this.setWeight(met[k], 1 - weights[met[k]], adjust);
      addScaled(gains, -times[entering], rates, offsets.count);
      const leaving = this.basis[place];
      if (leaving != STAND_IN) {
        this.setWeight(leaving, f64(this.excess > 0), adjust);
        gains[leaving] = copysign(times[entering], this.excess);
      }
      this.setWeight(entering, 0, adjust);
      if (!adjust) this.sumPull();
      this.basis[place] = entering;
    }
    release(start);
    return count > 0;
  }

  /** How fast each row that is not basic loses gain in the turn. */
  private ratesOfLoss(place: i32): Doubles {
    const offsets = this.offsets;
    const columns = offsets.size;
    const normal = this.inverse.row(place, columns);
    const rates = zeros<f64>(offsets.stride);
    scale(normal, -copysign(1, this.excess), columns);
    for (let j = 0; j < columns; j++) addScaled(rates, normal[j], offsets.values(j), offsets.count);
    for (let k = 0; k < columns; k++) if (this.basis[k] != STAND_IN) rates[this.basis[k]] = 0;
    return rates;
  }
}

/** Writes Σ w·z for column `j`, and its error. */
function weighColumn(offsets: Vectors, j: i32, weights: Doubles, sums: Doubles, errors: Doubles): void {
  const values = offsets.values(j);
  const valueErrors = offsets.errors(j);
  let sum = f64x2.splat(0);
  let error = sum;
  for (let i = 0, count = offsets.count; i < count; i += 2) {
    sum = addProduct(sum, weights.lanes(i), values.lanes(i));
    error = addProduct(error, weights.lanes(i), valueErrors.lanes(i));
  }
  sums[j] = laneSum(sum);
  errors[j] = laneSum(error);
}

/** Lists the rows whose gain is heading for zero, writes when each gets there, and returns their number. */
function listCrossings(gains: Doubles, weights: Doubles, rates: Doubles, rows: i32, times: Doubles, met: Ints): i32 {
  const zero = f64x2.splat(0);
  let count = 0;
  for (let i = 0; i < rows; i += 2) {
    const rate = rates.lanes(i);
    times.setLanes(i, f64x2.pmax(zero, f64x2.div(gains.lanes(i), rate)));
    const crossing = i64x2.bitmask(f64x2.gt(f64x2.mul(rate, f64x2.sub(weights.lanes(i), f64x2.splat(0.5))), zero));
    met[count] = i;
    count += crossing & 1;
    met[count] = i + 1;
    count += crossing >> 1;
  }
  return count;
}

export function zonoidDepths(cloud: Cloud, points: Doubles, count: i32, depths: Doubles): void {
  const start = mark();
  const rows = cloud.rows;
  const columns = cloud.columns;
  const simplex = create<Simplex>();
  simplex.offsets = Vectors.create(rows, columns);
  simplex.gains = zeros<f64>(roundUp(rows, 2));
  simplex.weights = zeros<f64>(roundUp(rows, 2));
  simplex.basis = allocate<i32>(columns);
  simplex.basicWeights = allocate<f64>(columns);
  simplex.pull = allocate<f64>(columns);
  simplex.pullErrors = allocate<f64>(columns);
  simplex.inverse = allocate<f64>(columns, columns);
  const query = allocate<f64>(columns);
  const firstGains = allocate<f64>(rows);
  const random = Random.seeded(0);
  for (let i = 0; i < rows; i++) firstGains[i] = 1 + JITTER * random.uniform();

  for (let p = 0; p < count; p++) {
    cloud.rescale(points.row(p, columns), query);
    cloud.offsets(query, simplex.offsets);
    simplex.gains.copy(firstGains, rows);
    for (let i = 0; i < rows; i++) simplex.weights[i] = 1;
    for (let k = 0; k < columns; k++) simplex.basis[k] = STAND_IN;
    // In the hull some row has a whole weight, so a smaller total is rounding.
    const total = simplex.solve();
    depths[p] = total > 0.5 ? total / f64(rows) : 0;
  }
  release(start);
}
