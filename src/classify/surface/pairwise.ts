// A surface for each pair of classes: fitting them, checking saved ones, and scoring points by them.
import * as v from "valibot";
import type { Scorer } from "../../engine/blocks.js";
import { kernels } from "../../engine/instance.js";
import { copyJoined, withScratch } from "../../engine/memory.js";
import { counted, grouped, InputError } from "../../input/errors.js";
import { choice, wholeNumber } from "../../input/options.js";
import type { Sample } from "../../input/points.js";
import { savedList, savedNumbers } from "../../model/format.js";
import type { Group } from "../folds.js";
import type { Shape } from "../method.js";
import type { Criterion } from "./path.js";
import { loadTerms, type Surface, termCount } from "./polynomial.js";
import type { Task } from "./smoothed.js";

/** A quadratic in 98 columns. Every step of a fit costs rows × terms, and so does every pair of classes. */
const MOST_TERMS = 5000;
/** So many classes make 4,950 pairs, each with a fit of its own. */
const MOST_PAIRED_CLASSES = 100;

export const degree = wholeNumber(1, 10);
export const combine = choice("voting", "coupling");
type Combination = v.InferOutput<typeof combine>;

/** (0, 1), (0, 2), …, (1, 2), … */
export function pairsOf<Item>(items: readonly Item[]): [Item, Item][] {
  return items.flatMap((first, k) => items.slice(k + 1).map((second): [Item, Item] => [first, second]));
}

/** Runs a solver on each pair of classes. */
export function fitPairs<Result>(
  sample: Sample,
  groups: readonly Group[],
  degree: number,
  criterion: Criterion,
  solve: (task: Task) => Result,
): Result[] {
  checkSurfaceLimits({ columns: sample.columns, classes: groups.length }, degree);
  return withScratch(() => {
    const terms = loadTerms(sample.columns, degree);
    return pairsOf(groups).map((pair) => solve({ sample, groups: pair, terms, criterion }));
  });
}

export function checkSurfaceLimits({ columns, classes }: Shape, degree: number): void {
  if (classes > MOST_PAIRED_CLASSES) {
    throw new InputError(
      "labels",
      `a surface for each pair of classes is limited to ${MOST_PAIRED_CLASSES} classes, and there are ${grouped(classes)}. Use method "max-depth" or "knn".`,
    );
  }
  if (termCount(columns, degree) > MOST_TERMS) {
    throw new InputError(
      "options",
      `degree ${degree} in ${counted(columns, "column")} is over the limit of ${counted(MOST_TERMS, "term")}. Lower the degree, or use fewer columns.`,
    );
  }
}

export function savedSurfaces({ columns, classes }: Shape, degree: number): v.GenericSchema<unknown, Surface[]> {
  const surface = v.strictObject({
    center: savedNumbers(columns),
    factors: savedNumbers(columns),
    coefficients: savedNumbers(termCount(columns, degree)),
  });
  return savedList(surface, (classes * (classes - 1)) / 2);
}

/** The scorer writes a row of class scores for each point. */
export function loadSurfaces(
  surfaces: readonly Surface[],
  { columns, classes }: Shape,
  degree: number,
  combination: Combination,
): Scorer {
  const rows = copyJoined(surfaces.flatMap(({ center, factors, coefficients }) => [center, factors, coefficients]));
  const loaded = kernels().prepareSurfaces(loadTerms(columns, degree).list, rows, classes);
  return (points, count, scores) => kernels().surfaceScores(loaded, combination === "voting", points, count, scores);
}
