// Coordinates in which a sample is roughly round, whatever its units, outliers and rank: the place to draw or seek
// directions. Columns are standardised by median and IQR, then whitened by a covariance in which far rows are pulled
// in to a fixed radius, a few times over. That costs O(n·d²), never fails, and changes smoothly with the data.
import { allocate, create, indices, mark, release, zeros } from "../core/arena";
import { Sample, sampleOf } from "../core/sample";
import { Doubles } from "../core/span";
import { Affine, mapPoints, prepareAffine } from "./affine";
import { scaleColumns, standardizeColumns } from "./columns";
import { setIdentity } from "./inverse";
import { moments, subtractFromRows, toHuberWeights, weightedOffsets } from "./moments";
import { squaredDistances, transform } from "./transform";
import { addScaled, dot } from "./vector";
import { invertPaddedRoot, whitenResiduals } from "./whitening";

/** The frame need only be roughly round, and further rounds change it little. */
const ROUNDS = 3;
/** Keeps a direction in which the rows are flat from being stretched more than a thousandfold. */
const LEAST_VARIANCE = 1e-6;
/** Rows that are thinner than this share of their spread are flat: the tie rule sees no more in them than rounding. */
const FLAT = 1e-10;
/** Wider samples are only standardised, as whitening costs O(d²) a row. */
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
    const sizes = allocate<f64>(columns);
    for (let j = 0; j < columns; j++) sizes[j] = frame.medians[j] * frame.factors[j];
    for (let round = 0; round < ROUNDS; round++) refit(sampleOf(data, rows, columns), sizes, center, whitener);
    transform(data, rows, columns, center, whitener, columns, data);
    frame.whitening = prepareAffine(center, whitener, columns, columns);
    return frame;
  }

  /** A point in the user's units, in the frame's. */
  place(point: Doubles, out: Doubles): void {
    const whitening = this.whitening;
    scaleColumns(point, 1, this.columns, this.medians, this.factors, out);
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

/**
 * One step towards Huber's M-estimate of location and scatter. Before centring, the values were about as large as
 * `sizes`.
 */
function refit(sample: Sample, sizes: Doubles, center: Doubles, whitener: Doubles): void {
  const start = mark();
  const rows = sample.rows;
  const columns = sample.columns;
  const weights = allocate<f64>(rows);
  squaredDistances(sample.data, rows, columns, center, whitener, weights);
  toHuberWeights(weights, rows, columns);
  const scatter = allocate<f64>(columns, columns);
  const mean = allocate<f64>(columns);
  const pulled = weightedOffsets(sample, indices(rows), weights, rows, f64(rows), center);
  moments(pulled, mean, scatter);
  const padded = allocate<f64>(columns, columns);
  padded.copy(scatter, columns * columns);
  invertPaddedRoot(padded, columns, 0, LEAST_VARIANCE, whitener);
  if (isMostlyPadding(whitener, columns)) {
    subtractFromRows(pulled, mean);
    stretchThinDirections(pulled, sizes, scatter, whitener);
  }
  release(start);
}

/** Whether the padding is over half of the variance in some direction. */
function isMostlyPadding(whitener: Doubles, columns: i32): bool {
  for (let j = 0; j < columns; j++) {
    const row = whitener.row(j, columns);
    if (LEAST_VARIANCE * dot(row, row, columns) > 0.5) return true;
  }
  return false;
}

/** Takes the padding out of each of the whitener's rows, unless the sample is flat along it, and not merely thin. */
function stretchThinDirections(residuals: Sample, sizes: Doubles, scatter: Doubles, whitener: Doubles): void {
  const columns = residuals.columns;
  const unpadded = allocate<f64>(columns, columns);
  whitenResiduals(residuals, sizes, scatter, 1, unpadded);
  for (let j = 0; j < columns; j++) {
    const row = unpadded.row(j, columns);
    if (row[j] > 0 && row[j] * FLAT < 1) whitener.row(j, columns).copy(row, columns);
  }
}
