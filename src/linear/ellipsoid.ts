// A centre and a whitener: all that a Mahalanobis distance needs.
import * as v from "valibot";
import type { Sample } from "../input/points.js";
import { savedNumbers } from "../model/format.js";
import { type Estimation, fullScatter } from "./scatter.js";

export interface Ellipsoid {
  center: Float64Array;
  /** Lower triangular, row-major. */
  whitener: Float64Array;
}

/** `instead` names what works where the scatter is singular. */
export function fitEllipsoid(sample: Sample, instead: string, estimation?: Estimation): Ellipsoid {
  // Spelt out, as a spread would take a fifth of a small call's time.
  const { subject, names, rows, columns } = sample;
  const { centers, whitener } = fullScatter([sample], { subject, names, rows, columns, instead }, estimation);
  return { center: centers[0], whitener };
}

export function savedEllipsoid(columns: number): v.GenericSchema<unknown, Ellipsoid> {
  return v.strictObject({ center: savedNumbers(columns), whitener: savedNumbers(columns * columns) });
}
