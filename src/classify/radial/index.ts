// Surfaces in a radial basis: a weighted sum of bumps around training rows scores each class, and two classes meet where
// their sums are equal. Three bases are fitted by least squares, and the depth criterion weighs them.
import * as v from "valibot";
import type { Scorer } from "../../engine/blocks.js";
import { kernels } from "../../engine/instance.js";
import { copyDoubles } from "../../engine/memory.js";
import { grouped, InputError } from "../../input/errors.js";
import { takeTraining, type Training } from "../../input/labels.js";
import { sliceRows, type Table } from "../../input/points.js";
import { checkSpreads } from "../../linear/columns.js";
import { savedNumbers } from "../../model/format.js";
import { checkedRows, classSizes, type Group, joinRows, type Part, subsampleOf } from "../folds.js";
import type { HeldOutScores, Shape } from "../method.js";
import type { Criterion } from "../surface/path.js";
import { BASES, type Expansion, loadExpansion, savedExpansion, scaledSum } from "./basis.js";
import { blend } from "./blend.js";
import { regress } from "./regression.js";
import { fitScales, toCoordinates } from "./scales.js";

/** The cost of calibration grows with the square of this. */
export const MOST_RADIAL_CLASSES = 200;
/** A few hundred centres learn little from more rows than this, and cells take fewer. */
const MOST_ROWS = 200_000;
/** So many rows show a column's scale well enough. */
const SCALED_ROWS = 4000;
/** With more columns, the linear basis costs as much as the others, and is hardly different from the Euclidean one. */
const MOST_LINEAR_COLUMNS = 500;

export interface RadialState {
  expansions: Expansion[];
  offsets: Float64Array;
}

export function savedRadial(shape: Shape): v.GenericSchema<unknown, RadialState> {
  return v.strictObject({
    expansions: v.pipe(v.array(savedExpansion(shape)), v.maxLength(BASES.length)),
    offsets: savedNumbers(shape.classes),
  });
}

/** The classes' rows in turn, so that any first few hold every class, and a rare one more than its share. */
function interleave(part: Part): Int32Array {
  const taken = part.map(() => 0);
  const stages: Int32Array[] = [];
  for (let total = 8 * part.length; taken.some((count, k) => count < part[k].length); total = Math.ceil(1.2 * total)) {
    subsampleOf(part, total).forEach((rows, k) => {
      stages.push(rows.subarray(taken[k]));
      taken[k] = Math.max(taken[k], rows.length);
    });
  }
  return joinRows(stages);
}

export function fitRadial(
  training: Training,
  groups: readonly Group[],
  criterion: Criterion,
): { state: RadialState; leftOut: HeldOutScores } {
  const classes = groups.length;
  if (classes > MOST_RADIAL_CLASSES) {
    throw new InputError(
      "labels",
      `the radial basis is limited to ${MOST_RADIAL_CLASSES} classes, and there are ${grouped(classes)}. Use method "lda" or "knn".`,
    );
  }
  checkSpreads([training.sample]);
  const all = subsampleOf(
    groups.map(({ shuffled }) => shuffled),
    MOST_ROWS,
  );
  const held = checkedRows(all);
  const order = joinRows([interleave(all.map((rows, k) => rows.subarray(held[k].length))), interleave(held)]);
  const checked = joinRows(held).length;
  const { sample, labels } = takeTraining(training, order);
  const targets = { ...sample, ...centeredIndicators(labels, classes) };

  const [ranks, clipped] = (["ranks", "clipped"] as const).map((kind) => {
    const scales = fitScales(sliceRows(sample, SCALED_ROWS), kind);
    return { scales, rows: toCoordinates(sample, scales) };
  });
  const fits = BASES.filter((kind) => kind !== "linear" || sample.columns <= MOST_LINEAR_COLUMNS).map((kind) => {
    const { scales, rows } = kind === "manhattan" ? ranks : clipped;
    return { scales, ...regress(kind, { rows, targets, checked }) };
  });
  const scores = fits.map(({ leftOut }) => leftOut);
  const priors = groups.map(({ prior }) => prior);
  const { weights, offsets, probabilities } = blend({ scores, labels: labels.subarray(-checked), priors }, criterion);
  const expansions = fits
    .map(({ scales, sums }, b) => ({ scales, sums: sums.flatMap((sum) => scaledSum(sum, weights[b])) }))
    .filter(({ sums }) => sums.length > 0);
  return { state: { expansions, offsets }, leftOut: { rows: order.subarray(-checked), scores: probabilities } };
}

function centeredIndicators(labels: Int32Array, classes: number): Table {
  const shares = classSizes(labels, classes).map((size) => size / labels.length);
  const data = new Float64Array(labels.length * classes);
  for (let i = 0; i < labels.length; i++)
    for (let k = 0; k < classes; k++) data[i * classes + k] = Number(labels[i] === k) - shares[k];
  return { data, columns: classes };
}

/** The scorer writes a row of probabilities for each point. */
export function loadRadial(state: RadialState, shape: Shape): Scorer {
  const parts = state.expansions.map((expansion) => loadExpansion(expansion, shape));
  const offsets = copyDoubles(state.offsets);
  return (points, count, scores) => {
    kernels().clearScores(scores, count * shape.classes);
    for (const addScores of parts) addScores(points, count, scores);
    kernels().posteriors(scores, count, shape.classes, offsets);
  };
}
