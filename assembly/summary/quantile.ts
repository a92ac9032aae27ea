// The geometric quantile (Chaudhuri 1996): the point q that minimises Σ ‖x − q‖ + u·(x − q) over the rows x.
//
// The sum is convex, and smooth except at the rows. Damped Newton steps descend it, each solved by conjugate gradients
// in O(n·d) an iteration. Descent alone would only creep towards a minimum at a row, or stall at a row that is none. So
// the search moves onto the nearest row whenever that is no higher, and stays there if the rows that coincide with it
// outweigh the gradient of all the others.
import { allocate, create, mark, release, zeros } from "../core/arena";
import { EPSILON } from "../core/math";
import { Sample } from "../core/sample";
import { Doubles } from "../core/span";
import { addScaled, dot, scale } from "../linear/vector";

/** A slope below this, per row, is rounding: some fifty times the precision of a unit vector. */
const NEGLIGIBLE_SLOPE: f64 = 1e-14;
/** Only a guard against an endless loop, as Newton's method ends far sooner. */
const MOST_STEPS = 500;
/** After more halvings than a double has bits, a step no longer moves the point. */
const MOST_HALVINGS = 60;
/** Bounds the cost of a step in many columns, where the Hessian is nearly round and few iterations are needed. */
const MOST_CONJUGATE_STEPS = 50;
/**
 * The damping keeps a step within this many times the harmonic mean of the distances, as the sum can be flat along a
 * line.
 */
const LONGEST_STEP: f64 = 8;
/** Conjugate gradients leave at most this share of the squared residual, which is 1% of its length. */
const RESIDUAL_SHARE: f64 = 1e-4;

@unmanaged
class QuantileSearch {
  data: Doubles;
  rows: i32 = 0;
  columns: i32 = 0;
  u: Doubles;
  point: Doubles;

  // What `evaluate` finds at the point.
  /** x − q for each row. */
  offsets: Doubles;
  /** 1 / ‖x − q‖, or 0 for a row at the point. */
  weights: Doubles;
  totalWeight: f64 = 0;
  /** The negative gradient: n·u plus the unit vectors towards the rows. */
  downhill: Doubles;
  /** How many rows are at the point. */
  coincident: i32 = 0;
  /** The index of the nearest row. */
  nearest: i32 = 0;

  /** Measures the rows from the point, and finds the gradient there. */
  evaluate(): void {
    const columns = this.columns;
    const point = this.point;
    const downhill = this.downhill;
    let least = Infinity;
    downhill.clear(columns);
    this.totalWeight = 0;
    this.coincident = 0;
    for (let i = 0; i < this.rows; i++) {
      const row = this.data.row(i, columns);
      const offset = this.offsets.row(i, columns);
      for (let j = 0; j < columns; j++) offset[j] = row[j] - point[j];
      const distance = sqrt(inline.always(dot(offset, offset, columns)));
      const weight = distance > 0 ? 1 / distance : 0;
      inline.always(addScaled(downhill, weight, offset, columns));
      this.weights[i] = weight;
      this.totalWeight += weight;
      this.coincident += i32(distance == 0);
      if (distance < least) {
        least = distance;
        this.nearest = i;
      }
    }
    addScaled(downhill, f64(this.rows), this.u, columns);
  }

  /** How steeply the sum falls in the best direction. Each row at the point adds 1 to the slope in every direction. */
  steepness(): f64 {
    return sqrt(dot(this.downhill, this.downhill, this.columns)) - f64(this.coincident);
  }

  /** The change in the sum after `step`. Differences of squares keep a far row from drowning it in rounding. */
  changeAfter(step: Doubles): f64 {
    const columns = this.columns;
    const stepSquared = dot(step, step, columns);
    let sum = 0.0;
    for (let i = 0; i < this.rows; i++) {
      const offset = this.offsets.row(i, columns);
      let after = 0.0;
      for (let j = 0; j < columns; j++) after += (offset[j] - step[j]) * (offset[j] - step[j]);
      const before = this.weights[i] > 0 ? 1 / this.weights[i] : 0;
      if (after > 0 || before > 0) sum += (stepSquared - 2 * dot(offset, step, columns)) / (sqrt(after) + before);
    }
    return sum - f64(this.rows) * dot(this.u, step, columns);
  }

  /** out = (Hessian + damping) · vector. Each row curves the sum across its own direction only. */
  hessianTimes(vector: Doubles, damping: f64, out: Doubles): void {
    const columns = this.columns;
    out.clear(columns);
    for (let i = 0; i < this.rows; i++) {
      const offset = this.offsets.row(i, columns);
      const weight = this.weights[i];
      const along = inline.always(dot(offset, vector, columns)) * weight * weight * weight;
      inline.always(addScaled(out, -along, offset, columns));
    }
    addScaled(out, this.totalWeight + damping, vector, columns);
  }

  /** Solves (Hessian + damping) · step = −gradient, the more closely the nearer the minimum is. */
  newtonStep(step: Doubles): void {
    const start = mark();
    const columns = this.columns;
    const residual = allocate<f64>(columns);
    const direction = allocate<f64>(columns);
    const product = allocate<f64>(columns);
    const slope = this.steepness() / f64(this.rows);
    const damping = (slope * this.totalWeight) / LONGEST_STEP;
    residual.copy(this.downhill, columns);
    direction.copy(this.downhill, columns);
    step.clear(columns);
    let residualSquared = dot(residual, residual, columns);
    const enough = residualSquared * min(slope, RESIDUAL_SHARE);
    for (let i = 0; i < min(2 * columns, MOST_CONJUGATE_STEPS) && residualSquared > enough; i++) {
      this.hessianTimes(direction, damping, product);
      const length = residualSquared / dot(direction, product, columns);
      if (!(length > 0 && length < Infinity)) break;
      addScaled(step, length, direction, columns);
      addScaled(residual, -length, product, columns);
      const before = residualSquared;
      residualSquared = dot(residual, residual, columns);
      scale(direction, residualSquared / before, columns);
      addScaled(direction, 1, residual, columns);
    }
    release(start);
  }

  /** Takes a step that lowers the sum. False if every such step is too small to change the point. */
  descend(step: Doubles): bool {
    const columns = this.columns;
    const point = this.point;
    if (this.coincident > 0) {
      // At a row there is no Hessian: this is Vardi and Zhang's (2000) step.
      const steepness = this.steepness();
      step.copy(this.downhill, columns);
      scale(step, steepness / (steepness + f64(this.coincident)) / this.totalWeight, columns);
    } else this.newtonStep(step);

    for (let i = 0; i < MOST_HALVINGS; i++, scale(step, 0.5, columns)) {
      // The step as rounding will leave it.
      for (let j = 0; j < columns; j++) step[j] = point[j] + step[j] - point[j];
      if (dot(step, step, columns) == 0) break;
      if (!(this.changeAfter(step) < 0)) continue;
      addScaled(point, 1, step, columns);
      return true;
    }
    return false;
  }

  /** Whether the sum is lower at the nearest row than at the point, by more than rounding. */
  nearestIsLower(): bool {
    const margin = (NEGLIGIBLE_SLOPE * f64(this.rows)) / this.weights[this.nearest];
    return this.changeAfter(this.offsets.row(this.nearest, this.columns)) < -margin;
  }
}

/** Moves `point` from a first guess to the quantile. Returns the index of the row that it is, or −1 if it is none. */
export function geometricQuantile(sample: Sample, u: Doubles, point: Doubles): i32 {
  const start = mark();
  const rows = sample.rows;
  const columns = sample.columns;
  const search = create<QuantileSearch>();
  search.data = sample.data;
  search.rows = rows;
  search.columns = columns;
  search.u = u;
  search.point = point;
  search.offsets = allocate<f64>(rows, columns);
  search.weights = allocate<f64>(rows);
  search.downhill = allocate<f64>(columns);
  const step = zeros<f64>(columns);

  search.evaluate();
  for (let i = 0; i < MOST_STEPS && search.steepness() > NEGLIGIBLE_SLOPE * f64(rows); i++) {
    const before = search.steepness();
    if (search.coincident == 0 && search.nearestIsLower()) point.copy(sample.row(search.nearest), columns);
    else if (!search.descend(step)) break;
    search.evaluate();
    // Tied rows all round alike, so their sum may be out by rows² · ε. Below that, a slope that stops falling is rounding.
    if (search.steepness() >= before && search.steepness() < EPSILON * f64(rows) * f64(rows)) break;
  }
  const row = search.coincident > 0 ? search.nearest : -1;
  release(start);
  return row;
}
