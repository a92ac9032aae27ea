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

export interface Expansion extends Basis {
  scales: ColumnScale[];
  /** A row for each function, and a column for each class. */
  coefficients: Float64Array;
}

export function loadBasis({ kind, factors, centers = new Float64Array(0) }: Basis): Pointer<"Basis"> {
  const sample = copySample({ data: centers, columns: factors.length });
  return kernels().prepareBasis(BASES.indexOf(kind), sample, copyDoubles(factors));
}

export function basisSize({ factors, centers }: Basis): number {
  return centers ? centers.length / factors.length : factors.length;
}

export function savedExpansion({ columns, classes }: Shape): v.GenericSchema<unknown, Expansion> {
  return v.pipe(
    v.strictObject({
      kind: v.picklist(BASES),
      factors: savedNumbers(columns),
      centers: v.optional(savedRows(columns)),
      scales: savedScales(columns),
      coefficients: savedRows(classes),
    }),
    v.check(({ kind, centers }) => (kind === "linear") === !centers, "expected centres unless the basis is linear"),
    v.check(
      (saved) => saved.coefficients.length === basisSize(saved) * classes,
      "expected a row of coefficients for each function",
    ),
  );
}

/** The scorer adds to a row of scores for each point. */
export function loadExpansion(expansion: Expansion, { columns, classes }: Shape): Scorer {
  const scales = loadScales(expansion.scales);
  const coefficients = copySample({ data: expansion.coefficients, columns: classes });
  const loaded = kernels().prepareExpansion(loadBasis(expansion), coefficients);
  return (points, count, scores) =>
    withScratch(() => {
      const coordinates = doubles(count * columns);
      kernels().toCoordinates(scales, points, count, coordinates);
      kernels().addExpansion(loaded, coordinates, count, scores);
    });
}
