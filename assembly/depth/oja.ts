// Oja depth: 1 / (1 + the mean volume of the simplices that the point makes with d rows), in whitened coordinates.
//
// A volume is |det| / d! of the vectors from the point to the rows. In the plane, with the vectors turned into the upper
// half-plane and sorted by angle, every determinant is positive, so a running sum gives them all in O(n log n). In more
// columns each vector in turn is eliminated from the later ones, which leaves the same problem one dimension down.
//
// A determinant is an affine function of the point. The sampled solver keeps that function for each of its subsets.
import { allocate, create, indices, mark, release, zeros } from "../core/arena";
import { laneSum } from "../core/math";
import { Random } from "../core/random";
import { Sample } from "../core/sample";
import { sortItems } from "../core/sort";
import { Doubles } from "../core/span";
import { Affine, mapPoints } from "../linear/affine";
import { allDots, newPanels, PANEL, panelCount } from "../linear/panels";
import { invertByLargestPivots } from "../linear/pivoted-inverse";
import { addScaled, dot, scale } from "../linear/vector";

/** From further out the rows would all look alike. There the mean volume grows in proportion to the distance. */
const FARTHEST: f64 = 1e6;

@unmanaged
export class OjaModel {
  whitening: Affine;
  /** The whitened rows. */
  sample: Sample;
  /** If it is sampled: each subset's d weights and constant, in panels. */
  subsets: i32 = 0;
  panels: Doubles;
}

/** Whitens the sample in place. With no `subsets`, the model is exact. */
export function prepareOja(sample: Sample, whitening: Affine, subsets: i32, seed: f64): OjaModel {
  const model = create<OjaModel>();
  mapPoints(whitening, sample.data, sample.rows, sample.data);
  model.whitening = whitening;
  model.sample = sample;
  model.subsets = subsets;
  if (subsets > 0) model.panels = newPanels(drawDeterminants(sample, subsets, seed), subsets, sample.columns + 1);
  return model;
}

function drawDeterminants(sample: Sample, subsets: i32, seed: f64): Doubles {
  const size = sample.columns;
  const functions = zeros<f64>(subsets, size + 1);
  const start = mark();
  const random = Random.seeded(seed);
  const rows = indices(sample.rows);
  const edges = allocate<f64>(size, size);
  const dual = allocate<f64>(size, size);
  for (let s = 0; s < subsets; s++) {
    random.draw(rows, sample.rows, size);
    const anchor = sample.row(rows[0]);
    for (let i = 1; i < size; i++) {
      edges.row(i - 1, size).copy(sample.row(rows[i]), size);
      addScaled(edges.row(i - 1, size), -1, anchor, size);
    }
    const determinant = invertByLargestPivots(edges, size, dual, size - 1);
    const weights = functions.row(s, size + 1);
    if (determinant > 0) addScaled(weights, determinant, dual.row(size - 1, size), size);
    weights[size] = -dot(weights, anchor, size);
  }
  release(start);
  return functions;
}

export function ojaDepths(model: OjaModel, points: Doubles, count: i32, depths: Doubles): void {
  const start = mark();
  const size = model.sample.columns;
  const whitened = allocate<f64>(count, size);
  const point = allocate<f64>(size + 1);
  mapPoints(model.whitening, points, count, whitened);
  for (let i = 0; i < count; i++) {
    let stretch = 1.0;
    point.copy(whitened.row(i, size), size);
    point[size] = 1;
    for (let j = 0; j < size; j++) stretch = max(stretch, abs(point[j]) / FARTHEST);
    scale(point, 1 / stretch, size);
    let volume = stretch * (model.subsets > 0 ? sampledMean(model, point) : exactMean(model.sample, point));
    for (let j = 2; j <= size; j++) volume /= f64(j);
    depths[i] = volume < Infinity ? 1 / (1 + volume) : 0;
  }
  release(start);
}

function sampledMean(model: OjaModel, point: Doubles): f64 {
  const start = mark();
  const dots = allocate<f64>(panelCount(model.subsets), PANEL);
  allDots(model.panels, model.subsets, model.sample.columns + 1, point, dots);
  let sum = f64x2.splat(0);
  for (let i = 0, count = model.subsets; i < count; i += PANEL) {
    const low = f64x2.add(f64x2.abs(dots.lanes(i, 0)), f64x2.abs(dots.lanes(i, 1)));
    sum = f64x2.add(sum, f64x2.add(low, f64x2.add(f64x2.abs(dots.lanes(i, 2)), f64x2.abs(dots.lanes(i, 3)))));
  }
  release(start);
  return laneSum(sum) / f64(model.subsets);
}

function exactMean(sample: Sample, point: Doubles): f64 {
  const start = mark();
  const rows = sample.rows;
  const size = sample.columns;
  const vectors = allocate<f64>(rows, size);
  for (let i = 0; i < rows; i++) for (let j = 0; j < size; j++) vectors[i * size + j] = sample.row(i)[j] - point[j];
  let mean = sumOfDeterminants(vectors, rows, size);
  for (let j = 0; j < size; j++) mean *= f64(j + 1) / f64(rows - j);
  release(start);
  return mean;
}

/** The sum of |det| over all sets of `size` of the vectors. May write over them. */
function sumOfDeterminants(vectors: Doubles, count: i32, size: i32): f64 {
  if (size == 2) return sumInPlane(vectors, count);
  const start = mark();
  const rest = allocate<f64>(count, size - 1);
  let sum = 0.0;
  for (let first = 0; first + size <= count; first++) {
    const pivot = vectors.row(first, size);
    let column = 0;
    for (let j = 1; j < size; j++) if (abs(pivot[j]) > abs(pivot[column])) column = j;
    if (pivot[column] == 0) continue;
    const later = size > 1 ? count - first - 1 : 0;
    for (let j = 0; j < size - 1; j++) {
      const from = j + i32(j >= column);
      const ratio = pivot[from] / pivot[column];
      for (let i = 0, row = pivot.from(size); i < later; i++, row = row.from(size))
        rest[i * (size - 1) + j] = row[from] - ratio * row[column];
    }
    sum += abs(pivot[column]) * (size > 1 ? sumOfDeterminants(rest, later, size - 1) : 1);
  }
  release(start);
  return sum;
}

function sumInPlane(vectors: Doubles, count: i32): f64 {
  const start = mark();
  const byAngle = allocate<u64>(count);
  const rowBits = 32 - clz(count);
  const keyScale = f64(u64(1) << (61 - rowBits));
  for (let i = 0; i < count; i++) {
    const x = (vectors[2 * i] *= copysign<f64>(1, vectors[2 * i + 1]));
    const y = (vectors[2 * i + 1] = abs(vectors[2 * i + 1]));
    // It rises with the angle, from 0 to 2.
    const key = 1 - x / (abs(x) + y + f64.MIN_NORMAL_VALUE);
    byAngle[i] = (u64(i64(key * keyScale)) << rowBits) | u64(i);
  }
  sortItems(byAngle, count, rowBits);
  let sum = 0.0;
  let earlierX = 0.0;
  let earlierY = 0.0;
  for (let i = 0; i < count; i++) {
    const vector = vectors.row(i32(byAngle[i] & ((u64(1) << rowBits) - 1)), 2);
    sum += earlierX * vector[1] - earlierY * vector[0];
    earlierX += vector[0];
    earlierY += vector[1];
  }
  release(start);
  return max(sum, 0);
}
