// Finds the clusters. Mixtures of 1, 2, 3, … components are fitted, each from the one before and from fresh seeds, until
// more components no longer pay for their parameters. The best mixture's components are then joined into clusters.
import { allocate, create, mark, release, zeros } from "../core/arena";
import { Random } from "../core/random";
import { Sample, sampleOf } from "../core/sample";
import { Doubles, Ints } from "../core/span";
import { quantileOfCopy } from "../linear/columns";
import { squaredLengths } from "../linear/moments";
import { placeOfLargest } from "../linear/vector";
import { Mixture, NOISE } from "./mixture";
import { cutInTwo, seedByDistance, seedInNoise } from "./starts";
import { dropStrays } from "./strays";
import { joinComponents } from "./valleys";

/** The search sees this many rows, or so many for each cluster that is asked for. The rest refine what it finds. */
const SEARCH_ROWS = 1200;
const SEARCH_ROWS_PER_CLUSTER = 40;
/** It goes on so many components past the best, or half as many again: clusters on a grid pay only once several are apart. */
const PATIENCE = 3;
/** The components that are tried in two halves, and the fresh starts, for each number and for the one asked for. */
const CUTS = 2;
const FRESH_STARTS = 2;
const FINAL_STARTS = 10;
/** Each start takes a few steps of EM, and the best goes on until a step gains next to nothing for each row. */
const TRIAL_STEPS = 5;
const MOST_STEPS = 40;
const REFINING_STEPS = 5;
const TOLERANCE = 5e-4;
/** Fewer rows than this share, or this number, are noise and not a cluster. */
const SMALLEST_SHARE = 0.015;
const FEWEST_ROWS = 5;
/** The one component starts from this share of the rows, those nearest to the medians. */
const CORE_SHARE = 0.75;

@unmanaged
class Search {
  /** The best mixture with one component fewer, the one being tried, and the best that has been tried. */
  before: Mixture;
  trial: Mixture;
  best: Mixture;
  /** How many components of `best` are too small. */
  tooSmall: i32 = 0;
  fewestRows: i32 = 0;
  random: Random;

  /** Sets `best` to the best mixture that can be found with one more component than it has. */
  addComponent(freshStarts: i32): void {
    const start = mark();
    const before = this.before;
    const trial = this.trial;
    const sample = trial.sample;
    before.copy(this.best);
    const count = before.count;
    this.tooSmall = i32.MAX_VALUE;

    const gains = allocate<f64>(count);
    const isBeyond = zeros<i32>(sample.rows);
    for (let k = 0; k < count; k++) gains[k] = cutInTwo(sample, before.labels, k, this.random, isBeyond);
    for (let cut = 0; cut < min(CUTS, count); cut++) {
      const chosen = placeOfLargest(gains, count);
      gains[chosen] = -Infinity;
      trial.copy(before);
      for (let i = 0; i < sample.rows; i++) if (trial.labels[i] == chosen && isBeyond[i]) trial.labels[i] = count;
      this.tryLabels(count + 1);
    }
    trial.copy(before);
    if (seedInNoise(sample, this.fewestRows, count, this.random, trial.labels)) this.tryLabels(count + 1);
    for (let fresh = 0; fresh < freshStarts; fresh++) {
      seedByDistance(sample, count + 1, this.random, trial.labels);
      this.tryLabels(count + 1);
    }
    trial.copy(this.best);
    trial.improve(MOST_STEPS, TOLERANCE);
    this.keepIfBetter();
    release(start);
  }

  private tryLabels(count: i32): void {
    this.trial.startFromLabels(count);
    this.trial.improve(TRIAL_STEPS, TOLERANCE);
    this.keepIfBetter();
  }

  private keepIfBetter(): void {
    const trial = this.trial;
    const sizes = zeros<i32>(trial.count);
    for (let i = 0; i < trial.sample.rows; i++) if (trial.labels[i] != NOISE) sizes[trial.labels[i]]++;
    let tooSmall = 0;
    for (let k = 0; k < trial.count; k++) tooSmall += i32(sizes[k] < this.fewestRows);
    if (tooSmall > this.tooSmall || (tooSmall == this.tooSmall && trial.logLikelihood <= this.best.logLikelihood))
      return;
    this.best.copy(trial);
    this.tooSmall = tooSmall;
  }
}

function fitOneComponent(mixture: Mixture): void {
  const sample = mixture.sample;
  const lengths = squaredLengths(sample);
  const reach = quantileOfCopy(lengths, sample.rows, CORE_SHARE);
  for (let i = 0; i < sample.rows; i++) mixture.labels[i] = lengths[i] <= reach ? 0 : NOISE;
  mixture.startFromLabels(1);
  mixture.improve(MOST_STEPS, TOLERANCE);
}

/** The log-likelihood, less Schwarz's penalty for the centres, which the search picks, and Akaike's for the scatters. */
function merit(mixture: Mixture): f64 {
  const centers = f64(mixture.count * (mixture.sample.columns + 1));
  return mixture.logLikelihood - (centers * Math.log(f64(mixture.sample.rows))) / 2 - mixture.scatterParameters();
}

/**
 * The sample is standardised, and in a random order. `wanted` is the number of clusters, or 0 to choose it. Writes up
 * to `most` components, each with its centre and whitener, peak density and cluster, and returns their number. A cluster
 * goes by its first component, or is NOISE. Writes each row's component to `labels`, and after them 1 if the number of
 * clusters is in doubt.
 */
export function findClusters(
  sample: Sample,
  wanted: i32,
  most: i32,
  trim: f64,
  seed: f64,
  ellipsoids: Doubles,
  peaks: Doubles,
  clusterOf: Ints,
  labels: Ints,
): i32 {
  const start = mark();
  const columns = sample.columns;
  const rows = min(sample.rows, max(SEARCH_ROWS, SEARCH_ROWS_PER_CLUSTER * wanted));
  const seen = sampleOf(sample.data, rows, columns);
  const search = create<Search>();
  search.before = Mixture.create(seen, most, trim);
  search.trial = Mixture.create(seen, most, trim);
  const best = (search.best = Mixture.create(seen, most, trim));
  search.random = Random.seeded(seed, 3);
  search.fewestRows = max(min(max(i32(SMALLEST_SHARE * f64(rows)), FEWEST_ROWS), rows / max(3 * wanted, 1)), 1);

  const chosen = Mixture.create(seen, most, trim);
  const asked = Mixture.create(seen, most, trim);
  fitOneComponent(best);
  chosen.copy(best);
  asked.copy(best);
  while (wanted != 1 && best.count < most && best.count < max(chosen.count + max(PATIENCE, chosen.count / 2), wanted)) {
    search.addComponent(best.count + 1 == wanted ? FINAL_STARTS : FRESH_STARTS);
    if (best.count == wanted) asked.copy(best);
    if (search.tooSmall == 0 && merit(best) > merit(chosen)) chosen.copy(best);
  }

  const whole = Mixture.create(sample, most, trim);
  whole.ellipsoids = ellipsoids;
  whole.peaks = peaks;
  whole.labels = labels;
  whole.copy(chosen);
  whole.improve(sample.rows > rows ? REFINING_STEPS : 0, TOLERANCE);
  joinComponents(whole, clusterOf);
  const clusters = dropStrays(whole, wanted, clusterOf);
  if (wanted > 0 && clusters != wanted) {
    whole.copy(asked);
    whole.improve(sample.rows > rows ? REFINING_STEPS : 0, TOLERANCE);
    for (let k = 0; k < wanted; k++) clusterOf[k] = k;
  }
  for (let i = 0; i < sample.rows; i++) if (labels[i] != NOISE && clusterOf[labels[i]] == NOISE) labels[i] = NOISE;
  labels[sample.rows] = i32(whole.hasDoubtfulValley);
  release(start);
  return whole.count;
}
