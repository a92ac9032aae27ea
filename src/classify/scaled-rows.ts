// The training rows as the classifiers that measure distances keep them: by class, after `prescale`.
import * as v from "valibot";
import type { Training } from "../input/labels.js";
import type { Sample } from "../input/points.js";
import { fitPooledScaling, savedScaling, scaleSample, type Scaling, type ScalingKind } from "../linear/scaling.js";
import { savedList, savedRows } from "../model/format.js";
import type { Shape } from "./method.js";

export interface ScaledRows {
  scaling: Scaling;
  groups: Float64Array[];
}

/** Fits one scaling for all the classes, and applies it to each of their `groups`. */
export function fitScaledRows(
  training: Training,
  groups: readonly Sample[],
  prescale: ScalingKind,
  seed?: number,
): ScaledRows {
  const scaling = fitPooledScaling(training.sample, groups, prescale, seed);
  return { scaling, groups: groups.map((group) => scaleSample(group, scaling).data) };
}

export function savedScaledRows({ columns, classes }: Shape): v.GenericSchema<unknown, ScaledRows> {
  return v.strictObject({ scaling: savedScaling(columns), groups: savedList(savedRows(columns), classes) });
}
