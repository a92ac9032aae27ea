import * as v from "valibot";
import { grid } from "../depth/curves/grid.js";
import { choice, numberThat, seed } from "../input/options.js";
import type { Variants } from "../model/variant.js";
import { auto } from "./auto.js";
import { curves } from "./curves.js";
import { mcd } from "./mcd.js";
import type { OutlierMethod } from "./method.js";

const methods = { auto, mcd, curves };
export type OutlierMethodName = keyof typeof methods;

export const outlierVariants: Variants = {
  auto: {},
  mcd: { options: { method: "mcd" }, mayRefuseFlatData: true },
  curves: { options: { method: "curves" }, dependsOnUnits: true },
};

export function outlierMethod(name: OutlierMethodName): OutlierMethod {
  return methods[name];
}

/** The options that a screen and a detector share. */
export const screeningEntries = {
  /** The share of good rows to flag; 0.01 by default. */
  falseAlarmRate: v.optional(
    numberThat((rate) => rate > 0 && rate < 1, "a number between 0 and 1"),
    0.01,
  ),
  /** `"auto"`, the default, assumes no distribution. `"mcd"` is the textbook rule for normal data. `"curves"` takes a row as a curve. */
  method: choice(...(Object.keys(methods) as [OutlierMethodName])),
  /** Seeds the random choices of rows. The same seed gives the same result. */
  seed,
  /** For `"curves"`, the position of each column, if they are unevenly spaced. */
  grid,
};

/** Named, since the published types would otherwise spell the shared options out, and lose their hover text. */
export type ScreeningSchema<Own extends v.ObjectEntries> = v.StrictObjectSchema<
  typeof screeningEntries & Own,
  undefined
>;

export function screeningSchema<Own extends v.ObjectEntries>(own: Own): ScreeningSchema<Own> {
  return v.strictObject({ ...screeningEntries, ...own });
}
