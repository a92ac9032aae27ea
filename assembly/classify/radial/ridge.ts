// Ridge regression of the classes' indicators on a basis, all classes in one solve, with leave-one-out predictions in
// closed form. Those are made for the last rows, as many as `leftOut` has.
import { allocate, mark, release } from "../../core/arena";
import { Sample, sampleOf } from "../../core/sample";
import { Doubles, Floats } from "../../core/span";
import { PANEL, panelCount } from "../../linear/panels";
import { Basis, Kind } from "./basis";
import { factorizePanel, invertPanel, solveBackward, solveForward, solveRows, sumOfSquares } from "./cholesky";
import { addProducts, Matrix, TILE } from "./matrix";

/** Rows whose products are summed in one pass: enough to spread the cost of a tile, few enough to stay in the cache. */
const BLOCK = 256;
/** Keeps the functions of two equal centres apart, in single precision. */
const CENTER_RIDGE: f32 = 1e-3;
/** A row with a leverage this near 1 decides its own fit, and rounding would decide its prediction. */
const LEAST_RESIDUAL_SHARE = 1e-4;

/** For a basis with a centre at every row: solves (K + ridge · I) α = y, in O(n³). */
export function fitAtEveryRow(basis: Basis, targets: Sample, ridge: f64, coefficients: Doubles, leftOut: Sample): void {
  const start = mark();
  const factor = basis.factorAmongCenters(f32(ridge));
  const solution = Matrix.transposeOf(targets);
  solveRows(factor, solution);
  writeCoefficients(solution, basis.size, targets.columns, coefficients);

  // A row's residual, when it is left out, is its coefficient over its diagonal cell of the inverse.
  const first = targets.rows - leftOut.rows;
  const inverse = allocate<f32>(factor.panels, TILE);
  const packed = allocate<f32>(factor.panels, TILE);
  for (let i = first; i < targets.rows; i++) {
    const p = i / PANEL;
    if (i == first || i % PANEL == 0) invertPanel(factor, f32(ridge), p, inverse, packed);
    const diagonal = f64(sumOfSquares(inverse.row(p, TILE).from(i % PANEL), (factor.panels - p) * PANEL)) / ridge;
    for (let k = 0; k < targets.columns; k++)
      leftOut.row(i - first)[k] = targets.row(i)[k] - coefficients[i * targets.columns + k] / diagonal;
  }
  release(start);
}

/**
 * For a basis of m functions and more rows: solves (ΦᵀΦ + ridge · I) β = Φᵀy, in O(n·m²). The functions around centres
 * are first made orthonormal, so that the ridge means what it does with a centre at every row (Nyström's method).
 */
export function fitOnRows(
  basis: Basis,
  rows: Sample,
  targets: Sample,
  ridge: f64,
  coefficients: Doubles,
  leftOut: Sample,
): void {
  const start = mark();
  const centerFactor: Matrix | null = basis.kind == Kind.Linear ? null : basis.factorAmongCenters(CENTER_RIDGE);
  const factor = Matrix.triangle(basis.size, false);
  const solution = Matrix.rectangle(targets.columns, basis.size);
  for (let first = 0; first < rows.rows; first += BLOCK)
    addBlock(basis, centerFactor, rows, targets, first, factor, solution);
  for (let p = 0; p < factor.panels; p++) factorizePanel(factor, p, factor.panel(p), f32(ridge));
  for (let p = 0; p < solution.panels; p++) solveForward(factor, solution.panel(p), 0, factor.panels);

  const features = allocate<f32>(factor.panels, TILE);
  const fitted = allocate<f32>(solution.panels, TILE);
  const first = rows.rows - leftOut.rows;
  for (let i = first; i < rows.rows; i++) {
    const r = (i - first) % PANEL;
    if (r == 0) {
      writeFeatures(basis, centerFactor, rows, i, features);
      solveForward(factor, features, 0, factor.panels);
      fitted.clear(solution.panels * TILE);
      for (let p = 0; p < solution.panels; p++)
        addProducts(features, solution.panel(p), 0, basis.size, 1, fitted.row(p, TILE));
    }
    const residualShare = max(1 - f64(sumOfSquares(features.from(r), basis.size)), LEAST_RESIDUAL_SHARE);
    for (let k = 0; k < targets.columns; k++)
      leftOut.row(i - first)[k] = targets.row(i)[k] - (targets.row(i)[k] - f64(fitted[k * PANEL + r])) / residualShare;
  }

  for (let p = 0; p < solution.panels; p++) {
    solveBackward(factor, solution.panel(p));
    if (centerFactor) solveBackward(centerFactor, solution.panel(p));
  }
  writeCoefficients(solution, basis.size, targets.columns, coefficients);
  release(start);
}

/** Writes a panel of Φ, for the rows from `first` on. */
function writeFeatures(basis: Basis, centerFactor: Matrix | null, rows: Sample, first: i32, features: Floats): void {
  const start = mark();
  const points = allocate<f32>(rows.columns, PANEL);
  basis.placePanel(rows.row(first), rows.rows - first, points);
  features.clear(panelCount(basis.size) * TILE);
  basis.atPanel(points, basis.size, features);
  if (centerFactor)
    solveForward(centerFactor, features, 0, centerFactor.panels, allocate<f32>(centerFactor.panels, TILE));
  release(start);
}

/** Adds a block of rows to ΦᵀΦ and yᵀΦ. */
function addBlock(
  basis: Basis,
  centerFactor: Matrix | null,
  rows: Sample,
  targets: Sample,
  first: i32,
  squares: Matrix,
  products: Matrix,
): void {
  const start = mark();
  const count = min(BLOCK, rows.rows - first);
  const features = allocate<f32>(squares.panels, TILE);
  const byFeature = Matrix.rectangle(basis.size, count);
  for (let i = 0; i < count; i += PANEL) {
    writeFeatures(basis, centerFactor, rows, first + i, features);
    byFeature.setColumns(i, features);
  }
  const byClass = Matrix.transposeOf(sampleOf(targets.row(first), count, targets.columns));
  for (let q = 0; q < squares.panels; q++) {
    const panel = byFeature.panel(q);
    for (let p = 0; p <= q; p++) addProducts(panel, byFeature.panel(p), 0, count, 1, squares.panel(q).row(p, TILE));
    for (let p = 0; p < products.panels; p++)
      addProducts(byClass.panel(p), panel, 0, count, 1, products.panel(p).row(q, TILE));
  }
  release(start);
}

/** From a row for each class to a row for each function. */
function writeCoefficients(solution: Matrix, size: i32, classes: i32, coefficients: Doubles): void {
  for (let k = 0; k < classes; k++) {
    const row = solution.row(k);
    for (let i = 0; i < size; i++) coefficients[i * classes + k] = row[i * PANEL];
  }
}
