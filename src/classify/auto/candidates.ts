// Which classifiers "auto" tries, and on how many rows.
import type { Shape } from "../method.js";
import { MOST_RADIAL_CLASSES } from "../radial/index.js";
import { termCount } from "../surface/polynomial.js";
import type { MemberChoices, MemberOptions } from "./members.js";

/**
 * For degrees 1 and 2, the most work that is spent on a polynomial: the rows of all pairs of classes, times the terms.
 * A unit takes about a microsecond. The radial basis has the larger cases, for less.
 */
const MOST_WORK = [1e5, 3e4];
/** With so few classes a robust plane is the likeliest to be enough, and is worth ten times that. */
const FEW_CLASSES = 3;
/** Up to this, cross-validating a polynomial takes too little time to be worth a quicker look first. */
const LITTLE_WORK = 15_000;
/** Beyond this, a covariance matrix is too costly and too poorly known. */
const MOST_COVARIANCE_COLUMNS = 200;

const workOf = ({ columns, classes }: Shape, rows: number, degree: number): number =>
  (classes - 1) * rows * termCount(columns, degree);

export function isCostly(choices: MemberChoices, shape: Shape, rows: number): boolean {
  return choices.method === "hdepth" && !isRadial(choices) && workOf(shape, rows, choices.degree) > LITTLE_WORK;
}

/** The candidates for so many rows, those that predict fastest first. */
export function defaultCandidates(shape: Shape, rows: number): MemberOptions[] {
  const { columns, classes } = shape;
  const degrees = [1, 2].filter((degree) => {
    const allowed = MOST_WORK[degree - 1] * (degree === 1 && classes <= FEW_CLASSES ? 10 : 1);
    return workOf(shape, rows, degree) <= allowed;
  });
  return [
    ...degrees.map((degree) => ({ method: "hdepth" as const, degree })),
    ...(columns <= MOST_COVARIANCE_COLUMNS ? [{ method: "lda" as const }] : []),
    classes <= MOST_RADIAL_CLASSES ? { method: "hdepth", basis: "radial" } : { method: "knn" },
  ];
}

/** So few points give a curve's outline, and a covariance that a few dozen curves can estimate. */
const OUTLINE_POINTS = 8;
/** Finer detail than this is mostly noise, and costs time in proportion. */
const FINEST_POINTS = 256;
/** Distances between smooth curves hardly change with more points than this. */
const DISTANCE_POINTS = 32;
/** Each resolution is this many times as coarse as the last. A wave that one averages away, the finer one still shows. */
const COARSENING = 3;

/**
 * For curves: the usual candidates on their outlines, the most flexible of those on their values, slopes and curvatures at
 * each finer resolution, and the nearest curves in their own units.
 */
export function curveCandidates(shape: Shape, rows: number): MemberOptions[] {
  const points = shape.columns;
  const outline = Math.min(points, OUTLINE_POINTS);
  const usual = defaultCandidates({ ...shape, columns: outline }, rows);
  const resolutions = [Math.min(points, FINEST_POINTS)];
  while (resolutions[0] > COARSENING * OUTLINE_POINTS) resolutions.unshift(Math.round(resolutions[0] / COARSENING));
  const forms = resolutions
    .flatMap((resolution) => [0, 1, 2].map((derivative) => ({ derivative, resolution })))
    .filter(({ derivative, resolution }) => derivative < resolution && (derivative > 0 || resolution > outline));
  return [
    ...usual.map((options) => ({ ...options, derivative: 0, resolution: outline })),
    ...forms.map((form) => ({ ...usual[usual.length - 1], ...form })),
    { method: "knn", prescale: "none", derivative: 0, resolution: Math.min(points, DISTANCE_POINTS) },
  ];
}

export const isRadial = (choices: MemberChoices): boolean => "basis" in choices && choices.basis === "radial";

/** A model of k-NN holds its rows, and searches them for each point: this bounds its size and its time. */
const MOST_KNN_ROWS = 100_000;
/** "dd" compares every row with every other. */
const MOST_DD_ROWS = 4000;
/** The error of a curved polynomial hardly falls with more rows a class than this. */
const MOST_CURVED_ROWS = 20_000;

export function mostRows(choices: MemberChoices, { classes }: Shape): number {
  if (choices.method === "knn") return MOST_KNN_ROWS;
  if (choices.method === "dd") return MOST_DD_ROWS;
  return "degree" in choices && choices.degree > 1 ? classes * MOST_CURVED_ROWS : Infinity;
}
