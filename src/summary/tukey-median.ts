import * as v from "valibot";
import { loadCloud } from "../depth/cloud.js";
import { kernels } from "../engine/instance.js";
import { copyDoubles, doubles, readDoubles, withScratch } from "../engine/memory.js";
import { type Data, readSample, splitFrameOptions } from "../input/data.js";
import { counted, grouped, InputError } from "../input/errors.js";
import type { FrameOptions } from "../input/frame/features.js";
import { choice, isMapIndex, readOptions } from "../input/options.js";
import type { Sample } from "../input/points.js";
import { locateColumns } from "../linear/columns.js";
import { ascend } from "./ascent.js";
import { deepestPoint } from "./deepest-point.js";
import { centroid } from "./polygon.js";
import { centroidOf, type SpaceVertex } from "./polyhedron.js";
import { deepestRegion } from "./regions.js";
import { solidRegion } from "./solids.js";
import { inPlane, loadSpan, snapToValues } from "./span.js";

// By number of columns, the most rows for which the exact median of normal data takes:
/** a minute or two, which is its limit; */
const MOST_ROWS = [0, 0, 0, 100_000, 5000, 1200, 300, 100, 50];
/** a few seconds, so that it is the default; */
const DEFAULT_ROWS = [0, 0, 0, 30_000, 2500, 500, 150, 60, 30];
/** a few tenths of a second, so that "search" takes exact depths too. With few rows the quick solvers miss the most. */
const CHEAP_ROWS = [0, 0, 0, 5000, 1000, 300, 80, 35, 18];

/** In more columns, cuts close in too slowly to improve on the ascent. */
const MOST_CUT_COLUMNS = 12;
/** Finding the rows' span costs n·d². The ascent keeps to the span without it, up to rounding. */
const MOST_SPAN_COLUMNS = 256;

const options = v.strictObject({
  /**
   * "exact" gives a point of the greatest depth, and refuses data beyond its reach. "search" takes any size, and may fall a
   * little short. By default it is exact wherever that takes no more than a few seconds.
   */
  solver: v.optional(choice("exact", "search").wrapped),
});

export type TukeyMedianOptions = v.InferInput<typeof options> & FrameOptions;
type Solver = TukeyMedianOptions["solver"];

/**
 * A point of the greatest halfspace depth. In up to three columns it is the centroid of all such points.
 *
 * @example tukeyMedian([[0, 0], [3, 0], [0, 3]]) // [1, 1]
 */
export function tukeyMedian(data: Data, choices?: TukeyMedianOptions): number[] {
  const { chosen, own } = splitFrameOptions(isMapIndex(arguments) ? undefined : choices);
  const { solver } = readOptions(options, own);
  const sample = readSample(data, "data", chosen, { numbersOnly: true, needsCompleteRows: true });
  if (sample.columns <= 2) return planarMedian(sample);
  return withScratch(() => {
    // Beyond three columns the point is one of many, and the units must not decide which.
    const { scaled, units } = sample.columns > 3 ? inOwnUnits(sample) : { scaled: sample, units: [1, 1, 1] };
    const median = medianInSpan(scaled, solver).map((value, j) => value * units[j]);
    return snapToValues(loadCloud(sample.data, sample.columns), median);
  });
}

function inOwnUnits(sample: Sample): { scaled: Sample; units: ArrayLike<number> } {
  const { data, rows, columns } = sample;
  const { spreads } = locateColumns(sample);
  return withScratch(() => {
    const [cells, units] = [copyDoubles(data), doubles(columns)];
    kernels().toOwnUnits(kernels().sampleOf(cells, rows, columns), copyDoubles(spreads), units);
    return { scaled: { ...sample, data: readDoubles(cells, data.length) }, units: readDoubles(units, columns) };
  });
}

function medianInSpan(sample: Sample, solver: Solver): number[] {
  if (sample.columns > MOST_SPAN_COLUMNS) return solidMedian(sample, solver);
  return withScratch(() => {
    const { inner, lift } = loadSpan(sample);
    return lift(inner.columns <= 2 ? planarMedian(inner) : solidMedian(inner, solver));
  });
}

function planarMedian(sample: Sample): number[] {
  const planar = inPlane(sample);
  const { polygon } = withScratch(() => deepestRegion(planar, loadCloud(planar.data, 2)));
  return centroid(polygon).slice(0, sample.columns);
}

function solidMedian(sample: Sample, solver: Solver): number[] {
  const { rows, columns } = sample;
  const isWithin = (reach: readonly number[]): boolean => rows <= (reach[columns] ?? 0);
  if (solver === "exact" && !isWithin(MOST_ROWS)) throw beyondReach(sample);
  const prove = solver === "exact" || isWithin(solver === "search" ? CHEAP_ROWS : DEFAULT_ROWS);
  const start = columns < MOST_ROWS.length ? locateColumns(sample).medians : ascend(sample).point;
  if (columns > MOST_CUT_COLUMNS) return Array.from(start);
  const { point, count } = deepestPoint(sample, start, prove);
  if (columns > 3 || !prove) return point;
  return withScratch(() => {
    const cloud = loadCloud(sample.data, 3);
    if (kernels().farColumn(cloud, count) >= 0) return point;
    // A centre can miss a deeper region without volume by a rounding. The regions themselves rest on rows, and do not.
    let deepest = point;
    for (let k = count; k <= rows; k++) {
      const region = solidRegion(cloud, k);
      if (region.vertices.length === 0) break;
      // Rounding across a polygon would pass for its shape.
      const vertices = region.vertices.map((vertex) => snapToValues(cloud, vertex) as SpaceVertex);
      deepest = centroidOf({ ...region, vertices });
    }
    return deepest;
  });
}

function beyondReach({ rows, columns, subject }: Sample): InputError {
  const most = MOST_ROWS[columns];
  const limit = most ? `${counted(most, "row")} of ${columns}` : MOST_ROWS.length - 1;
  return new InputError(
    subject,
    `the exact median is limited to ${limit} independent columns, and this is ${grouped(rows)} by ${columns}. Ask for solver "search".`,
  );
}
