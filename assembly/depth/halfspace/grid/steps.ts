// How the grid counts a column: in steps that make it whole numbers, if it is coarse.
//
// The columns of short decimals share one step, a power of ten, so that a huge code is rounded alike in all of them. Any
// other column is counted from its middle value, in steps of the distance to the next one. That makes ratings whole again
// in any units, such as thirds or z-scores. What is still not whole is unrounded.
//
// An unrounded column may follow from the others in the rows without codes, as a total does. Exact arithmetic would take
// its rounding for a real thickness, so it is replaced by what it adds to them, which is exactly zero in those rows.
import { allocate, create, zeros } from "../../../core/arena";
import { Doubles } from "../../../core/span";
import { scale } from "../../../linear/vector";
import { valueOfRank } from "../../ranks";
import { Cloud, NEAR_CENTER } from "../../ties/cloud";
import { EXACT_LIMIT } from "../../ties/decimals";
import { Reduction } from "../../ties/elimination";
import { offsetError } from "../../ties/rule";
import { Vectors } from "../../ties/vectors";
import { areCodesBeyond, decimalFactor } from "./codes";

/** The step has an error too, which grows with the count of steps. This many of a value's own errors cover both. */
const STEP_ERRORS: f64 = 4;
/** Shrunk by this factor, a column is eliminated only when nothing is left of the others. */
const LAST_PIVOT: f64 = 1 / f64(u64(1) << 60);

/** Coordinate j of a point in the cloud's units is weights[j] · (point − origins[j]), where both are rows of d numbers. */
@unmanaged
export class Steps {
  cloud: Cloud;
  weights: Doubles;
  private weightErrors: Doubles;
  private origins: Doubles;
  /** A bit for each coordinate that is not whole in every row. */
  unrounded: i32 = 0;
  /** Set by `count`: how far rounding may have moved its result. */
  error: f64 = 0;

  static create(cloud: Cloud): Steps {
    const steps = create<Steps>();
    const size = cloud.columns;
    steps.cloud = cloud;
    steps.weights = zeros<f64>(3 * size, size);
    steps.weightErrors = steps.weights.row(size, size);
    steps.origins = steps.weights.row(2 * size, size);
    let common = 1.0;
    for (let j = 0; j < size; j++) {
      const factor = decimalFactor(cloud, j, common);
      if (factor < Infinity && areCodesBeyond(cloud, j, 0, EXACT_LIMIT * cloud.scales[j])) common = factor;
      else steps.countFromMiddle(j);
    }
    for (let j = 0; j < size; j++) {
      if (steps.weights[j * size + j] == 0) steps.weights[j * size + j] = common / cloud.scales[j];
    }
    return steps;
  }

  /** Coordinate j of a point: a whole number, if it is one but for rounding. */
  count(point: Doubles, j: i32): f64 {
    const size = this.cloud.columns;
    let sum = 0.0;
    // A column's spread may be a code, so a step stands in for it.
    let error = offsetError(0, 0, 1);
    for (let k = 0, cell = j * size; k < size; k++, cell++) {
      const origin = this.origins[cell];
      sum += this.weights[cell] * (point[k] - origin);
      error += abs(this.weights[cell]) * offsetError(point[k], origin, 0);
      error += this.weightErrors[cell] * abs(point[k] - origin);
    }
    this.error = STEP_ERRORS * error;
    if (abs(sum) <= error) return 0;
    return abs(sum - nearest(sum)) <= this.error ? nearest(sum) : sum;
  }

  /** Writes the coordinates of all the rows, and sets `unrounded`. */
  countRows(cells: Doubles): void {
    const size = this.cloud.columns;
    const row = allocate<f64>(size);
    this.unrounded = 0;
    for (let i = 0; i < this.cloud.rows; i++) {
      this.cloud.row(i, row);
      for (let j = 0; j < size; j++) {
        const value = (cells[i * size + j] = this.count(row, j));
        this.unrounded |= i32(value != nearest(value)) << j;
      }
    }
  }

  private countFromMiddle(j: i32): void {
    const cloud = this.cloud;
    const values = cloud.column(j);
    const origin = valueOfRank(values, cloud.rows, cloud.rows / 2);
    let step = max(cloud.highest[j] - cloud.lowest[j], 1);
    for (let i = 0; i < cloud.rows; i++) {
      if (cloud.compare(values[i], origin, j) != 0) step = min(step, abs(values[i] - origin));
    }
    this.origins[j * cloud.columns + j] = origin;
    this.weights[j * cloud.columns + j] = 1 / step;
  }

  /** Eliminates among the rows without codes. The axes go through the same steps, and end as the relations' weights. */
  replaceDependentColumns(): void {
    const cloud = this.cloud;
    const size = cloud.columns;
    const origin = cloud.medians();
    const rows = zeros<i32>(cloud.rows + size);
    let count = 0;
    for (let i = 0; i < cloud.rows; i++) if (cloud.remoteness(i, origin) == NEAR_CENTER) rows[count++] = i;
    // So few rows lie in a hyperplane by chance.
    if (count <= 2 * size) return;
    const offsets = Vectors.create(count + size, size);
    cloud.row(rows[0], origin);
    cloud.chosenOffsets(origin, rows, count + size, offsets);
    for (let j = 0; j < size; j++) {
      offsets.values(j).from(count).clear(size);
      offsets.errors(j).from(count).clear(size);
      offsets.values(j)[count + j] = 1;
      if ((this.unrounded >> j) & 1) scale(offsets.values(j), LAST_PIVOT, 2 * offsets.stride);
    }
    const reduction = Reduction.of(offsets, count, true);
    const rest = reduction.rest;
    for (let left = 0; left < rest.size; left++) {
      const j = reduction.columns[left];
      if (!((this.unrounded >> j) & 1)) continue;
      for (let k = 0; k < size; k++) {
        this.weights[j * size + k] = rest.values(left)[count + k] / (LAST_PIVOT * cloud.scales[j]);
        this.weightErrors[j * size + k] = rest.errors(left)[count + k] / (LAST_PIVOT * cloud.scales[j]);
        this.origins[j * size + k] = origin[k];
      }
    }
  }
}
