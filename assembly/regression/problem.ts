// The rows of a regression, in coordinates in which they are round. A row is (x, 1, y), and a fit (slopes, intercept):
//
//   residual = y − fit · (x, 1)
//
// Searches work in these coordinates. A fit that they find is known by the rows that it passes through, and is solved
// again in the user's units, where the tie rule decides the signs of its residuals.
import { allocate, create, filled, mark, release, zeros } from "../core/arena";
import { binaryScale, EPSILON } from "../core/math";
import { allocateSample, Sample } from "../core/sample";
import { Doubles, Ints } from "../core/span";
import { copyColumns } from "../core/transpose";
import { centeredDesign } from "../depth/regression";
import { Cloud } from "../depth/ties/cloud";
import { offsetError } from "../depth/ties/rule";
import { Vectors } from "../depth/ties/vectors";
import { columnMedians, robustSpread, scaleColumns } from "../linear/columns";
import { invert } from "../linear/inverse";
import { subtractFromRows } from "../linear/moments";
import { allDots, newPanels, PANEL, panelCount } from "../linear/panels";
import { RoundFrame } from "../linear/round-frame";
import { copyCells } from "../linear/subsets";
import { transform } from "../linear/transform";
import { absoluteDot, dot, scale } from "../linear/vector";

/** A fit is solved, and then corrected twice by its own residuals, which leaves only the last bit wrong. */
const SOLVES = 3;
/** A cloud scales a column to an IQR near 1, unless that is 0. */
const NO_SPREAD = 1e-50;

@unmanaged
export class Problem {
  x: Cloud;
  y: Cloud;
  /** The rows (x − median, 1), under the tie rule. */
  design: Vectors;
  /** The number of coefficients. */
  size: i32 = 0;
  round: Sample;
  /** Their (x, 1), column by column. */
  columns: Doubles;
  /** The same rows in panels, and room for the weights of their columns. */
  panels: Doubles;
  private combination: Doubles;
  /** For each column of `round`, what the tie rule allows a value near its median. */
  errors: Doubles;
  /** Bounds the say of a row that lies far out in x. */
  weights: Doubles;
  /** A response of 1 in round coordinates, in the units of the cloud `y`. */
  spread: f64 = 0;

  static of(x: Cloud, y: Cloud): Problem {
    const problem = create<Problem>();
    const rows = x.rows;
    const size = x.columns + 1;
    problem.x = x;
    problem.y = y;
    problem.size = size;
    problem.design = centeredDesign(x);
    const round = (problem.round = allocateSample(rows, size + 1));
    const errors = (problem.errors = zeros<f64>(size + 1));
    problem.weights = allocate<f64>(rows);

    const start = mark();
    const medians = x.medians();
    for (let j = 0; j < x.columns; j++) errors[j] = offsetError(medians[j], medians[j], x.spreads[j]);
    const center = y.medians()[0];
    const responses = allocate<f64>(rows);
    responses.copy(y.column(0), rows);
    const spread = robustSpread(responses, rows, center);
    const factor = 1 / (problem.spread = spread > 0 ? spread : 1);
    errors[size] = factor * offsetError(center, center, y.spreads[0]);
    for (let i = 0; i < rows; i++) {
      problem.design.row(i, round.row(i));
      round.row(i)[size] = factor * (y.column(0)[i] - center);
    }
    release(start);
    problem.whiten();
    for (let i = 0; i < rows; i++) problem.weights[i] = 1 / max(problem.leverage(i), 1);
    problem.columns = allocate<f64>(size, rows);
    copyColumns(round.data, rows, size + 1, size, problem.columns, rows);
    problem.panels = newPanels(round.data, rows, size + 1);
    problem.combination = filled<f64>(size + 1, 1);
    return problem;
  }

  /** How far out a row lies, squared. A cluster of bad rows widens the round frame, so each column's IQR has a say too. */
  private leverage(row: i32): f64 {
    let leverage = dot(this.round.row(row), this.round.row(row), this.x.columns) / f64(this.size);
    for (let j = 0; j < this.x.columns; j++) {
      const spread = this.x.spreads[j];
      const ranges = spread > NO_SPREAD ? this.design.values(j)[row] / spread : 0;
      leverage = max(leverage, (ranges * ranges) / 2);
    }
    return leverage;
  }

  private whiten(): void {
    const start = mark();
    const round = this.round;
    const columns = this.x.columns;
    const rows = round.rows;
    const copy = allocateSample(rows, columns);
    copyCells(round.data, round.columns, rows, columns, copy.data, columns);
    const frame = RoundFrame.fit(copy.data, rows, columns);
    // The frame's own image of the rows is of no use, as it cuts off far values. It whitens as many columns as a fit may have.
    const matrix = frame.whitening!.matrix;
    const held = zeros<f64>(columns);
    scaleColumns(matrix, columns, columns, held, frame.factors, matrix, Infinity);
    copyCells(round.data, round.columns, rows, columns, copy.data, columns);
    transform(copy.data, rows, columns, held, matrix, columns, copy.data);
    // The point of the raw columns' medians can lie far off the rows, as that of a measurement and a category does.
    const center = allocate<f64>(columns);
    columnMedians(copy, center);
    subtractFromRows(copy, center);
    copyCells(copy.data, columns, rows, columns, round.data, round.columns);
    held.copy(this.errors, columns);
    for (let k = 0; k < columns; k++)
      this.errors[k] = absoluteDot(matrix.row(k, columns), held, columns) + EPSILON * abs(center[k]);
    release(start);
  }

  /** Zeros for a number for each row, with the room that a last panel needs. @noinline */
  rowValues(): Doubles {
    return zeros<f64>(panelCount(this.round.rows), PANEL);
  }

  residuals(fit: Doubles, out: Doubles): void {
    for (let j = 0; j < this.size; j++) this.combination[j] = -fit[j];
    allDots(this.panels, this.round.rows, this.size + 1, this.combination, out);
  }

  /** The height at a row of the fit that has these residuals, or else its response. In the units of the cloud `y`. @noinline */
  private heightAt(row: i32, residuals: Doubles | null): f64 {
    return this.y.column(0)[row] - (residuals ? this.spread * residuals[row] : 0);
  }

  /**
   * Writes the intercept and slopes, in the user's units, of the fit through some independent `rows`, or of the one that
   * misses them by their `residuals`.
   */
  coefficientsThrough(rows: Ints, residuals: Doubles | null, coefficients: Doubles): void {
    const start = mark();
    const x = this.x;
    const columns = x.columns;
    // Offsets from the most central row leave the intercept out of the equations, and no far row drowns the others.
    let base = 0;
    for (let k = 1; k < this.size; k++) if (this.weights[rows[k]] > this.weights[rows[base]]) base = k;
    const offsets = allocate<f64>(columns, columns);
    let intercept = this.heightAt(rows[base], residuals);
    const rises = allocate<f64>(columns);
    for (let k = 0; k < columns; k++) {
      const row = rows[k + i32(k >= base)];
      let largest = 0.0;
      for (let j = 0; j < columns; j++)
        largest = max(largest, abs((offsets[k * columns + j] = x.column(j)[row] - x.column(j)[rows[base]])));
      scale(offsets.row(k, columns), binaryScale(largest), columns);
      rises[k] = binaryScale(largest) * (this.heightAt(row, residuals) - intercept);
    }
    const slopes = coefficients.from(1);
    solve(offsets, rises, columns, slopes);
    for (let j = 0; j < columns; j++) {
      intercept -= slopes[j] * x.column(j)[rows[base]];
      slopes[j] *= x.scales[j] / this.y.scales[0];
    }
    coefficients[0] = intercept / this.y.scales[0];
    release(start);
  }
}

function solve(matrix: Doubles, target: Doubles, size: i32, solution: Doubles): void {
  const copy = allocate<f64>(size, size);
  const inverse = allocate<f64>(size, size);
  const gaps = allocate<f64>(size);
  copy.copy(matrix, size * size);
  invert(copy, size, inverse);
  solution.clear(size);
  for (let round = 0; round < SOLVES; round++) {
    for (let k = 0; k < size; k++) gaps[k] = target[k] - dot(matrix.row(k, size), solution, size);
    for (let k = 0; k < size; k++) solution[k] += dot(inverse.row(k, size), gaps, size);
  }
  // A slope that is within its own rounding is 0.
  for (let k = 0; k < size; k++) gaps[k] = absoluteDot(matrix.row(k, size), solution, size);
  for (let k = 0; k < size; k++)
    if (abs(solution[k]) <= EPSILON * absoluteDot(inverse.row(k, size), gaps, size)) solution[k] = 0;
}
