// The geometric quantile (Chaudhuri 1996): the point q that minimises Σ ‖x − q‖ + u·(x − q) over the rows x.
//
// The sum is convex, and smooth except at the rows. Damped Newton steps descend it, each solved by conjugate gradients
// in O(n·d) an iteration. Descent alone would only creep towards a minimum at a row, or stall at a row that is none. So
// the search moves onto the nearest row whenever that is no higher, and stays there if the rows that coincide with it
// outweigh the pull of all the others.
import { allocate, create, mark, release, zeros } from "../core/arena";
import { Doubles } from "../core/span";
import { addScaled, dot, scale } from "../linear/vector";

/** A slope below this, per row, is rounding. */
const FLAT: f64 = 1e-14;
const MOST_STEPS = 500;
const MOST_HALVINGS = 60;
const MOST_CONJUGATE_STEPS = 50;
/** No step is longer than this many times the harmonic mean of the distances. */
const REACH: f64 = 8;

@unmanaged
class Newton {
  data: Doubles;
  rows: i32 = 0;
  columns: i32 = 0;
  u: Doubles;
  point: Doubles;

  // What `survey` finds at the point.
  /** x − q for each row. */
  offsets: Doubles;
  /** 1 / ‖x − q‖, or 0 for a row at the point. */
  weights: Doubles;
  totalWeight: f64 = 0;
  /** The way down: n·u plus the unit vectors towards the rows. */
  pull: Doubles;
  coincident: i32 = 0;
  nearest: i32 = 0;

  survey(): void {
    const columns = this.columns;
    const point = this.point;
    const pull = this.pull;
    let least = Infinity;
    pull.clear(columns);
    this.totalWeight = 0;
    this.coincident = 0;
    for (let i = 0; i < this.rows; i++) {
      const row = this.data.row(i, columns);
      const offset = this.offsets.row(i, columns);
      for (let j = 0; j < columns; j++) offset[j] = row[j] - point[j];
      const distance = sqrt(inline.always(dot(offset, offset, columns)));
      const weight = distance > 0 ? 1 / distance : 0;
      inline.always(addScaled(pull, weight, offset, columns));
      this.weights[i] = weight;
      this.totalWeight += weight;
      this.coincident += i32(distance == 0);
      if (distance < least) {
        least = distance;
        this.nearest = i;
      }
    }
    addScaled(pull, f64(this.rows), this.u, columns);
  }

  /** How steeply the sum falls in the best direction. Coincident rows resist every move alike. */
  steepness(): f64 {
    return sqrt(dot(this.pull, this.pull, this.columns)) - f64(this.coincident);
  }

  /** The change in the sum after `step`. Differences of squares keep a far row from drowning it in rounding. */
  rise(step: Doubles): f64 {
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
  curve(vector: Doubles, damping: f64, out: Doubles): void {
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

  /** Solves (Hessian + damping) · step = pull, the more closely the nearer the minimum is. */
  newtonStep(step: Doubles): void {
    const start = mark();
    const columns = this.columns;
    const residual = allocate<f64>(columns);
    const direction = allocate<f64>(columns);
    const curved = allocate<f64>(columns);
    const slope = this.steepness() / f64(this.rows);
    const damping = (slope * this.totalWeight) / REACH;
    residual.copy(this.pull, columns);
    direction.copy(this.pull, columns);
    step.clear(columns);
    let left = dot(residual, residual, columns);
    const enough = left * min(slope, 1e-4);
    for (let i = 0; i < min(2 * columns, MOST_CONJUGATE_STEPS) && left > enough; i++) {
      this.curve(direction, damping, curved);
      const length = left / dot(direction, curved, columns);
      if (!(length > 0 && length < Infinity)) break;
      addScaled(step, length, direction, columns);
      addScaled(residual, -length, curved, columns);
      const before = left;
      left = dot(residual, residual, columns);
      scale(direction, left / before, columns);
      addScaled(direction, 1, residual, columns);
    }
    release(start);
  }

  /** Takes one step down, and tells whether doubles could express one. */
  descend(step: Doubles): bool {
    const columns = this.columns;
    const point = this.point;
    if (this.coincident > 0) {
      // Off a row there is no Hessian: this is Vardi and Zhang's (2000) step.
      const steepness = this.steepness();
      step.copy(this.pull, columns);
      scale(step, steepness / (steepness + f64(this.coincident)) / this.totalWeight, columns);
    } else this.newtonStep(step);

    for (let i = 0; i < MOST_HALVINGS; i++, scale(step, 0.5, columns)) {
      for (let j = 0; j < columns; j++) step[j] = point[j] + step[j] - point[j];
      if (dot(step, step, columns) == 0) break;
      if (!(this.rise(step) < 0)) continue;
      addScaled(point, 1, step, columns);
      return true;
    }
    return false;
  }

  /** Whether the nearest row is lower than the point, by more than rounding. */
  nearestIsLower(): bool {
    const margin = (FLAT * f64(this.rows)) / this.weights[this.nearest];
    return this.rise(this.offsets.row(this.nearest, this.columns)) < -margin;
  }
}

/** Moves `point` from a first guess to the quantile. Returns the index of the row that it is, or −1 if it is none. */
export function geometricQuantile(data: Doubles, rows: i32, columns: i32, u: Doubles, point: Doubles): i32 {
  const start = mark();
  const newton = create<Newton>();
  newton.data = data;
  newton.rows = rows;
  newton.columns = columns;
  newton.u = u;
  newton.point = point;
  newton.offsets = allocate<f64>(rows, columns);
  newton.weights = allocate<f64>(rows);
  newton.pull = allocate<f64>(columns);
  const step = zeros<f64>(columns);

  newton.survey();
  for (let i = 0; i < MOST_STEPS && newton.steepness() > FLAT * f64(rows); i++) {
    if (newton.coincident == 0 && newton.nearestIsLower()) point.copy(data.row(newton.nearest, columns), columns);
    else if (!newton.descend(step)) break;
    newton.survey();
  }
  const row = newton.coincident > 0 ? newton.nearest : -1;
  release(start);
  return row;
}
