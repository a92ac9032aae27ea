// What a clustering keeps, and how it places new points.
import * as v from "valibot";
import { blockRows, forEachBlock, type Scorer } from "../engine/blocks.js";
import { kernels } from "../engine/instance.js";
import {
  copyDoubles,
  copyInts,
  copyPointers,
  doubles,
  ints,
  readDoubles,
  readInts,
  withScratch,
} from "../engine/memory.js";
import type { Doubles, Ints, Pointer } from "../engine/pointers.js";
import { wholeNumber } from "../input/options.js";
import type { Sample } from "../input/points.js";
import type { Ellipsoid } from "../linear/ellipsoid.js";
import { loadAffine } from "../linear/matrix.js";
import { loadPanels } from "../linear/panels.js";
import { readSaved, savedNumbers, savedRows, savedNonNegative } from "../model/format.js";
import { checkResults } from "../model/results.js";
import { loadLogScales } from "./log-scales.js";
import { type Coordinates, MOST_COORDINATES } from "./placement.js";

/** The search tries each number up to the one asked for, so its time grows with the square of that. */
export const MOST_CLUSTERS = 50;

/** A t distribution in the placement's coordinates. */
export interface Component extends Ellipsoid {
  /** The mixture's density of it at its centre. */
  peak: number;
}

export interface Cluster {
  /** Its spatial median, in the data's units. */
  center: Float64Array;
  /** How many of the rows it has, without the trimmed ones. */
  size: number;
  /** A skewed or bent cluster has several. The first is the largest, and gives the cluster its metric. */
  components: Component[];
  /** Some of its rows, whitened by the first component, among which depth is measured. */
  reference: Float64Array;
}

export interface ClusteringState extends Coordinates {
  clusters: Cluster[];
  /** A point is trimmed if its squared distance from every component of its cluster is over this. */
  cutoff: number;
}

export function readSavedState(state: unknown, columns: number): ClusteringState {
  const placement = v.strictObject({
    center: savedNumbers(columns),
    matrix: v.pipe(
      savedRows(columns),
      v.check((matrix) => matrix.length <= MOST_COORDINATES * columns, "too many coordinates"),
    ),
  });
  const coordinates = readSaved(v.looseObject({ placement }), state, "state").placement.matrix.length / columns;
  const some = <Entry>(entry: v.GenericSchema<unknown, Entry>): v.GenericSchema<unknown, Entry[]> =>
    v.pipe(v.array(entry), v.minLength(1), v.maxLength(MOST_CLUSTERS));
  const component = v.strictObject({
    center: savedNumbers(coordinates),
    whitener: savedNumbers(coordinates * coordinates),
    peak: savedNonNegative,
  });
  const cluster = v.strictObject({
    center: savedNumbers(columns),
    size: wholeNumber(0),
    components: some(component),
    reference: savedRows(coordinates),
  });
  const logScales = v.strictObject({ origins: savedNumbers(columns), units: savedNumbers(columns) });
  return readSaved(
    v.strictObject({ logScales, placement, clusters: some(cluster), cutoff: savedNonNegative }),
    state,
    "state",
  );
}

const loadEllipsoid = ({ center, whitener }: Ellipsoid): Pointer<"Affine"> => loadAffine(center, whitener);

/** `clusters` lists the components of each. */
export function loadComponents(clusters: readonly Component[][]): Pointer<"Components"> {
  const components = clusters.flat();
  return kernels().prepareComponents(
    copyPointers(components.map(loadEllipsoid)),
    copyDoubles(components.map(({ peak }) => peak)),
    copyInts(clusters.flatMap((own, k) => own.map(() => k))),
    components.length,
  );
}

export interface Assignment {
  /** Each point's likeliest cluster. */
  labels: Int32Array;
  /** Its squared distance from that. */
  squares: Float64Array;
}

type BlockVisitor = (placed: Pointer<"Sample">, labels: Ints, rivals: Ints, count: number, first: number) => void;

/** Without a `map`, the points have been placed already. */
export function assign(
  points: Sample,
  components: Pointer<"Components">,
  map?: { place: Scorer; coordinates: number },
  visit?: BlockVisitor,
): Assignment {
  const found = { labels: new Int32Array(points.rows), squares: new Float64Array(points.rows) };
  const size = blockRows(points);
  const coordinates = map?.coordinates ?? points.columns;
  const [labels, rivals, squares, room] = [ints(size), ints(size), doubles(size), doubles(size * coordinates)];
  forEachBlock(points, (block, count, first) => {
    if (map) map.place(block, count, room);
    const placed = map ? room : block;
    kernels().assignPoints(components, placed, count, labels, rivals, squares);
    checkResults(squares, count);
    readInts(labels, count, found.labels, first);
    readDoubles(squares, count, found.squares, first);
    if (visit) withScratch(() => visit(kernels().sampleOf(placed, count, coordinates), labels, rivals, count, first));
  });
  return found;
}

type Predictor = (points: Sample, withDepth: boolean) => { predict: Float64Array; relativeDepth?: Float64Array };

export function loadClustering({ logScales, placement, clusters, cutoff }: ClusteringState): Predictor {
  const coordinates = placement.matrix.length / placement.center.length;
  const [toLogs, affine] = [loadLogScales(logScales), loadAffine(placement.center, placement.matrix)];
  const place: Scorer = (block, count, out) => {
    toLogs(block, count);
    kernels().placePoints(affine, block, count, out);
  };
  const components = loadComponents(clusters.map((cluster) => cluster.components));
  const references = clusters.map(({ components: [largest], reference }): [Pointer<"Affine">, Doubles, number] => [
    loadEllipsoid(largest),
    loadPanels(reference, coordinates),
    reference.length / coordinates,
  ]);
  return (points, withDepth) => {
    const relativeDepth = withDepth ? new Float64Array(points.rows) : undefined;
    const addDepths: BlockVisitor = (placed, labels, rivals, count, first) => {
      const depths = copyDoubles(relativeDepth!.subarray(first, first + count));
      references.forEach((reference, k) => {
        kernels().addClusterDepths(...reference, placed, labels, k, 1, depths);
        kernels().addClusterDepths(...reference, placed, rivals, k, -1, depths);
      });
      checkResults(depths, count);
      readDoubles(depths, count, relativeDepth, first);
    };
    const { labels, squares } = assign(points, components, { place, coordinates }, relativeDepth && addDepths);
    const predict = squares.map((square, i) => (square > cutoff ? -1 : labels[i]));
    return relativeDepth ? { predict, relativeDepth } : { predict };
  };
}
