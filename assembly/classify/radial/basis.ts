// The functions that a surface is a weighted sum of: exp(−distance) around each of some centres, or the columns themselves.
import { allocate, create, mark, release, zeros } from "../../core/arena";
import { Sample } from "../../core/sample";
import { Doubles, Floats } from "../../core/span";
import { PANEL, panelCount } from "../../linear/panels";
import { addProduct, Matrix, sumOfLanes } from "./matrix";

/** In the order of `BASES` in src/classify/radial/basis.ts. */
export enum Kind {
  Manhattan,
  Euclidean,
  Linear,
}

/** Fills the unused rows of a last panel, where every function is then 0. Its square, summed, is still finite. */
const FAR: f32 = 1e15;
/** Beyond this distance a function is under 2⁻⁴³, and is taken for 0. */
const REACH: f32 = 30;

@unmanaged
export class Basis {
  kind: Kind = Kind.Manhattan;
  columns: i32 = 0;
  /** The number of functions. */
  size: i32 = 0;
  /** What each column is multiplied by: its weight, over the bandwidth. */
  scales: Doubles;
  centers: Matrix;

  /** Writes a point, scaled, to a row of a panel. */
  place(point: Doubles, row: Floats): void {
    for (let j = 0; j < this.columns; j++) row[j * PANEL] = f32(point[j] * this.scales[j]);
  }

  /** Writes `count` points to a panel, and fills it up with far ones. */
  placePanel(points: Doubles, count: i32, panel: Floats): void {
    for (let r = 0; r < PANEL; r++) {
      if (r < count) this.place(points.row(r, this.columns), panel.from(r));
      else for (let j = 0; j < this.columns; j++) panel[j * PANEL + r] = this.kind == Kind.Linear ? 0 : FAR;
    }
  }

  /** For the eight placed points of a panel, writes the first `count` functions as the columns of another. */
  atPanel(panel: Floats, count: i32, out: Floats): void {
    if (this.kind == Kind.Linear) {
      out.copy(panel, count * PANEL);
      return;
    }
    for (let c = 0; c < count; c++) {
      const center = this.centers.row(c);
      inline.always(distances(this, panel, center, out.row(c, PANEL)));
    }
    decay(out, count * PANEL);
  }

  /** Writes every function at one placed point, side by side. */
  atPoint(point: Floats, out: Floats): void {
    if (this.kind == Kind.Linear) {
      for (let j = 0; j < this.size; j++) out[j] = point[j * PANEL];
      return;
    }
    for (let p = 0; p < this.centers.panels; p++) {
      const panel = this.centers.panel(p);
      inline.always(distances(this, panel, point, out.row(p, PANEL)));
    }
    decay(out, this.centers.panels * PANEL);
  }

  /** Every function at every centre. */
  amongCenters(): Matrix {
    const matrix = Matrix.triangle(this.size);
    for (let p = 0; p < matrix.panels; p++) this.atPanel(this.centers.panel(p), (p + 1) * PANEL, matrix.panel(p));
    return matrix;
  }
}

/** A linear basis has no centres. */
export function prepareBasis(kind: Kind, centers: Sample, scales: Doubles): Basis {
  const basis = create<Basis>();
  basis.kind = kind;
  basis.columns = centers.columns;
  basis.size = kind == Kind.Linear ? centers.columns : centers.rows;
  basis.scales = scales;
  basis.centers = Matrix.rectangle(centers.rows, centers.columns);
  for (let p = 0; p < basis.centers.panels; p++)
    basis.placePanel(centers.row(p * PANEL), centers.rows - p * PANEL, basis.centers.panel(p));
  return basis;
}

/** From the eight rows of a panel to a point, which is a row of another. */
function distances(basis: Basis, panel: Floats, point: Floats, out: Floats): void {
  const end = basis.columns * PANEL;
  let top = f32x4.splat(0);
  let bottom = top;
  if (basis.kind == Kind.Manhattan) {
    for (let cell = 0; cell < end; cell += PANEL) {
      const value = point.splat(cell);
      top = f32x4.add(top, f32x4.abs(f32x4.sub(panel.lanes(cell), value)));
      bottom = f32x4.add(bottom, f32x4.abs(f32x4.sub(panel.lanes(cell, 1), value)));
    }
  } else {
    for (let cell = 0; cell < end; cell += PANEL) {
      const value = point.splat(cell);
      const upper = f32x4.sub(panel.lanes(cell), value);
      const lower = f32x4.sub(panel.lanes(cell, 1), value);
      top = addProduct(top, upper, upper);
      bottom = addProduct(bottom, lower, lower);
    }
    top = f32x4.sqrt(top);
    bottom = f32x4.sqrt(bottom);
  }
  out.setLanes(0, top);
  out.setLanes(0, bottom, 1);
}

/** Replaces each x by exp(−x), as 2⁻ⁿ · exp(r) with |r| ≤ ln 2 / 2, where seven terms of the series are enough. */
function decay(values: Floats, count: i32): void {
  // Adding 1.5 · 2²³ rounds to a whole number, and leaves it in the low bits.
  const rounder = f32x4.splat(1.5 * f32(1 << 23));
  const reach = f32x4.splat(REACH);
  for (let i = 0; i < count; i += 4) {
    const x = f32x4.pmin(values.lanes(i), reach);
    const n = addProduct(rounder, x, f32x4.splat(f32(Math.LOG2E)));
    const r = f32x4.sub(f32x4.mul(f32x4.sub(n, rounder), f32x4.splat(f32(Math.LN2))), x);
    let series = addProduct(f32x4.splat(1.0 / 120), r, f32x4.splat(1.0 / 720));
    series = addProduct(f32x4.splat(1.0 / 24), r, series);
    series = addProduct(f32x4.splat(1.0 / 6), r, series);
    series = addProduct(f32x4.splat(0.5), r, series);
    series = addProduct(f32x4.splat(1), r, series);
    series = addProduct(f32x4.splat(1), r, series);
    values.setLanes(i, v128.and(i32x4.sub(series, i32x4.shl(n, 23)), f32x4.lt(x, reach)));
  }
}

/** The mean distance between centres, from each one to those of one panel. */
export function meanDistance(basis: Basis): f64 {
  const start = mark();
  const eight = allocate<f32>(PANEL);
  const wholePanels = max(basis.size / PANEL, 1);
  const rows = min(basis.size, PANEL);
  let sum = 0.0;
  for (let i = 0; i < basis.size; i++) {
    distances(basis, basis.centers.panel(i % wholePanels), basis.centers.row(i), eight);
    for (let r = 0; r < rows; r++) sum += eight[r];
  }
  release(start);
  return sum / f64(basis.size * rows);
}

/** A basis with a coefficient for each function and class. */
@unmanaged
export class Expansion {
  basis: Basis;
  classes: i32 = 0;
  /** A row for each class, padded to whole panels. */
  coefficients: Floats;
}

/** `coefficients` has a row for each function. */
export function prepareExpansion(basis: Basis, coefficients: Sample): Expansion {
  const expansion = create<Expansion>();
  const width = panelCount(basis.size) * PANEL;
  expansion.basis = basis;
  expansion.classes = coefficients.columns;
  expansion.coefficients = zeros<f32>(coefficients.columns, width);
  for (let i = 0; i < basis.size; i++)
    for (let k = 0; k < coefficients.columns; k++) expansion.coefficients[k * width + i] = f32(coefficients.row(i)[k]);
  return expansion;
}

/** Adds each class's weighted sum of the functions to a row of scores for each point. */
export function addExpansion(expansion: Expansion, points: Doubles, count: i32, scores: Doubles): void {
  const start = mark();
  const basis = expansion.basis;
  const classes = expansion.classes;
  const width = panelCount(basis.size) * PANEL;
  const point = allocate<f32>(basis.columns, PANEL);
  const values = zeros<f32>(width);
  for (let i = 0; i < count; i++) {
    basis.place(points.row(i, basis.columns), point);
    basis.atPoint(point, values);
    for (let k = 0; k < classes; k++)
      scores[i * classes + k] += dot(expansion.coefficients.row(k, width), values, width);
  }
  release(start);
}

function dot(a: Floats, b: Floats, count: i32): f64 {
  let first = f32x4.splat(0);
  let second = first;
  for (let i = 0; i < count; i += PANEL) {
    first = addProduct(first, a.lanes(i), b.lanes(i));
    second = addProduct(second, a.lanes(i, 1), b.lanes(i, 1));
  }
  return sumOfLanes(f32x4.add(first, second));
}
