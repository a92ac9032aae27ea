// The maps behind `standardize` and `prescale`, which take the units out of distances.
import * as v from "valibot";
import { kernels } from "../engine/instance.js";
import { copyDoubles, readDoubles, withScratch } from "../engine/memory.js";
import type { Pointer } from "../engine/pointers.js";
import { choice } from "../input/options.js";
import type { Sample } from "../input/points.js";
import { savedNumbers } from "../model/format.js";
import { checkSpreads, type ColumnLocations, locateColumns, residuals } from "./columns.js";
import { mapSquare, rowProducts, transpose } from "./matrix.js";
import { type Estimation, fullScatter } from "./scatter.js";

export const scalingKind = choice("iqr", "covariance", "mcd", "none");
export type ScalingKind = (typeof scalingKind.wrapped.options)[number];

/** x ↦ factors · (x − center), with one factor for each column or a whole d × d matrix. */
export interface Scaling {
  center: Float64Array;
  factors: Float64Array;
}

/** A constant column's spread tends to zero: any other value in it is far away, whatever the units. */
const CONSTANT_FACTOR = 1e50;

export function savedScaling(columns: number): v.GenericSchema<unknown, Scaling> {
  return v.strictObject({
    center: savedNumbers(columns),
    factors: v.union([savedNumbers(columns), savedNumbers(columns * columns)]),
  });
}

/**
 * Scales a sample by its own spread. If it is one class of rows that have been scaled already, `knownSpread` is what a
 * column spreads by in them all. Under "iqr", that is the spread of a column that is constant but for wild values.
 */
export function fitScaling(sample: Sample, kind: ScalingKind, knownSpread?: number, seed?: number): Scaling {
  if (kind === "none") return identity(sample);
  if (kind !== "iqr") return whitening([sample], sample, estimationFor(kind, seed), 'standardize: "iqr"');
  const located = locateColumns(sample);
  const factors = located.spreads.map((_, j) => {
    const spread = boundedSpread(located, j, knownSpread ?? Infinity);
    return spread < Infinity ? 1 / spread : CONSTANT_FACTOR;
  });
  return { center: located.medians, factors };
}

/**
 * A column's spread in some rows, given its spread in `all`. Where nearly all of those rows are equal, the few others
 * may be wild values and nothing else, so the spread in all is a bound.
 */
function boundedSpread({ ranges, spreads }: ColumnLocations, column: number, all: number): number {
  return ranges[column] || Math.min(spreads[column] || all, all);
}

/** One scaling for all the classes of `whole`, by the spread of the rows about their own class's centre. */
export function fitPooledScaling(whole: Sample, groups: readonly Sample[], kind: ScalingKind, seed?: number): Scaling {
  if (kind === "none") return identity(whole);
  if (kind !== "iqr") {
    const within = { ...whole, subject: `${whole.subject}, within classes` };
    return whitening(groups, within, estimationFor(kind, seed), 'prescale: "iqr"');
  }

  const centers = groups.map((group) => locateColumns(group).medians);
  const within = locateColumns({ ...whole, data: residuals(groups, centers) });
  const overall = within.ranges.includes(0) ? locateColumns(whole) : within;
  // A column that varies only between classes is scaled by that; one that never varies says nothing of the class.
  const factors = overall.spreads.map((all, j) => (all > 0 ? 1 / boundedSpread(within, j, all) : 0));
  return { center: centers[0], factors };
}

function estimationFor(kind: "covariance" | "mcd", seed?: number): Estimation {
  return { estimator: kind === "mcd" ? kind : "moment", seed };
}

function identity(sample: Sample): Scaling {
  checkSpreads([sample]);
  const { columns } = sample;
  return { center: new Float64Array(columns), factors: new Float64Array(columns).fill(1) };
}

/** Divides by the standard deviations, then by the symmetric root of the correlations: no column comes first. */
function whitening(groups: readonly Sample[], whole: Sample, estimation: Estimation, instead: string): Scaling {
  const { columns } = whole;
  const { centers, matrix, whitener } = fullScatter(groups, { ...whole, instead }, estimation);
  // Every whitener is a rotation of every other, so undoing the rotation in this one leaves the symmetric one.
  const ofCorrelations = whitener.map((value, cell) => value * Math.sqrt(matrix[(cell % columns) * (columns + 1)]));
  const rotation = mapSquare(kernels().orthogonalFactor, ofCorrelations, columns);
  return {
    center: centers[0],
    factors: rowProducts(transpose(rotation, columns), transpose(whitener, columns), columns),
  };
}

/** Puts a scaling in memory, for the kernels' `scalePoints`. */
export function loadScaling({ center, factors }: Scaling): Pointer<"Scaling"> {
  const columns = center.length;
  return kernels().prepareScaling(copyDoubles(center), copyDoubles(factors), columns, factors.length > columns);
}

export function scaleSample(sample: Sample, scaling: Scaling): Sample {
  return withScratch(() => {
    const rows = copyDoubles(sample.data);
    kernels().scalePoints(loadScaling(scaling), rows, sample.rows, rows);
    return { ...sample, data: readDoubles(rows, sample.data.length) };
  });
}
