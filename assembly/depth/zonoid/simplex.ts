// Exact zonoid depth (Koshevoy and Mosler 1997). With z the vectors from the point to the rows, n times the depth is
//
//   the largest Σ wᵢ  such that  Σ wᵢ·zᵢ = 0  and  0 ≤ wᵢ ≤ 1.
//
// The dual simplex method solves this. A hyperplane u·z = 1 through d basic rows gives weight 1 to the rows on the
// point's side and 0 to the others, and the basic rows take whatever weights balance those. While one of theirs is
// out of bounds, the hyperplane turns about the rest, past as many rows as it takes to make up the excess. A few dozen
// such turns suffice in a few columns and a few hundred in many, at O(n·d + d³) each.
//
// A turn is a pivot with the bound-flipping ratio test, and a row's reduced cost is 1 − u·z.
//
// The first basis is of artificial variables, the axes, whose weights must end at 0; for data in a subspace some stay
// for good. A weight within the tie rule's error of its bounds is inside them, so a point on the hull's boundary is in
// the hull.
import { allocate, create, mark, release, zeros } from "../../core/arena";
import { addProduct, laneSum, roundUp } from "../../core/math";
import { Random } from "../../core/random";
import { selectByWeight } from "../../core/select";
import { Doubles, Ints } from "../../core/span";
import { addScaled, dot } from "../../linear/vector";
import { Cloud } from "../ties/cloud";
import { Vectors } from "../ties/vectors";
import { Basis, ARTIFICIAL } from "./basis";

/**
 * Each row's cost of 1 is raised at random by up to this, so that tied rows are met one by one and no basis repeats.
 */
const PERTURBATION = 1e-10;
/** A nearly flat basis magnifies errors without end. The cap keeps a bad weight from passing as rounding. */
const MOST_MAGNIFICATION = 1000;
/** Adjusting the sums for one row costs as much as summing this many anew. */
const ROWS_PER_ADJUSTMENT = 16;
/** Far more than any problem has been seen to need. */
const MOST_PIVOTS_PER_COLUMN = 1000;

@unmanaged
class Simplex {
  offsets: Vectors;
  /** By row: the perturbed cost, the reduced cost, and the weight, which is kept at 0 for a basic row. */
  costs: Doubles;
  reducedCosts: Doubles;
  weights: Doubles;
  basis: Basis;
  basicWeights: Doubles;
  /** By column: Σ w·z, and a bound on its error. */
  weightedSum: Doubles;
  sumErrors: Doubles;
  /** Set by `leavingPlace`: how far that weight is out of bounds beyond its error, signed. */
  infeasibility: f64 = 0;

  /** The largest total weight. */
  solve(): f64 {
    const columns = this.offsets.size;
    this.reducedCosts.copy(this.costs, this.offsets.count);
    for (let i = 0; i < this.offsets.count; i++) this.weights[i] = 1;
    this.basis.reset();
    this.recomputeSum();
    // Reduced costs and sums gather rounding with each pivot, so the search ends only just after they are recomputed.
    let fresh = true;
    for (let pivots = 0; pivots < MOST_PIVOTS_PER_COLUMN * columns; pivots++) {
      const place = this.leavingPlace();
      const pivoted = place >= 0 && this.pivot(place);
      if (!pivoted && fresh) break;
      if (!pivoted) this.recompute();
      fresh = !pivoted;
    }
    let total = 0.0;
    for (let i = 0; i < this.offsets.count; i++) total += this.weights[i];
    for (let k = 0; k < columns; k++)
      if (this.basis.rows[k] != ARTIFICIAL) total += min(max(this.basicWeights[k], 0), 1);
    return total;
  }

  /** Recomputes the reduced costs, weights and sums from the basis alone. */
  private recompute(): void {
    const start = mark();
    const offsets = this.offsets;
    const rows = this.basis.rows;
    const heights = allocate<f64>(offsets.size);
    const direction = allocate<f64>(offsets.size);
    for (let k = 0; k < offsets.size; k++) heights[k] = rows[k] == ARTIFICIAL ? 0 : this.costs[rows[k]];
    this.basis.direction(heights, direction);
    const reducedCosts = this.reducedCosts;
    reducedCosts.copy(this.costs, offsets.count);
    this.addHeights(reducedCosts, -1, direction);
    for (let i = 0; i < offsets.count; i++) {
      const misplaced = reducedCosts[i] * (this.weights[i] - 0.5) < 0;
      if (misplaced && abs(reducedCosts[i]) > this.basis.heightError(i, direction))
        this.weights[i] = f64(reducedCosts[i] > 0);
    }
    this.recomputeSum();
    release(start);
  }

  private recomputeSum(): void {
    for (let j = 0; j < this.offsets.size; j++)
      weighColumn(this.offsets, j, this.weights, this.weightedSum, this.sumErrors);
  }

  /**
   * With `adjust`, also updates the sums. Their errors only grow, as a row that is taken out leaves its rounding
   * behind.
   */
  private setWeight(row: i32, weight: f64, adjust: bool): void {
    const change = weight - this.weights[row];
    this.weights[row] = weight;
    for (let j = 0; adjust && j < this.offsets.size; j++) {
      this.weightedSum[j] += change * this.offsets.values(j)[row];
      this.sumErrors[j] += max(change, 0) * this.offsets.errors(j)[row];
    }
  }

  /** Finds the basic weights, and returns the place of the one farthest out of bounds, or −1. */
  private leavingPlace(): i32 {
    const start = mark();
    const columns = this.offsets.size;
    const rows = this.basis.rows;
    const errors = allocate<f64>(columns);
    errors.copy(this.sumErrors, columns);
    this.basis.balance(this.weightedSum, this.basicWeights, errors);
    const mostError = MOST_MAGNIFICATION * sqrt(dot(errors, errors, columns));
    let worst = -1;
    for (let k = 0, steepest = 0.0; k < columns; k++) {
      const normal = this.basis.inverseRow(k);
      const length = sqrt(dot(normal, normal, columns));
      let error = 0.0;
      for (let j = 0; j < columns; j++) error += abs(normal[j]) * errors[j];
      error = min(error, mostError / this.basis.lengths[k]);
      const weight = this.basicWeights[k];
      const beyond = max(-weight, weight - f64(rows[k] != ARTIFICIAL));
      if (!(beyond > error && beyond / length > steepest)) continue;
      steepest = beyond / length;
      worst = k;
      this.infeasibility = copysign(beyond - error / 2, weight);
    }
    release(start);
    return worst;
  }

  /**
   * One pivot: turns the hyperplane off the row at `place`, flipping the weights that it passes. False if it meets no
   * row.
   */
  private pivot(place: i32): bool {
    const start = mark();
    const offsets = this.offsets;
    const reducedCosts = this.reducedCosts;
    const weights = this.weights;
    const normal = allocate<f64>(offsets.size);
    const heights = zeros<f64>(offsets.size);
    heights[place] = -copysign(1, this.infeasibility);
    this.basis.direction(heights, normal);
    // How fast each row's reduced cost falls as the hyperplane turns.
    const rates = zeros<f64>(offsets.stride);
    this.addHeights(rates, 1, normal);
    const times = allocate<f64>(offsets.stride);
    const candidates = allocate<i32>(offsets.stride);
    let count = listCrossings(reducedCosts, weights, rates, offsets.count, times, candidates);
    let passed = selectByWeight(candidates, count, times, rates, abs(this.infeasibility));
    if (count > 0 && !this.canEnter(candidates[passed], rates, normal)) {
      const all = count;
      count = 0;
      for (let k = 0; k < all; k++)
        if (this.canEnter(candidates[k], rates, normal)) candidates[count++] = candidates[k];
      passed = selectByWeight(candidates, count, times, rates, abs(this.infeasibility));
    }
    if (count > 0) {
      const entering = candidates[passed];
      const adjust = passed * ROWS_PER_ADJUSTMENT < offsets.count;
      for (let k = 0; k < passed; k++) this.setWeight(candidates[k], 1 - weights[candidates[k]], adjust);
      addScaled(reducedCosts, -times[entering], rates, offsets.count);
      const leaving = this.basis.rows[place];
      if (leaving != ARTIFICIAL) {
        this.setWeight(leaving, f64(this.infeasibility > 0), adjust);
        reducedCosts[leaving] = copysign(times[entering], this.infeasibility);
      }
      this.setWeight(entering, 0, adjust);
      if (!adjust) this.recomputeSum();
      this.basis.replace(place, entering);
    }
    release(start);
    return count > 0;
  }

  /**
   * Whether a row may enter the basis. One in the span of those that stay has a rate that is only rounding, and would
   * leave the basis flat.
   */
  private canEnter(row: i32, rates: Doubles, normal: Doubles): bool {
    return abs(rates[row]) > this.basis.heightError(row, normal);
  }

  /** Adds `factor` times each row's height along `direction` to its sum, and makes those of the basic rows 0. */
  private addHeights(sums: Doubles, factor: f64, direction: Doubles): void {
    const offsets = this.offsets;
    const rows = this.basis.rows;
    for (let j = 0; j < offsets.size; j++) addScaled(sums, factor * direction[j], offsets.values(j), offsets.count);
    for (let k = 0; k < offsets.size; k++) if (rows[k] != ARTIFICIAL) sums[rows[k]] = 0;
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

/** Lists the rows whose reduced cost is heading for zero, writes when each gets there, and returns their number. */
function listCrossings(
  reducedCosts: Doubles,
  weights: Doubles,
  rates: Doubles,
  rows: i32,
  times: Doubles,
  candidates: Ints,
): i32 {
  const zero = f64x2.splat(0);
  let count = 0;
  for (let i = 0; i < rows; i += 2) {
    const rate = rates.lanes(i);
    times.setLanes(i, f64x2.pmax(zero, f64x2.div(reducedCosts.lanes(i), rate)));
    const crossing = i64x2.bitmask(f64x2.gt(f64x2.mul(rate, f64x2.sub(weights.lanes(i), f64x2.splat(0.5))), zero));
    candidates[count] = i;
    count += crossing & 1;
    candidates[count] = i + 1;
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
  simplex.reducedCosts = zeros<f64>(roundUp(rows, 2));
  simplex.weights = zeros<f64>(roundUp(rows, 2));
  simplex.basis = Basis.create(simplex.offsets);
  simplex.basicWeights = allocate<f64>(columns);
  simplex.weightedSum = allocate<f64>(columns);
  simplex.sumErrors = allocate<f64>(columns);
  simplex.costs = allocate<f64>(rows);
  const random = Random.seeded(0);
  for (let i = 0; i < rows; i++) simplex.costs[i] = 1 + PERTURBATION * random.uniform();

  for (let p = 0; p < count; p++) {
    cloud.offsetsFromPoint(points.row(p, columns), simplex.offsets);
    // In the hull some row has a whole weight, so a smaller total is rounding.
    const total = simplex.solve();
    depths[p] = total > 0.5 ? total / f64(rows) : 0;
  }
  release(start);
}
