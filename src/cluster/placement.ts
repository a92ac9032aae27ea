// The coordinates in which clusters are sought: standardised columns or, of many columns, their principal axes.
import { kernels } from "../engine/instance.js";
import { copySample, doubles, readDoubles, copyDoubles, withScratch } from "../engine/memory.js";
import { shuffledOrder } from "../engine/random.js";
import { type Sample, takeRows } from "../input/points.js";
import { locateColumns, risingOrder } from "../linear/columns.js";
import { loadAffine, rowProducts } from "../linear/matrix.js";
import { scaleSample, type Scaling } from "../linear/scaling.js";
import { findLogScales, type LogScales, toLogScales } from "./log-scales.js";

/** A cluster's scatter costs d² for each row, and more coordinates than this are mostly noise. */
export const MOST_COORDINATES = 20;
/** With fewer rows for each coordinate, any rows can be parted by a hyperplane. */
const ROWS_PER_COORDINATE = 6;
/** A fit gains nothing from more rows than these. */
export const MOST_ROWS = 20_000;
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

/**
 * All the rows in a random order, of which the first `MOST_ROWS` are fitted. If that is all of them, the order comes
 * from their values, so that neither the seed nor their order in the table has a say.
 */
export function drawRows(sample: Sample, seed: number): Int32Array {
  const { rows, columns } = sample;
  if (rows > MOST_ROWS) return shuffledOrder(rows, seed, 0);
  // With irrational weights, different rows of ratings have different sums.
  const weights = new Float64Array(columns).map((_, j) => Math.sqrt(j + Math.PI));
  const sorted = risingOrder(rowProducts(scaleSample(sample, standardizing(sample)).data, weights, columns));
  return shuffledOrder(rows, 0, 0).map((place) => sorted[place]);
}

export interface Coordinates {
  /** These come first, and then the placement. */
  logScales: LogScales;
  placement: Placement;
}

/** The coordinates, and the rows to search among: placed, in an order that `seed` draws, and at least `fewest`. */
export function fitCoordinates(sample: Sample, fewest: number, seed: number): Coordinates & { placed: Sample } {
  const drawn = takeRows(sample, shuffledOrder(sample.rows, seed, 0));
  const first = standardizing(drawn);
  const prepared = prepare(scaleSample(drawn, first), fewest, seed);
  // Codes are gone now, and a rare flag has the spread of its step.
  const { origins, units } = findLogScales(prepared);
  const logged = toLogScales(prepared, { origins, units });
  const second = standardizing(logged);
  const standard = scaleSample(logged, second);
  const axes = findAxes(standard, seed);

  // The first scaling goes into a column's log scale if it has one, and otherwise into the placement.
  const { columns } = sample;
  const inUnits = (length: number, j: number): number => first.factors[j] && length / first.factors[j];
  const unscaled = (value: number, j: number): number => first.center[j] + inUnits(value, j);
  const center = second.center.map((value, j) => (units[j] > 0 ? value : unscaled(value, j)));
  const factors = second.factors.map((factor, j) => (units[j] > 0 ? factor : factor * first.factors[j]));
  return {
    logScales: { origins: origins.map(unscaled), units: units.map(inUnits) },
    placement: { center, matrix: axes.map((value, cell) => value * factors[cell % columns]) },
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
