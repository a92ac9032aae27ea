// Coordinates in which a sample is roughly round, whatever its units, outliers and rank: the place to draw or seek
// directions. Columns are standardised by median and IQR, then whitened by a covariance in which far rows are pulled
// in to a fixed radius, a few times over. That costs O(n·d²), never fails, and changes smoothly with the data.
import { allocate, create, mark, release, zeros } from "../core/arena";
import { median } from "../core/select";
import { Doubles } from "../core/span";
import { Affine, mapPoints, prepareAffine } from "./affine";
import { standardizeColumns, standardized } from "./columns";
import { setIdentity } from "./inverse";
import { moments } from "./moments";
import { squaredDistances, transform } from "./transform";
import { addScaled, scale } from "./vector";
import { invertPaddedRoot } from "./whitening";

const ROUNDS = 3;
/** Keeps a direction in which the rows are flat from being stretched more than a thousandfold. */
const LEAST_VARIANCE = 1e-6;
/** Wider samples are only standardised. */
const MOST_WHITENED_COLUMNS = 256;

@unmanaged
export class RoundFrame {
  columns: i32 = 0;
  medians: Doubles;
  factors: Doubles;
  /** Of the standardised rows. */
  whitening: Affine | null = null;

  /** Fits a frame to the rows, and writes them over with their places in it. */
  static fit(data: Doubles, rows: i32, columns: i32): RoundFrame {
    const frame = create<RoundFrame>();
    frame.columns = columns;
    frame.medians = allocate<f64>(columns);
    frame.factors = allocate<f64>(columns);
    standardizeColumns(data, rows, columns, frame.medians, frame.factors);
    if (columns > MOST_WHITENED_COLUMNS) return frame;

    const center = zeros<f64>(columns);
    const whitener = allocate<f64>(columns, columns);
    setIdentity(whitener, columns);
    for (let round = 0; round < ROUNDS; round++) refit(data, rows, columns, center, whitener);
    transform(data, rows, columns, center, whitener, columns, data);
    frame.whitening = prepareAffine(center, whitener, columns, columns);
    return frame;
  }

  /** A point in the user's units, in the frame's. */
  place(point: Doubles, out: Doubles): void {
    const columns = this.columns;
    const whitening = this.whitening;
    for (let j = 0; j < columns; j++) out[j] = standardized(point[j], this.medians[j], this.factors[j]);
    if (whitening) mapPoints(whitening, out, 1, out);
  }

  /** The vector whose dot products with offsets in the user's units are those of `direction` in the frame. */
  directionInUnits(direction: Doubles, out: Doubles): void {
    const columns = this.columns;
    const whitening = this.whitening;
    if (whitening) {
      out.clear(columns);
      for (let k = 0; k < columns; k++) addScaled(out, direction[k], whitening.matrix.row(k, columns), k + 1);
    } else out.copy(direction, columns);
    for (let j = 0; j < columns; j++) out[j] *= this.factors[j];
  }
}

/** One step towards Huber's M-estimate of location and scatter. */
function refit(data: Doubles, rows: i32, columns: i32, center: Doubles, whitener: Doubles): void {
  const start = mark();
  const weights = allocate<f64>(rows);
  const pulled = allocate<f64>(rows, columns);
  squaredDistances(data, rows, columns, center, whitener, weights);
  pulled.copy(weights, rows);
  const squaredRadius = max(2 * median(pulled, rows), f64(columns));

  let total = 0.0;
  center.clear(columns);
  for (let i = 0; i < rows; i++) {
    weights[i] = squaredRadius / max(weights[i], squaredRadius);
    addScaled(center, weights[i], data.row(i, columns), columns);
    total += weights[i];
  }
  scale(center, 1 / total, columns);
  for (let i = 0; i < rows; i++) {
    const shrink = sqrt(weights[i] / f64(rows));
    for (let j = 0; j < columns; j++) pulled[i * columns + j] = shrink * (data[i * columns + j] - center[j]);
  }
  const scatter = allocate<f64>(columns, columns);
  moments(pulled, rows, columns, allocate<f64>(columns), scatter);
  invertPaddedRoot(scatter, columns, 0, LEAST_VARIANCE, whitener);
  release(start);
}
