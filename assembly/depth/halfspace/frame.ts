// The coordinates in which the branch and bound cuts its boxes.
//
// No invertible linear map, and no stretching of single vectors, changes which halfspace is lightest. But boxes prune
// evenly only where the vectors point evenly in all directions. So the vectors are normalised and, for as long as they
// are far from even, whitened and normalised again: the first few steps of Tyler's iteration.
import { allocate, create, mark, release, zeros } from "../../core/arena";
import { roundUp } from "../../core/math";
import { Doubles } from "../../core/span";
import { setIdentity } from "../../linear/inverse";
import { addScaled, dot, normalize, scale } from "../../linear/vector";
import { invertRoot } from "../../linear/whitening";
import { Vectors } from "../ties/vectors";

/** Each round can stretch by 1e5, so a few even out the thinnest data; with many ties, the iteration never converges. */
const MOST_ROUNDS = 5;
/** A whitening that stretches no direction by more than this is not worth making. */
const EVEN_ENOUGH: f64 = 2;
/** Keeps the scatter invertible; a further round finishes what it holds back. */
const RIDGE: f64 = 1e-10;
/** Whitening magnifies the tie rule's errors. Past this mean error, it needs very flat vectors or wider ranges. */
const SAFE_ERROR: f64 = 1e-7;
const VERY_FLAT: f64 = 1e4;
/** Ranges that are widened by more than this factor would stop the cuts at a hundredth of a face. */
const MOST_ERROR_GROWTH: f64 = 1000;
/** Walls are taken to be at least this angle apart, which limits how much `widen` magnifies the errors. */
const NARROWEST_GAP: f64 = 1e-5;

@unmanaged
export class Frame {
  count: i32 = 0;
  size: i32 = 0;
  stride: i32 = 0;
  /** The vectors by column, each with absolute coordinates that sum to 1. */
  private cells: Doubles;
  /** For each vector, a bound on the sum of its coordinates' errors. */
  errors: Doubles;
  /** How much whitening has magnified them after they passed `SAFE_ERROR`. The boxes allow that much more for them. */
  errorGrowth: f64 = 0;
  /** The lower triangular map from the original coordinates to these. */
  private map: Doubles;

  @inline
  column(j: i32): Doubles {
    return this.cells.row(j, this.stride);
  }

  static create(vectors: Vectors): Frame {
    const frame = create<Frame>();
    const size = (frame.size = vectors.size);
    frame.errorGrowth = 1;
    frame.count = vectors.count;
    frame.stride = roundUp(vectors.count, 2);
    frame.cells = allocate<f64>(size, frame.stride);
    frame.errors = zeros<f64>(frame.stride);
    frame.map = allocate<f64>(size, size);
    setIdentity(frame.map, size);
    for (let j = 0; j < size; j++) {
      frame.column(j).copy(vectors.values(j), frame.stride);
      addScaled(frame.errors, 1, vectors.errors(j), frame.stride);
      if (frame.count & 1) frame.column(j)[frame.count] = 0;
    }
    frame.normalize();
    for (let round = 0; round < MOST_ROUNDS && frame.whiten(); round++) frame.normalize();
    return frame;
  }

  /** Turns a direction in this frame into the original direction that has the same sides. */
  toOriginal(direction: Doubles): void {
    for (let j = 0; j < this.size; j++) {
      addScaled(direction, direction[j], this.map.row(j, this.size), j);
      direction[j] *= this.map[j * this.size + j];
    }
  }

  /** The inverse of `toOriginal`. */
  fromOriginal(direction: Doubles): void {
    for (let j = this.size - 1; j >= 0; j--) {
      direction[j] /= this.map[j * this.size + j];
      addScaled(direction, -direction[j], this.map.row(j, this.size), j);
    }
  }

  /** Turns a vector in the original coordinates into its image in this frame. */
  vectorFromOriginal(vector: Doubles): void {
    for (let j = this.size - 1; j >= 0; j--) vector[j] = dot(this.map.row(j, this.size), vector, j + 1);
  }

  /** The inverse of `vectorFromOriginal`. */
  vectorToOriginal(vector: Doubles): void {
    for (let j = 0; j < this.size; j++) {
      vector[j] = (vector[j] - dot(this.map.row(j, this.size), vector, j)) / this.map[j * this.size + j];
    }
  }

  /** Scales each vector, and its error, so that its absolute coordinates sum to 1. */
  private normalize(): void {
    const size = this.size;
    const stride = this.stride;
    for (let i = 0; i < stride; i += 2) {
      const pair = this.cells.from(i);
      let length = f64x2.splat(f64.MIN_NORMAL_VALUE);
      for (let j = 0; j < size; j++) length = f64x2.add(length, f64x2.abs(pair.lanes(j * stride)));
      const perLength = f64x2.div(f64x2.splat(1), length);
      for (let j = 0; j < size; j++) pair.setLanes(j * stride, f64x2.mul(pair.lanes(j * stride), perLength));
      this.errors.setLanes(i, f64x2.mul(this.errors.lanes(i), perLength));
    }
  }

  /** Whitens the vectors if that is worth it, and tells whether it was. */
  private whiten(): bool {
    const start = mark();
    const size = this.size;
    const whitener = allocate<f64>(size, size);
    const stretch = this.findWhitener(whitener);
    let error = 0.0;
    if (stretch > EVEN_ENOUGH) for (let i = 0; i < this.count; i++) error += this.errors[i];
    const isSafe = stretch > VERY_FLAT || stretch * error < SAFE_ERROR * f64(this.count);
    const worthwhile = stretch > EVEN_ENOUGH && (isSafe || this.errorGrowth * stretch < MOST_ERROR_GROWTH);
    if (worthwhile && !isSafe) this.errorGrowth *= stretch;
    if (worthwhile) this.transform(whitener, stretch);
    release(start);
    return worthwhile;
  }

  /**
   * Stretches the frame until each of the first d − 1 pairs of `walls` is about a radian apart. A search that is confined
   * between close walls would otherwise need boxes as narrow as their gap, all the way along it.
   */
  widen(walls: Vectors): void {
    const start = mark();
    const size = this.size;
    const scatter = allocate<f64>(size, size);
    const whitener = allocate<f64>(size, size);
    const pair = allocate<f64>(2, size);
    setIdentity(scatter, size);
    for (let k = 0; k < 2 * (size - 1); k++) {
      const wall = pair.row(k & 1, size);
      walls.row(k, wall);
      this.vectorFromOriginal(wall);
      normalize(wall, size);
      if (!(k & 1)) continue;
      const squaredGap = max(2 + 2 * dot(pair, wall, size), NARROWEST_GAP * NARROWEST_GAP);
      for (let j = 0; j < size; j++) addScaled(scatter.row(j, size), wall[j] / squaredGap, wall, size);
    }
    this.transform(whitener, whitenerOf(scatter, size, whitener));
    this.normalize();
    release(start);
  }

  /** Applies a lower triangular map that stretches no axis by more than `stretch`. */
  private transform(map: Doubles, stretch: f64): void {
    const size = this.size;
    for (let j = size - 1; j >= 0; j--) {
      const row = map.row(j, size);
      scale(this.column(j), row[j], this.stride);
      scale(this.map.row(j, size), row[j], size);
      for (let k = 0; k < j; k++) {
        addScaled(this.column(j), row[k], this.column(k), this.stride);
        addScaled(this.map.row(j, size), row[k], this.map.row(k, size), size);
      }
    }
    scale(this.errors, stretch * sqrt(f64(size)), this.stride);
  }

  /** Writes the map that evens the vectors out at their present size, and returns the most that it stretches an axis. */
  private findWhitener(whitener: Doubles): f64 {
    const size = this.size;
    const scatter = allocate<f64>(size, size);
    for (let j = 0; j < size; j++) {
      for (let k = 0; k <= j; k++) scatter[j * size + k] = dot(this.column(j), this.column(k), this.stride);
    }
    return whitenerOf(scatter, size, whitener);
  }
}

/** Writes the map that makes a scatter round and keeps its trace, and returns the most that it stretches an axis. */
function whitenerOf(scatter: Doubles, size: i32, whitener: Doubles): f64 {
  let trace = 0.0;
  for (let j = 0; j < size; j++) trace += scatter[j * size + j];
  for (let j = 0; j < size; j++) scatter[j * size + j] += RIDGE * trace;
  invertRoot(scatter, size, whitener);
  scale(whitener, sqrt(trace / f64(size)), size * size);

  let stretch = 0.0;
  for (let k = 0; k < size; k++) {
    for (let j = 0; j < size; j++) scatter[j] = whitener[j * size + k];
    stretch = max(stretch, sqrt(dot(scatter, scatter, size)));
  }
  return stretch;
}
