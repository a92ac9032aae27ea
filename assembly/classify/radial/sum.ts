// Scores points by a weighted sum of a basis's functions for each class, in O(d + classes) for each centre that counts.
import { allocate, create, mark, release, zeros } from "../../core/arena";
import { Sample } from "../../core/sample";
import { Doubles, Floats } from "../../core/span";
import { PANEL, panelCount } from "../../linear/panels";
import { Basis } from "./basis";
import { cellOf, firstPanelOf } from "./cells";
import { addProduct, sumOfLanes } from "./matrix";

/** A basis with a coefficient for each function and class. */
@unmanaged
export class Sum {
  basis: Basis;
  classes: i32 = 0;
  panels: i32 = 0;
  /** A row for each class, padded to whole panels. */
  coefficients: Floats;
  /** The planes between its cells. Without any, every centre counts at every point. */
  planes: Sample;
}

/** `coefficients` has a row for each function. */
export function prepareSum(basis: Basis, coefficients: Sample, planes: Sample): Sum {
  const sum = create<Sum>();
  const width = panelCount(basis.size) * PANEL;
  sum.basis = basis;
  sum.classes = coefficients.columns;
  sum.panels = width / PANEL;
  sum.planes = planes;
  sum.coefficients = zeros<f32>(coefficients.columns, width);
  for (let i = 0; i < basis.size; i++)
    for (let k = 0; k < coefficients.columns; k++) sum.coefficients[k * width + i] = f32(coefficients.row(i)[k]);
  return sum;
}

/** Adds each class's weighted sum of the functions to a row of scores for each point. */
export function addSum(sum: Sum, points: Doubles, count: i32, scores: Doubles): void {
  const start = mark();
  const basis = sum.basis;
  const cells = sum.planes.rows + 1;
  const placed = allocate<f32>(basis.columns, PANEL);
  const values = zeros<f32>(sum.panels / cells + 1, PANEL);
  for (let i = 0; i < count; i++, points = points.from(basis.columns), scores = scores.from(sum.classes)) {
    const cell = cellOf(sum.planes, points);
    const first = firstPanelOf(cell, cells, sum.panels);
    const end = firstPanelOf(cell + 1, cells, sum.panels);
    basis.place(points, placed);
    basis.atPoint(placed, first, end, values);
    for (let k = 0; k < sum.classes; k++)
      scores[k] += weightedSum(sum.coefficients.row(k * sum.panels + first, PANEL), values, end - first);
  }
  release(start);
}

function weightedSum(weights: Floats, values: Floats, panels: i32): f64 {
  let top = f32x4.splat(0);
  let bottom = top;
  for (let p = 0; p < panels; p++, weights = weights.from(PANEL), values = values.from(PANEL)) {
    top = addProduct(top, weights.lanes(0), values.lanes(0));
    bottom = addProduct(bottom, weights.lanes(0, 1), values.lanes(0, 1));
  }
  return sumOfLanes(f32x4.add(top, bottom));
}
