// The coordinates in which clusters are sought: standardised columns or, of many columns, their principal axes.
import { kernels } from "../engine/instance.js";
import { copySample, doubles, readDoubles, copyDoubles, withScratch } from "../engine/memory.js";
import { shuffledOrder } from "../engine/random.js";
import { type Sample, takeRows } from "../input/points.js";
import { locateColumns } from "../linear/columns.js";
import { loadAffine, rowProducts } from "../linear/matrix.js";
import { scaleSample, type Scaling } from "../linear/scaling.js";

/** A cluster's scatter costs d² for each row, and more coordinates than this are mostly noise. */
export const MOST_COORDINATES = 20;
/** With fewer rows for each coordinate, any rows can be parted by a hyperplane. */
const ROWS_PER_COORDINATE = 6;
/** A fit gains nothing from more rows than these. */
const MOST_ROWS = 20_000;
/** The principal axes are taken from about so many cells. */
const AXES_CELLS = 1 << 20;
const FEWEST_AXES_ROWS = 500;

/** x ↦ matrix · (x − center), with a row of the matrix for each coordinate. */
export interface Placement {
  center: Float64Array;
  matrix: Float64Array;
}

/** A constant column says nothing of the clusters, and is ignored. */
function standardizing(sample: Sample): Scaling {
  const { medians, spreads } = locateColumns(sample);
  return { center: medians, factors: spreads.map((spread) => (spread > 0 ? 1 / spread : 0)) };
}

export function place(sample: Sample, { center, matrix }: Placement): Sample {
  const { rows, subject } = sample;
  const columns = matrix.length / center.length;
  return withScratch(() => {
    const placed = doubles(rows * columns);
    kernels().placePoints(loadAffine(center, matrix), copyDoubles(sample.data), rows, placed);
    return { data: readDoubles(placed, rows * columns), rows, columns, subject };
  });
}

/** The placement, and the rows to search among: placed, in a random order, and at least `fewest`. */
export function fitPlacement(sample: Sample, fewest: number, seed: number): { placement: Placement; placed: Sample } {
  const drawn = takeRows(sample, shuffledOrder(sample.rows, seed, 0).subarray(0, MOST_ROWS));
  const first = standardizing(drawn);
  const prepared = prepare(scaleSample(drawn, first), fewest, seed);
  // Codes are gone now, and a rare flag has the spread of its step.
  const second = standardizing(prepared);
  const standard = scaleSample(prepared, second);
  const axes = findAxes(standard, seed);

  const { columns } = sample;
  const center = first.center.map((value, j) => value + (first.factors[j] && second.center[j] / first.factors[j]));
  const matrix = axes.map((value, cell) => value * first.factors[cell % columns] * second.factors[cell % columns]);
  return {
    placement: { center, matrix },
    placed: place(standard, { center: new Float64Array(columns), matrix: axes }),
  };
}

function prepare(sample: Sample, fewest: number, seed: number): Sample {
  return withScratch(() => {
    const cells = copyDoubles(sample.data);
    const rows = kernels().prepareRows(kernels().sampleOf(cells, sample.rows, sample.columns), fewest, seed);
    return { ...sample, rows, data: readDoubles(cells, rows * sample.columns) };
  });
}

/** A row for each coordinate, along which the standardised rows have a spread of 1. */
function findAxes({ data, rows, columns, subject }: Sample, seed: number): Float64Array {
  const count = Math.min(columns, MOST_COORDINATES, Math.max(Math.floor(rows / ROWS_PER_COORDINATE), 2));
  if (count === columns) return new Float64Array(count * count).map((_, cell) => Number(cell % (count + 1) === 0));
  const seen = data.subarray(0, columns * Math.max(Math.floor(AXES_CELLS / columns), FEWEST_AXES_ROWS));
  const axes = withScratch(() => {
    const out = doubles(count * columns);
    kernels().clusterAxes(copySample({ data: seen, columns }), count, seed, out);
    return readDoubles(out, count * columns);
  });
  const along = { data: rowProducts(seen, axes, columns), rows: seen.length / columns, columns: count, subject };
  const { factors } = standardizing(along);
  return axes.map((value, cell) => value * factors[Math.floor(cell / columns)]);
}
