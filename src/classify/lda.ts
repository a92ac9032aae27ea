// Linear discriminant analysis: normal classes with one common scatter.
import * as v from "valibot";
import { kernels } from "../engine/instance.js";
import { copyDoubles } from "../engine/memory.js";
import { splitByClass } from "../input/labels.js";
import { joined } from "../input/lists.js";
import { type Sample, takeColumns } from "../input/points.js";
import { checkSpreads } from "../linear/columns.js";
import { loadAffine, rowProducts, transpose } from "../linear/matrix.js";
import { dependentColumns, type Scatter } from "../linear/moments.js";
import {
  estimateScatter,
  estimator,
  mcdSeed,
  settleSeed,
  type SingularCase,
  singularError,
  tooFewRows,
} from "../linear/scatter.js";
import { savedNumbers } from "../model/format.js";
import { replacingCodes } from "./codes.js";
import { defineMethod, predictorFromScores } from "./method.js";
import { priors, settlePriors } from "./priors.js";

/**
 * Where classes have no spread, they get that of their means times this, which leaves them about 100 deviations apart.
 */
const BETWEEN_SHARE = 0.01;
/** A gap between means under this share of a column's deviation is too small for `widenedIfSeparated` to find. */
const ROUNDING = 1e-11;

const method = defineMethod({
  options: v.strictObject({
    /** "moment" (the default) takes means and covariances; "mcd" takes estimates that outliers cannot distort. */
    estimator,
    /** How common each class is: its share of the rows by default, "equal", or a [label, weight] pair for each. */
    priors,
    /** Seeds the search of `estimator: "mcd"`. */
    seed: mcdSeed,
  }),

  // Class k's log-odds at x are weights[k] · (x − center) + offsets[k].
  saved: ({ columns, classes }) =>
    v.strictObject({
      center: savedNumbers(columns),
      weights: savedNumbers(classes * columns),
      offsets: savedNumbers(classes),
    }),

  fit(training, options) {
    const { columns } = training.sample;
    const chosen = { priors: settlePriors(options.priors, training), ...settleSeed(options.estimator, options.seed) };
    const groups = splitByClass(training);
    refuseWide(groups, training.sample);
    const scatter = estimateScatter(groups, options);
    const [center] = scatter.centers;
    const shifts = Float64Array.from(
      scatter.centers.flatMap((own) => Array.from(own, (value, j) => value - center[j])),
    );
    const whitener = commonWhitener(scatter, shifts, groups, training.sample);
    const whitened = rowProducts(shifts, whitener, columns);
    const offsets = Float64Array.from(chosen.priors, ([, prior], k) => {
      const mean = whitened.subarray(k * columns, (k + 1) * columns);
      return kernels().log(prior) - rowProducts(mean, mean, columns)[0] / 2;
    });
    const weights = rowProducts(whitened, transpose(whitener, columns), columns);
    return { state: { center, weights, offsets }, chosen };
  },

  load(state, shape) {
    const logOdds = loadAffine(state.center, state.weights);
    const offsets = copyDoubles(state.offsets);
    return predictorFromScores((points, count, scores) => {
      kernels().mapPoints(logOdds, points, count, scores);
      kernels().posteriors(scores, count, shape.classes, offsets);
    }, shape);
  },
});

export const lda = replacingCodes(method, ({ estimator }) => estimator === "mcd");

/**
 * Ignores a redundant column, such as the last of a set of dummies. One that is constant within the classes but not
 * between them, or follows from the others in that way, separates them perfectly: it is given a small variance.
 */
function commonWhitener(
  scatter: Scatter,
  shifts: Float64Array,
  groups: readonly Sample[],
  sample: Sample,
): Float64Array {
  const { matrix, whitener, support } = scatter;
  const [dependent] = dependentColumns(scatter);
  if (dependent === undefined) return whitener;
  const about = { ...withinClasses(sample, groups), support };
  // A column that is redundant only in the rows that the MCD kept may still tell the others apart.
  if (support) throw singularError(matrix, dependent, about);
  if (liesWithinScatter(shifts, scatter, sample.columns)) return whitener;
  const widened = widenedIfSeparated(scatter, groups, sample.rows);
  // With too few rows, some direction separates any classes perfectly, and says nothing of new rows.
  if (widened && about.rows <= sample.columns) throw tooFewRows(about);
  return widened?.whitener ?? whitener;
}

/** Whether the columns depend on each other between the classes' means just as within the classes, as dummies do. */
function liesWithinScatter(shifts: Float64Array, { matrix, whitener }: Scatter, columns: number): boolean {
  // What the whitener keeps of a shift, mapped back to the columns.
  const kept = [whitener, transpose(whitener, columns), matrix].reduce(
    (rows, by) => rowProducts(rows, by, columns),
    shifts,
  );
  return shifts.every(
    (shift, cell) => Math.abs(shift - kept[cell]) <= ROUNDING * Math.sqrt(matrix[(cell % columns) * (columns + 1)]),
  );
}

/** The scatter with a little of that of the means, if they differ in a direction in which the classes have no spread. */
function widenedIfSeparated(scatter: Scatter, groups: readonly Sample[], rows: number): Scatter | undefined {
  const { centers } = scatter;
  // The means join the rows as one more group, stretched so that they count as much among any number of rows.
  const share = BETWEEN_SHARE * Math.sqrt(rows);
  const means = centers.map((own) => own.map((value, j) => centers[0][j] + share * (value - centers[0][j])));
  const between = { ...groups[0], data: joined(means, Float64Array), rows: centers.length };
  const widened = estimateScatter([...groups, between]);
  return dependentColumns(widened).length < dependentColumns(scatter).length ? widened : undefined;
}

/** As many columns as there are rows nearly always show that the rows are too few, without the scatter of them all. */
function refuseWide(groups: readonly Sample[], sample: Sample): void {
  const { rows, columns } = sample;
  if (columns <= rows) return;
  checkSpreads(groups);
  const chosen = Array.from({ length: rows }, (_, k) => Math.floor((k * columns) / rows));
  const narrow = groups.map((group) => takeColumns(group, chosen));
  if (widenedIfSeparated(estimateScatter(narrow), narrow, rows)) throw tooFewRows(withinClasses(sample, groups));
}

function withinClasses(sample: Sample, groups: readonly Sample[]): SingularCase {
  return {
    ...sample,
    subject: `${sample.subject}, within classes`,
    rows: sample.rows - groups.length + 1,
    instead: 'method "max-depth" or "knn"',
  };
}
