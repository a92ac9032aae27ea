// Learns which columns matter, by a step towards the column weights under which the labels are likeliest, when the
// ridge regression is read as a Gaussian process (automatic relevance determination; MacKay 1994). O(n³ + n²·d).
//
// The slope of that log-likelihood in a column's log weight is what the fit gains from the column, less what a column of
// noise would gain:
//
//   gain ∝ −Σ (ααᵀ)_ab K_ab |x_a − x_b|      cost = −Σ (A⁻¹)_ab K_ab |x_a − x_b|
//
// over pairs of rows, where A = K + ridge · I and α = A⁻¹ y.
import { allocate, mark, release, zeros } from "../../core/arena";
import { Sample } from "../../core/sample";
import { Doubles, Floats } from "../../core/span";
import { PANEL } from "../../linear/panels";
import { Basis } from "./basis";
import { invertPanel, solveRows } from "./cholesky";
import { addPackedProducts, addProduct, addProducts, Matrix, sumOfLanes, TILE } from "./matrix";

/** Added to a column's gain and cost alike, in units of log-likelihood, so that weak evidence moves its weight little. */
const PRIOR_EVIDENCE = 8.0;
/** In one step, the ratio of gain to cost counts only within this factor of 1. */
const LARGEST_RATIO = 5.0;

/** For a Manhattan basis with a centre at every row, multiplies each of the `weights` by the cube of gain over cost. */
export function reweighColumns(basis: Basis, targets: Sample, ridge: f64, weights: Doubles): void {
  const start = mark();
  const columns = basis.columns;
  const gains = zeros<f64>(columns);
  const costs = zeros<f64>(columns);
  sumOverPairs(basis, targets, ridge, gains, costs);
  let allGains = 0.0;
  let allCosts = 0.0;
  for (let j = 0; j < columns; j++) {
    allGains += gains[j];
    allCosts += costs[j];
  }
  // Only the columns' weights relative to each other are learned, so the gains are scaled to match the costs in all.
  const freeClasses = f64(targets.columns - 1);
  for (let j = 0; j < columns && allGains > 0 && allCosts > 0; j++) {
    const gain = (freeClasses * gains[j] * allCosts) / allGains + PRIOR_EVIDENCE;
    const ratio = min(max(gain / (freeClasses * max(costs[j], 0) + PRIOR_EVIDENCE), 1 / LARGEST_RATIO), LARGEST_RATIO);
    weights[j] *= ratio * ratio * ratio;
  }
  release(start);
}

function sumOverPairs(basis: Basis, targets: Sample, ridge: f64, gains: Doubles, costs: Doubles): void {
  const factor = basis.factorAmongCenters(f32(ridge));
  const size = factor.panels * PANEL;
  const byClass = Matrix.transposeOf(targets);
  solveRows(factor, byClass);
  const coefficients = Matrix.rectangle(size, targets.columns);
  for (let p = 0; p < byClass.panels; p++) coefficients.setColumns(p * PANEL, byClass.panel(p));

  const roots = Matrix.rectangle(size, size / 2);
  const root = allocate<f32>(size, PANEL);
  const functions = allocate<f32>(size, PANEL);
  const fit = allocate<f32>(size, PANEL);
  const inverse = allocate<f32>(size, PANEL);
  for (let p = 0; p < factor.panels; p++) {
    const others = (p + 1) * PANEL;
    invertPanel(factor, f32(ridge), p, root, roots.panel(p));
    basis.atPanel(basis.centers.panel(p), others, functions);
    fit.clear(others * PANEL);
    inverse.clear(others * PANEL);
    for (let q = 0; q <= p; q++) {
      // The diagonal tile holds each of its pairs twice.
      const sign: f32 = q < p ? -1 : -0.5;
      addProducts(coefficients.panel(p), coefficients.panel(q), 0, targets.columns, sign, fit.row(q, TILE));
      addPackedProducts(roots.panel(p), roots.panel(q), p * PANEL, size, sign / f32(ridge), inverse.row(q, TILE));
    }
    multiply(fit, functions, others * PANEL);
    multiply(inverse, functions, others * PANEL);
    addGaps(basis, p, fit, inverse, gains, costs);
  }
}

function multiply(cells: Floats, factors: Floats, count: i32): void {
  for (let i = 0; i < count; i += 4) cells.setLanes(i, f32x4.mul(cells.lanes(i), factors.lanes(i)));
}

/** Adds each column's gaps between the centres of panel p and those up to it, weighted by `fit` and by `inverse`. */
function addGaps(basis: Basis, p: i32, fit: Floats, inverse: Floats, gains: Doubles, costs: Doubles): void {
  const centers = basis.centers;
  for (let j = 0; j < basis.columns; j++) {
    const top = centers.panel(p).lanes(j * PANEL);
    const bottom = centers.panel(p).lanes(j * PANEL, 1);
    let gain = f32x4.splat(0);
    let cost = gain;
    for (let q = 0, cell = 0; q <= p; q++) {
      const values = centers.panel(q).row(j, PANEL);
      for (let r = 0; r < PANEL; r++, cell += PANEL) {
        const upper = f32x4.abs(f32x4.sub(top, values.splat(r)));
        const lower = f32x4.abs(f32x4.sub(bottom, values.splat(r)));
        gain = f32x4.add(gain, addProduct(f32x4.mul(upper, fit.lanes(cell)), lower, fit.lanes(cell, 1)));
        cost = f32x4.add(cost, addProduct(f32x4.mul(upper, inverse.lanes(cell)), lower, inverse.lanes(cell, 1)));
      }
    }
    gains[j] += sumOfLanes(gain);
    costs[j] += sumOfLanes(cost);
  }
}
