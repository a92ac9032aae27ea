// The maps behind `standardize` and `prescale`, which take the units out of distances.
import * as v from "valibot";
import { kernels } from "../engine/instance.js";
import { copyDoubles, readDoubles, withScratch } from "../engine/memory.js";
import type { Pointer } from "../engine/pointers.js";
import { choice } from "../input/options.js";
import type { Sample } from "../input/points.js";
import { savedNumbers } from "../model/format.js";
import { checkSpreads, locateColumns, residuals } from "./columns.js";
import { mapSquare, transpose } from "./matrix.js";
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

/** Scales a sample by its own spread. Under "iqr", a constant column is multiplied by `constantFactor`. */
export function fitScaling(
  sample: Sample,
  kind: ScalingKind,
  constantFactor = CONSTANT_FACTOR,
  seed?: number,
): Scaling {
  if (kind === "none") return identity(sample);
  if (kind !== "iqr") return whitening([sample], sample, estimationFor(kind, seed), 'standardize: "iqr"');
  const { medians, spreads } = locateColumns(sample);
  return { center: medians, factors: spreads.map((spread) => (spread > 0 ? 1 / spread : constantFactor)) };
}

/** One scaling for all the classes of `whole`, by the spread of the rows about their own class's centre. */
export function fitPooledScaling(whole: Sample, groups: readonly Sample[], kind: ScalingKind, seed?: number): Scaling {
  if (kind === "none") return identity(whole);
  if (kind !== "iqr") {
    const within = { ...whole, subject: `${whole.subject}, within classes` };
    return whitening(groups, within, estimationFor(kind, seed), 'prescale: "iqr"');
  }

  const centers = groups.map((group) => locateColumns(group).medians);
  const { spreads } = locateColumns({ ...whole, data: residuals(groups, centers) });
  // A column that varies only between classes is scaled by that; one that never varies says nothing of the class.
  const overall = spreads.includes(0) ? locateColumns(whole).spreads : spreads;
  return { center: centers[0], factors: spreads.map((spread, j) => (overall[j] > 0 ? 1 / (spread || overall[j]) : 0)) };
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
  const { centers, matrix } = fullScatter(groups, { ...whole, instead }, estimation);
  const deviations = centers[0].map((_, j) => Math.sqrt(matrix[j * columns + j]));
  const perColumn = (value: number, cell: number): number => value / deviations[cell % columns];
  const correlations = transpose(matrix.map(perColumn), columns).map(perColumn);
  return {
    center: centers[0],
    factors: mapSquare(kernels().invertSymmetricRoot, correlations, columns).map(perColumn),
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
