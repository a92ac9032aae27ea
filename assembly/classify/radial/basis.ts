// The functions that a surface is a weighted sum of: exp(−distance) around each of some centres, or the columns themselves.
import { allocate, create, mark, release } from "../../core/arena";
import { Sample } from "../../core/sample";
import { Doubles, Floats } from "../../core/span";
import { PANEL, panelCount } from "../../linear/panels";
import { factorizePanel } from "./cholesky";
import { addProduct, Matrix, ROUNDER, TILE } from "./matrix";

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
/** With fewer centres, packing a factor costs more time than it saves. */
const FEWEST_PACKED = 100;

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
    for (let c = 0; c < count; c += PANEL)
      distances(this, panel, 0, this.centers.row(c), 1, min(count - c, PANEL), out.row(c, PANEL));
    decay(out, count * PANEL);
  }

  /** Writes the functions of panels `first` … `end` − 1 at one placed point, side by side. */
  atPoint(point: Floats, first: i32, end: i32, out: Floats): void {
    if (this.kind == Kind.Linear) {
      for (let j = 0; j < this.size; j++) out[j] = point[j * PANEL];
      return;
    }
    distances(this, this.centers.panel(first), panelCount(this.columns) * TILE, point, 0, end - first, out);
    decay(out, (end - first) * PANEL);
  }

  /** The Cholesky factor of every function at every centre, with a ridge. */
  factorAmongCenters(ridge: f32): Matrix {
    const factor = Matrix.triangle(this.size, this.size >= FEWEST_PACKED);
    const panel = allocate<f32>(factor.panels, TILE);
    for (let p = 0; p < factor.panels; p++) {
      this.atPanel(this.centers.panel(p), (p + 1) * PANEL, panel);
      factorizePanel(factor, p, panel, ridge);
    }
    return factor;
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

/**
 * From the eight rows of a panel to a point, which is a row of another; `count` times, moving each on by its step in
 * between.
 */
function distances(
  basis: Basis,
  panel: Floats,
  panelStep: i32,
  point: Floats,
  pointStep: i32,
  count: i32,
  out: Floats,
): void {
  const end = basis.columns * PANEL;
  const isManhattan = basis.kind == Kind.Manhattan;
  for (; count > 0; count--, panel = panel.from(panelStep), point = point.from(pointStep), out = out.from(PANEL)) {
    let top = f32x4.splat(0);
    let bottom = top;
    if (isManhattan) {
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
}

/** Replaces each x by exp(−x), as 2⁻ⁿ · 2ʳ with |r| ≤ 1/2. */
function decay(values: Floats, count: i32): void {
  const rounder = f32x4.splat(ROUNDER);
  const reach = f32x4.splat(REACH);
  for (let i = 0; i < count; i += 4) {
    const x = values.lanes(i);
    const halvings = f32x4.mul(x, f32x4.splat(f32(Math.LOG2E)));
    const n = f32x4.add(halvings, rounder);
    const r = f32x4.sub(f32x4.sub(n, rounder), halvings);
    // Of the quartics that are 1 at 0, the one with the least relative error from 2ʳ: under 3e-6.
    const low = addProduct(f32x4.splat(1), r, f32x4.splat(0.6931242));
    const high = addProduct(f32x4.splat(0.240241), r, addProduct(f32x4.splat(0.05590648), r, f32x4.splat(0.009582873)));
    const power = addProduct(low, f32x4.mul(r, r), high);
    values.setLanes(i, v128.and(i32x4.sub(power, i32x4.shl(n, 23)), f32x4.lt(x, reach)));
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
    distances(basis, basis.centers.panel(i % wholePanels), 0, basis.centers.row(i), 0, 1, eight);
    for (let r = 0; r < rows; r++) sum += eight[r];
  }
  release(start);
  return sum / f64(basis.size * rows);
}
