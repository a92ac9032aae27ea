// The k nearest neighbours' vote, with k chosen by leave-one-out unless it is given.
import * as v from "valibot";
import { kernels } from "../engine/instance.js";
import { copyInts, copyJoined, doubles, ints, readInts, withScratch } from "../engine/memory.js";
import type { Ints, Pointer } from "../engine/pointers.js";
import { counted, InputError } from "../input/errors.js";
import { splitByClass } from "../input/labels.js";
import { wholeNumber } from "../input/options.js";
import { loadScaling, scaleSample, scalingKind } from "../linear/scaling.js";
import { withoutCopies } from "./copies.js";
import { defineMethod } from "./method.js";
import { fitScaledRows, savedScaledRows } from "./scaled-rows.js";

const MOST_NEIGHBOURS = 10_000;
/** Leave-one-out tries every k up to this, on at most so many evenly spaced rows. */
const LARGEST_TRIED_K = 50;
const MOST_TRIED_ROWS = 10_000;

export const knn = defineMethod({
  options: v.strictObject({
    /** How many neighbours vote. By default, the number with the fewest leave-one-out errors. */
    k: v.optional(wholeNumber(1, MOST_NEIGHBOURS)),
    /** One scaling for all classes before distances are measured: "iqr" (the default), "covariance", "mcd" or "none". */
    prescale: scalingKind,
  }),

  saved: (shape, { k }) =>
    v.pipe(
      savedScaledRows(shape),
      v.check(() => k !== undefined, "expected k among the options"),
    ),

  fit(training, { k, prescale }) {
    const { rows, columns } = training.sample;
    if (k !== undefined && k > rows)
      throw new InputError(
        "options",
        `k is ${k}, but there are only ${counted(rows, "row")}. Lower k, or leave it out.`,
      );
    const state = fitScaledRows(training, splitByClass(training), prescale);
    if (k !== undefined) return { state };
    // Beside its copy, a row is always classified rightly by k = 1. So k is chosen without copies, and raised for them.
    const originals = withoutCopies(training);
    const groups =
      originals === training
        ? state.groups
        : splitByClass(originals).map((group) => scaleSample(group, state.scaling).data);
    const best = withScratch(() => chooseK(groups, columns));
    return { state, chosen: { k: Math.min(Math.round((best * rows) / originals.sample.rows), MOST_NEIGHBOURS) } };
  },

  load(state, { columns }, { k }) {
    const scaling = loadScaling(state.scaling);
    const { tree } = loadTree(state.groups, columns);
    return (points, count, scores, winners) =>
      withScratch(() => {
        const scaled = doubles(count * columns);
        kernels().scalePoints(scaling, points, count, scaled);
        kernels().neighbourVotes(tree, k!, scaled, count, scores, winners);
      });
  },
});

function loadTree(
  groups: readonly Float64Array[],
  columns: number,
): { tree: Pointer<"Tree">; sample: Pointer<"Sample">; sizes: Ints; rows: number } {
  const rows = groups.reduce((sum, group) => sum + group.length, 0) / columns;
  const sample = kernels().sampleOf(copyJoined(groups), rows, columns);
  const sizes = copyInts(groups.map((group) => group.length / columns));
  return { tree: kernels().buildTree(sample, sizes, groups.length), sample, sizes, rows };
}

/** The smallest of the k with the fewest leave-one-out errors. */
function chooseK(groups: readonly Float64Array[], columns: number): number {
  const { tree, sample, sizes, rows } = loadTree(groups, columns);
  const largest = Math.min(LARGEST_TRIED_K, rows - 1);
  const out = ints(largest);
  kernels().leaveOneOutErrors(tree, sample, sizes, Math.ceil(rows / MOST_TRIED_ROWS), largest, out);
  const errors = readInts(out, largest);
  return errors.indexOf(Math.min(...errors)) + 1;
}
