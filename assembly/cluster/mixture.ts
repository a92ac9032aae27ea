// A mixture of t distributions, each with a scatter of its own, over a wide background that takes up the noise (Peel and
// McLachlan 2000; Banfield and Raftery 1993). A step of the EM algorithm costs O(n·k·d²).
import { allocate, create, filled, mark, release, zeros } from "../core/arena";
import { power } from "../core/math";
import { Sample } from "../core/sample";
import { Doubles, Ints } from "../core/span";
import { quantileOfCopy } from "../linear/columns";
import { productsAbout, squaredLengths, weightedOffsets } from "../linear/moments";
import { squaredDistances } from "../linear/transform";
import { addScaled, scale } from "../linear/vector";
import { invertPaddedRoot } from "../linear/whitening";
import { freedomFor, noiseFreedom, peakDensity, tDensities } from "./t-density";

/** A scatter is drawn towards the pooled one as if by this many rows for each column. */
const PRIOR_ROWS_PER_COLUMN: f64 = 2;
/** Keeps a direction in which the rows are flat, as with a total, from being stretched more than a thousandfold. */
const LEAST_VARIANCE = 1e-6;
/** A row's share in a component is passed over below this, which saves most of the time where clusters are apart. */
const NEGLIGIBLE_SHARE = 1e-3;
/** The background starts with this share of the rows, and never has less than the least. */
const FIRST_NOISE = 0.05;
const LEAST_NOISE = 1e-3;
/** No row is less likely than this, so that one absurd value cannot decide between two fits. */
const LEAST_DENSITY = 1e-280;
/** The label of a row that belongs to the background. */
export const NOISE = -1;

/** With few `rows` for each column the correlations are mostly chance, and are damped. Writes over `scatter`. @noinline */
export function dampedWhitener(scatter: Doubles, columns: i32, rows: f64, whitener: Doubles): void {
  const crowding = min(f64(columns) / rows, 1);
  invertPaddedRoot(scatter, columns, crowding * crowding, LEAST_VARIANCE, whitener);
}

@unmanaged
export class Mixture {
  sample: Sample;
  /** The share of the rows that is left out of the fit whatever the background takes. */
  trim: f64 = 0;
  count: i32 = 0;
  /** For each component: its rows in all, and its density at the centre. */
  sizes: Doubles;
  peaks: Doubles;
  /** For each component, a row for its centre and then the rows of its whitener. */
  ellipsoids: Doubles;
  noiseShare: f64 = 0;
  noiseVariance: f64 = 0;
  logLikelihood: f64 = 0;
  /** Each row's likeliest component, or NOISE. */
  labels: Ints;
  /** Set while its components are joined into clusters. */
  hasDoubtfulValley: bool = false;

  /** Room for `most` components. The sample must be centred. */
  static create(sample: Sample, most: i32, trim: f64): Mixture {
    const mixture = create<Mixture>();
    mixture.sample = sample;
    mixture.trim = trim;
    mixture.sizes = allocate<f64>(most);
    mixture.ellipsoids = allocate<f64>(most * (sample.columns + 1), sample.columns);
    mixture.peaks = allocate<f64>(most);
    mixture.labels = zeros<i32>(sample.rows);
    mixture.logLikelihood = -Infinity;
    return mixture;
  }

  /** The centre of component `k`. @noinline */
  center(k: i32): Doubles {
    return this.ellipsoids.row(k * (this.sample.columns + 1), this.sample.columns);
  }

  /** Its whitener. @noinline */
  whitener(k: i32): Doubles {
    return this.center(k).from(this.sample.columns);
  }

  /** Takes over a mixture of the same rows, or of the first of them. */
  copy(other: Mixture): void {
    const columns = this.sample.columns;
    const count = (this.count = other.count);
    this.sizes.copy(other.sizes, count);
    this.ellipsoids.copy(other.ellipsoids, count * (columns + 1) * columns);
    this.peaks.copy(other.peaks, count);
    this.labels.copy(other.labels, other.sample.rows);
    this.noiseShare = other.noiseShare;
    this.noiseVariance = other.noiseVariance;
    this.logLikelihood = other.logLikelihood;
  }

  /** Starts anew from the `labels`, which now name `count` components. */
  startFromLabels(count: i32): void {
    const start = mark();
    const rows = this.sample.rows;
    const shares = zeros<f64>(count, this.stride());
    for (let i = 0; i < rows; i++) if (this.labels[i] != NOISE) shares[this.labels[i] * this.stride() + i] = 1;
    this.count = count;
    this.noiseShare = max(this.noiseShare, FIRST_NOISE);
    this.noiseVariance = max(this.noiseVariance, 1);
    this.logLikelihood = -Infinity;
    this.fitComponents(shares, null);
    release(start);
  }

  /** Takes up to `steps` steps, and stops when one gains less than `tolerance` for each row. */
  improve(steps: i32, tolerance: f64): void {
    const start = mark();
    const sample = this.sample;
    const squares = zeros<f64>(this.count + 1, this.stride());
    const shares = allocate<f64>(this.count + 1, this.stride());
    const lengths = squaredLengths(sample);
    for (let step = 0, before = -Infinity; ; step++, before = this.logLikelihood) {
      this.findDensities(lengths, squares, shares);
      this.shareOutRows(shares);
      if (step == steps || this.logLikelihood - before < tolerance * f64(sample.rows)) break;
      this.fitComponents(shares, squares);
      this.fitBackground(shares.row(this.count, this.stride()), squares.row(this.count, this.stride()));
    }
    release(start);
  }

  /** The parameters that a component has in effect: a scatter that is mostly the pooled one has few of its own. */
  scatterParameters(): f64 {
    const columns = f64(this.sample.columns);
    let own = 0.0;
    for (let k = 0; k < this.count; k++) own += this.sizes[k] / (this.sizes[k] + PRIOR_ROWS_PER_COLUMN * columns);
    return (own * (1 - 1 / f64(this.count)) * columns * (columns + 1)) / 2;
  }

  /** Tables have a run for each component and then one for the background, with room for an even number of rows. */
  private stride(): i32 {
    return (this.sample.rows + 1) & ~1;
  }

  private findDensities(lengths: Doubles, squares: Doubles, densities: Doubles): void {
    const rows = this.sample.rows;
    const columns = this.sample.columns;
    const stride = this.stride();
    for (let k = 0; k < this.count; k++, squares = squares.from(stride), densities = densities.from(stride)) {
      squaredDistances(this.sample.data, rows, columns, this.center(k), this.whitener(k), squares);
      tDensities(squares, rows, freedomFor(columns), columns, this.peaks[k] * (1 - this.noiseShare), densities);
    }
    squares.copy(lengths, rows);
    scale(squares, 1 / this.noiseVariance, rows);
    const peak = peakDensity(noiseFreedom(columns), columns) * power(this.noiseVariance, -f64(columns) / 2);
    tDensities(squares, rows, noiseFreedom(columns), columns, this.noiseShare * peak, densities);
  }

  /** Turns densities into each row's shares, and sets the labels and the likelihood. */
  private shareOutRows(shares: Doubles): void {
    const start = mark();
    const rows = this.sample.rows;
    const count = this.count;
    const stride = this.stride();
    const totals = filled<f64>(rows, LEAST_DENSITY);
    for (let k = 0; k <= count; k++) addScaled(totals, 1, shares.row(k, stride), rows);
    const least = this.trim > 0 ? quantileOfCopy(totals, rows, this.trim) : 0;
    let sum = 0.0;
    for (let i = 0; i < rows; i++) {
      const factor = totals[i] < least ? 0 : 1 / totals[i];
      let label = NOISE;
      let most = (shares[count * stride + i] *= factor);
      for (let k = 0; k < count; k++) {
        const share = (shares[k * stride + i] *= factor);
        label = share > most ? k : label;
        most = max(most, share);
      }
      this.labels[i] = label;
      if (factor > 0) sum += Math.log(totals[i]);
    }
    this.logLikelihood = sum;
    release(start);
  }

  /** Given the rows' `squares` of distance, those far from a centre weigh less. */
  private fitComponents(shares: Doubles, squares: Doubles | null): void {
    const start = mark();
    const sample = this.sample;
    const columns = sample.columns;
    const cells = columns * columns;
    const freedom = f64(freedomFor(columns));
    const scatters = allocate<f64>(this.count, cells);
    const pooled = zeros<f64>(cells);
    const members = allocate<i32>(sample.rows);
    const weights = allocate<f64>(sample.rows);
    let total = 0.0;
    for (let k = 0; k < this.count; k++) {
      let found = 0;
      let size = NEGLIGIBLE_SHARE;
      for (let i = 0, cell = k * this.stride(); i < sample.rows; i++, cell++) {
        if (shares[cell] < NEGLIGIBLE_SHARE) continue;
        size += shares[cell];
        members[found] = i;
        weights[found++] = squares ? (shares[cell] * (freedom + f64(columns))) / (freedom + squares[cell]) : 1;
      }
      const scratch = mark();
      const offsets = weightedOffsets(sample, members, weights, found, 1, this.center(k));
      productsAbout(offsets, zeros<f64>(columns), scatters.row(k, cells));
      release(scratch);
      addScaled(pooled, 1, scatters.row(k, cells), cells);
      total += this.sizes[k] = size;
    }
    // The pooled scatter takes the geometric mean of the sizes, which a small and very wide component cannot inflate.
    let logSize = 0.0;
    for (let k = 0; k < this.count; k++)
      logSize +=
        (this.sizes[k] / total) * Math.log(relativeSize(scatters.row(k, cells), this.sizes[k], pooled, total, columns));
    const prior = PRIOR_ROWS_PER_COLUMN * f64(columns);
    for (let k = 0; k < this.count; k++) {
      const scatter = scatters.row(k, cells);
      addScaled(scatter, (prior * Math.exp(logSize)) / total, pooled, cells);
      scale(scatter, 1 / (this.sizes[k] + prior), cells);
      dampedWhitener(scatter, columns, total, this.whitener(k));
      this.peaks[k] = (peakDensity(freedomFor(columns), columns) * this.sizes[k]) / total;
      for (let j = 0; j < columns; j++) this.peaks[k] *= this.whitener(k)[j * columns + j];
    }
    release(start);
  }

  /** The background is round, lies about the origin, and is no narrower than the standardised rows. */
  private fitBackground(shares: Doubles, squares: Doubles): void {
    const columns = f64(this.sample.columns);
    const freedom = f64(noiseFreedom(this.sample.columns));
    let size = 0.0;
    let weight = LEAST_DENSITY;
    let sum = 0.0;
    for (let i = 0; i < this.sample.rows; i++) {
      const pull = shares[i] / (freedom + squares[i]);
      size += shares[i];
      weight += pull;
      sum += pull * squares[i];
    }
    this.noiseShare = min(max(size / f64(this.sample.rows), LEAST_NOISE), 0.5);
    this.noiseVariance = max((this.noiseVariance * sum) / (weight * columns), 1);
  }
}

/** A component's variance over the pooled one, on average over the columns. Both scatters are sums over their rows. */
function relativeSize(scatter: Doubles, rows: f64, pooled: Doubles, allRows: f64, columns: i32): f64 {
  let shares = 0.0;
  for (let cell = 0; cell < columns * columns; cell += columns + 1)
    shares += pooled[cell] > 0 ? scatter[cell] / pooled[cell] : rows / allRows;
  // One more row of the pooled size keeps that of a single point above zero.
  return ((allRows * shares) / f64(columns) + 1) / (rows + 1);
}
