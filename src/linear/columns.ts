// Robust centres and spreads of single columns.
import { kernels } from "../engine/instance.js";
import {
  copyDoubles,
  copyJoined,
  copySample,
  doubles,
  ints,
  readDoubles,
  readInts,
  withScratch,
} from "../engine/memory.js";
import { type Doubles, skipDoubles } from "../engine/pointers.js";
import { columnName, InputError } from "../input/errors.js";
import type { Sample } from "../input/points.js";

/** Dividing by less would overflow. */
const SMALLEST_SPREAD = 1e-100;

export interface ColumnLocations {
  medians: Float64Array;
  /** The interquartile ranges. */
  ranges: Float64Array;
  /** Each column's IQR or, where that is 0, a mean absolute deviation that leaves out wild values. */
  spreads: Float64Array;
}

/** Refuses a column whose spread is too small to divide by. */
export function locateColumns(sample: Sample): ColumnLocations {
  const { columns } = sample;
  const located = withScratch(() => {
    const [medians, ranges, spreads] = [doubles(columns), doubles(columns), doubles(columns)];
    kernels().columnLocations(copySample(sample), medians, ranges, spreads);
    return {
      medians: readDoubles(medians, columns),
      ranges: readDoubles(ranges, columns),
      spreads: readDoubles(spreads, columns),
    };
  });
  const tiny = located.spreads.findIndex((spread) => spread > 0 && spread < SMALLEST_SPREAD);
  if (tiny >= 0) throw tinySpreadError(sample, tiny);
  return located;
}

/** Refuses a column that varies, but in no group by enough to be squared: it would pass for a constant one. */
export function checkSpreads(groups: readonly Sample[]): void {
  for (let column = 0; column < groups[0].columns; column++) {
    const reach = groups.reduce((most, group) => Math.max(most, reachOf(group, column)), 0);
    if (reach > 0 && reach < SMALLEST_SPREAD) throw tinySpreadError(groups[0], column);
  }
}

/** How far a column strays from its first value, looking no further once that is enough. */
function reachOf({ data, columns }: Sample, column: number): number {
  let reach = 0;
  for (let cell = column; cell < data.length && reach < SMALLEST_SPREAD; cell += columns)
    reach = Math.max(reach, Math.abs(data[cell] - data[column]));
  return reach;
}

function tinySpreadError(sample: Sample, column: number): InputError {
  return new InputError(
    sample.subject,
    `in most rows, ${columnName(sample, column)} varies by less than ${SMALLEST_SPREAD}. Rescale that column, or take its logarithm.`,
  );
}

/** All the groups' rows, each less its group's centre. */
export function residuals(groups: readonly Sample[], centers: readonly Float64Array[]): Float64Array {
  return withScratch(() => {
    const { cells, count } = loadResiduals(groups, centers);
    return readDoubles(cells, count);
  });
}

/** The same, left in the kernels' memory. */
export function loadResiduals(
  groups: readonly Sample[],
  centers: readonly Float64Array[],
): { cells: Doubles; count: number } {
  const cells = copyJoined(groups.map(({ data }) => data));
  let count = 0;
  groups.forEach(({ rows, columns }, k) => {
    kernels().subtractFromRows(kernels().sampleOf(skipDoubles(cells, count), rows, columns), copyDoubles(centers[k]));
    count += rows * columns;
  });
  return { cells, count };
}

/** The places of some values in their rising order. */
export function risingOrder(values: Float64Array): Int32Array {
  return withScratch(() => {
    const order = ints(values.length);
    kernels().risingOrder(copyDoubles(values), values.length, order);
    return readInts(order, values.length);
  });
}
