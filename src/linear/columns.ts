// Robust centres and spreads of single columns.
import { kernels } from "../engine/instance.js";
import { copyDoubles, doubles, readDoubles, withScratch } from "../engine/memory.js";
import { columnName, InputError } from "../input/errors.js";
import type { Sample } from "../input/points.js";

/** Dividing by less would overflow. */
const SMALLEST_SPREAD = 1e-100;

/** Each column's median, and its IQR or, where that is 0, its mean absolute deviation. */
export function locateColumns(sample: Sample): { medians: Float64Array; spreads: Float64Array } {
  const { data, rows, columns } = sample;
  const located = withScratch(() => {
    const medians = doubles(columns);
    const spreads = doubles(columns);
    kernels().columnLocations(copyDoubles(data), rows, columns, medians, spreads);
    return { medians: readDoubles(medians, columns), spreads: readDoubles(spreads, columns) };
  });
  const tiny = located.spreads.findIndex((spread) => spread > 0 && spread < SMALLEST_SPREAD);
  if (tiny >= 0)
    throw new InputError(
      sample.subject,
      `${columnName(sample, tiny)} varies by less than ${SMALLEST_SPREAD}. Rescale that column.`,
    );
  return located;
}

/** All the groups' rows, each less its group's centre. */
export function residuals(groups: readonly Sample[], centers: readonly Float64Array[]): Float64Array {
  const pooled = new Float64Array(groups.reduce((sum, { data }) => sum + data.length, 0));
  let filled = 0;
  groups.forEach(({ data, rows, columns }, k) =>
    withScratch(() => {
      const [cells, center, ones] = [data, centers[k], new Float64Array(columns).fill(1)].map(copyDoubles);
      kernels().scaleColumns(cells, rows, columns, center, ones, cells);
      readDoubles(cells, data.length, pooled, filled);
      filled += data.length;
    }),
  );
  return pooled;
}
