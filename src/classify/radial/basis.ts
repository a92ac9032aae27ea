// One family of functions, and the weighted sum of them that scores each class: how it is saved and loaded.
import * as v from "valibot";
import type { Scorer } from "../../engine/blocks.js";
import { kernels } from "../../engine/instance.js";
import { copyDoubles, copySample, doubles, withScratch } from "../../engine/memory.js";
import type { Pointer } from "../../engine/pointers.js";
import { savedNumbers, savedRows } from "../../model/format.js";
import type { Shape } from "../method.js";
import { type ColumnScale, loadScales, savedScales } from "./scales.js";

/** In the order of `Kind` in assembly/classify/radial/basis.ts. */
export const BASES = ["manhattan", "euclidean", "linear"] as const;

export interface Basis {
  /** The distance in exp(−distance) around each centre; "linear" has the columns themselves, and no centres. */
  kind: (typeof BASES)[number];
  /** What each coordinate is multiplied by. */
  factors: Float64Array;
  /** Training rows, as coordinates. */
  centers?: Float64Array;
}

/** A weighted sum of a basis's functions for each class. */
export interface Sum extends Basis {
  /** A row for each function, and a column for each class. */
  coefficients: Float64Array;
  /** If the centres are in cells, of which only its own counts at a point: the planes between those. */
  planes?: Float64Array;
}

/** Sums that work on the same coordinates. */
export interface Expansion {
  scales: ColumnScale[];
  sums: Sum[];
}

export function loadBasis({ kind, factors, centers = new Float64Array(0) }: Basis): Pointer<"Basis"> {
  const sample = copySample({ data: centers, columns: factors.length });
  return kernels().prepareBasis(BASES.indexOf(kind), sample, copyDoubles(factors));
}

/** Scales the factors so that the mean distance between centres is 1. */
export function withBandwidth(basis: Basis): Basis {
  const distance = withScratch(() => kernels().meanDistance(loadBasis(basis)));
  return distance > 0 ? { ...basis, factors: basis.factors.map((factor) => factor / distance) } : basis;
}

export function basisSize({ factors, centers }: Basis): number {
  return centers ? centers.length / factors.length : factors.length;
}

/** A list of the sum times a weight, or an empty one if that is 0. */
export function scaledSum(sum: Sum, weight: number): Sum[] {
  return weight > 0 ? [{ ...sum, coefficients: sum.coefficients.map((value) => value * weight) }] : [];
}

export function savedExpansion({ columns, classes }: Shape): v.GenericSchema<unknown, Expansion> {
  const sum = v.pipe(
    v.strictObject({
      kind: v.picklist(BASES),
      factors: savedNumbers(columns),
      centers: v.optional(savedRows(columns)),
      coefficients: savedRows(classes),
      planes: v.optional(savedRows(columns + 1)),
    }),
    v.check(
      ({ kind, centers, planes }) => (kind === "linear" ? !centers && !planes : !!centers),
      "expected centres unless the basis is linear",
    ),
    v.check(
      (saved) => saved.coefficients.length === basisSize(saved) * classes,
      "expected a row of coefficients for each function",
    ),
  );
  return v.strictObject({ scales: savedScales(columns), sums: v.array(sum) });
}

/** The scorer adds to a row of scores for each point. */
export function loadExpansion(expansion: Expansion, { columns, classes }: Shape): Scorer {
  const scales = loadScales(expansion.scales);
  const sums = expansion.sums.map((sum) =>
    kernels().prepareSum(
      loadBasis(sum),
      copySample({ data: sum.coefficients, columns: classes }),
      copySample({ data: sum.planes ?? new Float64Array(0), columns: columns + 1 }),
    ),
  );
  return (points, count, scores) =>
    withScratch(() => {
      const coordinates = doubles(count * columns);
      kernels().toCoordinates(scales, points, count, coordinates);
      for (const sum of sums) kernels().addSum(sum, coordinates, count, scores);
    });
}
