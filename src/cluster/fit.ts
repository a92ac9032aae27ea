// Fits a clustering: a mixture on some of the rows (assembly/cluster), and then each cluster's summary from all of them.
import { kernels } from "../engine/instance.js";
import { copyDoubles, copySample, doubles, ints, readDoubles, readInts, withScratch } from "../engine/memory.js";
import { skipDoubles } from "../engine/pointers.js";
import { type Sample, takeRows } from "../input/points.js";
import { fromLogScales, toLogScales } from "./log-scales.js";
import { type Coordinates, drawRows, fitCoordinates, MOST_ROWS, place, type Placement } from "./placement.js";
import { assign, type Cluster, type ClusteringState, type Component, loadComponents } from "./state.js";

/** Without a number to go by, a mixture has up to so many components. */
const MOST_CHOSEN_COMPONENTS = 24;
/** An odd number, so that they have a median. */
const MOST_SEARCHES = 5;
/** Depth in a cluster is measured among at most this many of its rows, which leaves an error of about 0.03. */
const REFERENCE_ROWS = 256;

export interface ClusterChoices {
  /** The number of clusters that was asked for. */
  clusters?: number;
  /** The share of the rows that was to be left out. */
  trim?: number;
  /** The seed that drew the rows to fit, in a large table. */
  seed: number;
}

export function fitState(sample: Sample, choices: ClusterChoices): ClusteringState {
  const order = drawRows(sample, choices.seed);
  const mixture = typicalMixture(takeRows(sample, order.subarray(0, MOST_ROWS)), choices);
  const { logScales, placement } = mixture;
  const logged = toLogScales(sample, logScales);
  const all = place(logged, placement);
  const { labels, squares } = withScratch(() => assign(all, loadComponents(mixture.clusters)));
  const cutoff = choices.trim === undefined ? mixture.cutoff : cutoffForShare(squares, choices.trim);

  const members = mixture.clusters.map((): number[] => []);
  for (const row of order) if (squares[row] <= cutoff) members[labels[row]].push(row);
  const clusters = mixture.clusters.map((components, k) => summarize(logged, all, components, members[k]));
  for (const cluster of clusters) cluster.center = fromLogScales(cluster.center, logScales);
  // An order that does not follow that of the rows.
  return {
    logScales,
    placement,
    clusters: clusters.sort((a, b) => b.size - a.size || a.center[0] - b.center[0]),
    cutoff,
  };
}

interface Mixture extends Coordinates {
  /** The components of each cluster, and the cut-off that their tails suggest. */
  clusters: Component[][];
  cutoff: number;
  /** Whether a valley was so nearly clear, or so barely, that another search could find another number of clusters. */
  isDoubtful: boolean;
}

/**
 * Where groups touch, the number that one search finds depends on its starts. So unless two searches agree, several are
 * made, and the one with the median number is taken.
 */
function typicalMixture(sample: Sample, choices: ClusterChoices): Mixture {
  const found = [fitMixture(sample, choices, 0)];
  const count = (k: number): number => found[k].clusters.length;
  if (choices.clusters !== undefined || !found[0].isDoubtful) return found[0];
  do found.push(fitMixture(sample, choices, found.length));
  while (count(0) !== count(1) && found.length < MOST_SEARCHES);
  return found.sort((a, b) => a.clusters.length - b.clusters.length)[(found.length - 1) >> 1];
}

/** `seed` is the number of the search. */
function fitMixture(sample: Sample, { clusters: wanted = 0, trim = 0 }: ClusterChoices, seed: number): Mixture {
  const { placed, ...coordinates } = fitCoordinates(sample, wanted || 1, seed);
  const { rows, columns } = placed;
  const most = Math.min(Math.max(wanted, MOST_CHOSEN_COMPONENTS), rows);
  const cells = columns * columns;
  return withScratch(() => {
    const [ellipsoids, peaks] = [columns + cells, 1].map((size) => doubles(most * size));
    const [clusterOf, labels] = [most, rows + 1].map(ints);
    const count = kernels().findClusters(
      copySample(placed),
      wanted,
      most,
      trim,
      seed,
      ellipsoids,
      peaks,
      clusterOf,
      labels,
    );
    const sizes = new Int32Array(count);
    const found = readInts(labels, rows + 1);
    for (const label of found.subarray(0, rows)) sizes[label]++;
    const largestFirst = [...sizes.keys()].sort((a, b) => sizes[b] - sizes[a]);
    const owners = readInts(clusterOf, count);
    const component = (k: number): Component => ({
      center: readDoubles(skipDoubles(ellipsoids, k * (columns + cells)), columns),
      whitener: readDoubles(skipDoubles(ellipsoids, k * (columns + cells) + columns), cells),
      peak: readDoubles(skipDoubles(peaks, k), 1)[0],
    });
    const clusters = [...owners]
      .filter((owner, k) => owner === k)
      .map((owner) => largestFirst.filter((k) => owners[k] === owner).map(component));
    const { squares } = assign(placed, loadComponents(clusters));
    return {
      ...coordinates,
      clusters,
      isDoubtful: found[rows] === 1,
      cutoff: kernels().trimmingCutoff(copyDoubles(squares), labels, rows, columns, clusters.flat().length),
    };
  });
}

/** Halfway between the last row that is kept and the first that is not. A share of 0 trims no new point either. */
function cutoffForShare(squares: Float64Array, share: number): number {
  const kept = Math.max(squares.length - Math.round(share * squares.length), 1);
  if (kept === squares.length) return Number.MAX_VALUE;
  const sorted = squares.toSorted();
  return (sorted[kept - 1] + sorted[kept]) / 2;
}

/** `members` are in a random order. A cluster that has won no row is represented by the row nearest to it. */
function summarize(sample: Sample, placed: Sample, components: Component[], members: number[]): Cluster {
  const metric: Placement = { center: components[0].center, matrix: components[0].whitener };
  const rows = members.length > 0 ? members : [nearestRow(placed, components)];
  const whitened = place(takeRows(placed, rows), metric);
  const center = withScratch(() => {
    const out = doubles(sample.columns);
    kernels().whitenedMedian(copySample(takeRows(sample, rows)), copySample(whitened), out);
    return readDoubles(out, sample.columns);
  });
  return {
    center,
    size: members.length,
    components,
    reference: whitened.data.slice(0, REFERENCE_ROWS * placed.columns),
  };
}

function nearestRow(placed: Sample, components: Component[]): number {
  const { squares } = withScratch(() => assign(placed, loadComponents([components])));
  return squares.reduce((nearest, square, row) => (square < squares[nearest] ? row : nearest), 0);
}
