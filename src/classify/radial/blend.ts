// The last step: how much each basis counts, by a depth criterion on the scores of rows that were left out.
import { kernels } from "../../engine/instance.js";
import { copyDoubles, doubles, readDoubles, withScratch } from "../../engine/memory.js";
import type { Doubles, Pointer } from "../../engine/pointers.js";
import { classSizes, effectiveRows, weighByCost } from "../folds.js";
import type { Criterion } from "../surface/path.js";
import { loadScoredRows } from "../validation/score-measures.js";

/** Blends are tried in steps of a quarter. */
const STEPS = 4;
/** A blend's weight falls by e for each so many roots of the least count, which is about the noise between two blends. */
const NOISE = 0.3;
/** A lighter basis is not worth its time. */
const LEAST_SHARE = 0.05;

export interface LeftOutScores {
  /** For each basis, a row of class scores for each row. */
  scores: Float64Array[];
  labels: Int32Array;
  priors: readonly number[];
}

/** The classes' log-odds are Σ weight · a basis's scores + offsets. */
export interface Blend {
  weights: number[];
  offsets: Float64Array;
  /** Those of the rows that were left out. */
  probabilities: Float64Array;
}

/** Every way to share `steps` among so many. */
function divisions(steps: number, among: number): number[][] {
  if (among === 1) return [[steps]];
  return Array.from({ length: steps + 1 }, (_, first) =>
    divisions(steps - first, among - 1).map((rest) => [first, ...rest]),
  ).flat();
}

export function blend({ scores, labels, priors }: LeftOutScores, criterion: Criterion): Blend {
  const classes = priors.length;
  const cells = labels.length * classes;
  return withScratch(() => {
    const own = scores.map(copyDoubles);
    const mixed = doubles(cells);
    const { rows, worth } = loadRows(mixed, labels, priors);
    const logPriors = copyDoubles(priors.map((prior) => kernels().log(prior)));
    function mix(weights: readonly number[]): void {
      kernels().clearScores(mixed, cells);
      weights.forEach((weight, b) => kernels().addScores(mixed, cells, weight, own[b]));
    }
    function calibrated(shares: readonly number[]): { slope: number; offsets: Float64Array } {
      const out = doubles(classes + 1);
      mix(shares);
      kernels().calibrate(rows, logPriors, out);
      return { slope: readDoubles(out, classes + 1)[classes], offsets: readDoubles(out, classes) };
    }

    const even = calibrated(scores.map(() => 1 / scores.length));
    const offsets = copyDoubles(even.offsets);
    const blends = divisions(STEPS, scores.length);
    const counts = blends.map((steps) => {
      mix(steps.map((step) => (even.slope * step) / STEPS));
      return criterion === "hdepth"
        ? worth * kernels().misorderedMargins(rows, offsets) || 0
        : kernels().smoothedMisses(rows, offsets);
    });
    const noise = NOISE * Math.sqrt(1 + Math.min(...counts));
    const odds = weighByCost(counts.map((count) => count / noise));
    const shares = scores
      .map((_, b) => blends.reduce((sum, steps, i) => sum + (odds[i] * steps[b]) / STEPS, 0))
      .map((share) => (share < LEAST_SHARE ? 0 : share));

    const final = calibrated(shares);
    const weights = shares.map((share) => share * final.slope);
    mix(weights);
    kernels().posteriors(mixed, labels.length, classes, copyDoubles(final.offsets));
    return { weights, offsets: final.offsets, probabilities: readDoubles(mixed, cells) };
  });
}

/** The classes weigh as their priors, and all the rows as many as they are worth. Left out, a lone row tells nothing. */
function loadRows(
  scores: Doubles,
  labels: Int32Array,
  priors: readonly number[],
): { rows: Pointer<"ScoredRows">; worth: number } {
  const sizes = classSizes(labels, priors.length).map((size) => (size > 1 ? size : Infinity));
  const worth = effectiveRows(priors, sizes);
  return {
    rows: loadScoredRows(
      scores,
      labels,
      priors.map((prior, k) => (worth * prior) / sizes[k] || 0),
    ),
    worth,
  };
}
