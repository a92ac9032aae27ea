// Classifiers of curves. Any method can take the curves' slopes or curvatures in place of their values.
import * as v from "valibot";
import { fillGaps } from "../curves/one-grid.js";
import { type Grid, grid, gridPositions } from "../depth/curves/grid.js";
import { blockRows, forEachBlock } from "../engine/blocks.js";
import { kernels } from "../engine/instance.js";
import { copyDoubles, doubles, readDoubles, withScratch } from "../engine/memory.js";
import type { Doubles } from "../engine/pointers.js";
import { type Data, keepRows, rowsWhere } from "../input/data.js";
import { counted, InputError, show } from "../input/errors.js";
import type { FrameOptions } from "../input/frame/features.js";
import type { FrameView } from "../input/frame/frame.js";
import type { Labels, Training } from "../input/labels.js";
import { readOptions, wholeNumber } from "../input/options.js";
import { MOST_COLUMNS, type Sample } from "../input/points.js";
import { readTraining } from "../input/training.js";
import type { Method } from "./method.js";

/** What any classifier takes for curves. */
export type CurveOptions = {
  /** A row is a curve. "auto" then also tries the curves' slopes and curvatures, at several resolutions. */
  curves?: boolean;
  /** With `curves`, the position of each column, if they are unevenly spaced. */
  grid?: Grid;
  /** With `curves`, 1 goes by the slopes and 2 by the curvatures, in place of the values. */
  derivative?: number;
  /** With `curves`, neighbouring points are first averaged down to so many, which takes out noise. */
  resolution?: number;
};

export const curveOptions = v.strictObject({
  curves: v.optional(v.boolean("true or false")),
  grid,
  derivative: v.optional(wholeNumber(0, 2)),
  resolution: v.optional(wholeNumber(1, MOST_COLUMNS)),
});

/** The same once they have been checked. */
export type CurveChoices = Omit<CurveOptions, "grid"> & {
  /** With `curves`, the position of each column. */
  grid?: number[];
};

/** Parts the options for curves from a method's own. */
export function splitCurveOptions(options: Record<string, unknown>, subject: string): [CurveChoices, object] {
  const { curves, grid, derivative, resolution, ...own } = options;
  const choices = readOptions(curveOptions, { curves, grid, derivative, resolution }, subject);
  const stray = Object.keys(choices).find((key) => key !== "curves");
  if (!choices.curves && stray)
    throw new InputError(subject, `${stray} is an option for curves. Add curves: true, or remove it.`);
  return [choices, own];
}

/** A copy in which the gaps between a curve's points are filled. Those at its ends stay. */
export function interpolated(sample: Sample, choices: CurveChoices): Sample {
  const positions = gridPositions(choices.grid, sample.columns);
  if (!sample.mayHaveGaps) return sample;
  const rising = positions[0] > positions[1] ? positions.map((at) => -at) : positions;
  return { ...sample, data: fillGaps({ ...sample, data: sample.data.slice() }, rising).data };
}

/** `readTraining`, but that with `curves` it fills a frame's gaps along each curve, and skips those that end early. */
export function readClassified(
  x: Data | FrameView,
  labels: Labels | string,
  chosen: FrameOptions,
  choices: CurveChoices,
  reserved?: readonly string[],
): Training {
  if (!choices.curves) return readTraining(x, labels, chosen, { reserved });
  const training = readTraining(x, labels, chosen, { reserved, numbersOnly: true, curves: true });
  const sample = interpolated(training.sample, choices);
  if (!sample.mayHaveGaps) return training;
  const whole = rowsWhere(sample, (gaps) => gaps === 0);
  const kept = new Set(whole.map((row) => training.labels[row]));
  const lost = training.classes.find((_, k) => !kept.has(k));
  if (lost !== undefined) {
    throw new InputError(
      sample.subject,
      `every curve of class ${show(lost)} has a gap at its first or last point. Fill them in, or use only the columns that the curves share.`,
    );
  }
  return {
    ...training,
    sample: { ...keepRows(sample, whole), mayHaveGaps: false },
    labels: whole.map((row) => training.labels[row]),
  };
}

/** The number of columns that the method gets. */
function derivedColumns(points: number, { derivative = 0, resolution = points }: CurveChoices): number {
  const kept = Math.min(resolution, points);
  if (kept > derivative) return kept - derivative;
  throw new InputError(
    "options",
    `derivative ${derivative} needs more than ${counted(kept, "point")} of a curve. Lower it.`,
  );
}

/** Gives a function that writes the derived form of a block of curves. */
function loadDerivation(points: number, choices: CurveChoices): (curves: Doubles, count: number, out: Doubles) => void {
  const { derivative = 0 } = choices;
  const [positions, runs] = [
    copyDoubles(gridPositions(choices.grid, points)),
    derivedColumns(points, choices) + derivative,
  ];
  return (curves, count, out) =>
    withScratch(() =>
      kernels().deriveCurves(kernels().sampleOf(curves, count, points), positions, runs, derivative, out),
    );
}

function derivedTraining(training: Training, choices: CurveChoices): Training {
  const { sample } = training;
  const columns = derivedColumns(sample.columns, choices);
  const data = new Float64Array(sample.rows * columns);
  withScratch(() => {
    const [derive, out] = [loadDerivation(sample.columns, choices), doubles(blockRows(sample) * columns)];
    forEachBlock(sample, (block, count, first) => {
      derive(block, count, out);
      readDoubles(out, count * columns, data, first * columns);
    });
  });
  return { ...training, sample: { data, rows: sample.rows, columns, subject: sample.subject } };
}

/** The method itself or, if the choices ask for a derivative or a resolution, one that goes by that form of the curves. */
export function onCurves(method: Method, choices: CurveChoices): Method {
  if (choices.derivative === undefined && choices.resolution === undefined) return method;
  const asTable = <Options>(options: Options): Options => ({ ...options, curves: undefined, grid: undefined });
  return {
    options: method.options,
    saved: (shape, options) =>
      method.saved({ ...shape, columns: derivedColumns(shape.columns, choices) }, asTable(options)),
    fit: (training, options) => method.fit(derivedTraining(training, choices), asTable(options)),
    fitAndValidate: (training, options) =>
      method.fitAndValidate?.(derivedTraining(training, choices), asTable(options)),

    load(state, shape, options) {
      const columns = derivedColumns(shape.columns, choices);
      const predict = method.load(state, { ...shape, columns }, asTable(options));
      const derive = loadDerivation(shape.columns, choices);
      return (points, count, scores, winners) =>
        withScratch(() => {
          const derived = doubles(count * columns);
          derive(points, count, derived);
          predict(derived, count, scores, winners);
        });
    },
  };
}
