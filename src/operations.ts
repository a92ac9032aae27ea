// Every public function that computes a result from data, but for the fits, which src/kinds.ts has. The pool's methods,
// the tests on awkward input and the survey are made from these two tables.
import { crossValidate } from "./classify/cross-validate.js";
import { linearSeparation, smoothedSeparation } from "./classify/surface/separation.js";
import { compareGroups } from "./compare/index.js";
import { functionalBoxplot } from "./curves/boxplot.js";
import { directionalOutlyingness } from "./curves/outlyingness.js";
import * as depths from "./depth/functions.js";
import { halfspaceDetails } from "./depth/halfspace/details.js";
import { type NotionName, notionVariants } from "./depth/notions.js";
import { regressionDepth } from "./depth/regression.js";
import type { Parameter } from "./input/parameters.js";
import type { Variants } from "./model/variant.js";
import { robustCovariance } from "./outliers/covariance.js";
import { findOutliers } from "./outliers/find.js";
import { outlierVariants } from "./outliers/methods.js";
import { bagplot } from "./summary/bagplot.js";
import { depthContours } from "./summary/contours.js";
import { geometricQuantile, spatialMedian } from "./summary/quantile.js";
import { depthRegions } from "./summary/solids.js";
import { tukeyMedian } from "./summary/tukey-median.js";

export interface Operation {
  call: (...args: never[]) => unknown;
  /** Its parameters, before any options. */
  parameters: readonly Parameter[];
  /** The options under which the tests and the survey run it; once without any, if this is left out. */
  variants?: Variants;
  /** The one number of columns that it takes, if there is only one. */
  columns?: number;
  /** It is short for fitting a depth model of this notion and scoring the points, which a pool shares out. */
  notion?: NotionName;
}

/** A change of units leaves a depth as it is, and also a score. A point or a direction changes with the units. */
const inDataUnits = { default: { dependsOnUnits: true } };

const depth = <Call>(call: Call, notion: NotionName) => ({ call, parameters: ["points", "data"], notion }) as const;

export const operations = {
  /** The halfspace depth of each point in the data. */
  halfspaceDepth: depth(depths.halfspaceDepth, "halfspace"),
  /** The simplicial depth of each point in the data. */
  simplicialDepth: depth(depths.simplicialDepth, "simplicial"),
  /** The spatial depth of each point in the data. */
  spatialDepth: depth(depths.spatialDepth, "spatial"),
  /** The Mahalanobis depth of each point in the data. */
  mahalanobisDepth: depth(depths.mahalanobisDepth, "mahalanobis"),
  /** The projection depth of each point in the data. */
  projectionDepth: depth(depths.projectionDepth, "projection"),
  /** The majority depth of each point in the data. */
  majorityDepth: depth(depths.majorityDepth, "majority"),
  /** The zonoid depth of each point in the data. */
  zonoidDepth: depth(depths.zonoidDepth, "zonoid"),
  /** The Oja depth of each point in the data. */
  ojaDepth: depth(depths.ojaDepth, "oja"),
  /** The modified band depth of each curve in the data. */
  modifiedBandDepth: depth(depths.modifiedBandDepth, "modified-band"),
  /** The band depth of each curve in the data. */
  bandDepth: depth(depths.bandDepth, "band"),
  /** The extremal depth of each curve in the data. */
  extremalDepth: depth(depths.extremalDepth, "extremal"),
  /** The integrated depth of each curve in the data. */
  integratedDepth: depth(depths.integratedDepth, "integrated"),
  /** The boxplot of curves. */
  functionalBoxplot: { call: functionalBoxplot, parameters: ["data"], variants: inDataUnits },
  /** The magnitude and the shape of each curve. */
  directionalOutlyingness: { call: directionalOutlyingness, parameters: ["data"] },
  /** Halfspace depths, each with the direction in which the fewest rows lie beyond the point. */
  halfspaceDetails: { call: halfspaceDetails, parameters: ["points", "data"], variants: notionVariants.halfspace },
  /** The regression depth of each fit of `y` on `x`. */
  regressionDepth: {
    call: regressionDepth,
    parameters: ["fits", "x", "y"],
    variants: { exact: { combinatorial: true } },
  },
  /** Estimates a classifier's error on new rows. */
  crossValidate: {
    call: crossValidate,
    parameters: ["x", "labels"],
    variants: {
      lda: { options: { method: "lda" }, mayRefuseFlatData: true },
      "max-depth": { options: { method: "max-depth", folds: 3 } },
    },
  },
  /** The direction that best separates two samples. */
  linearSeparation: {
    call: linearSeparation,
    parameters: ["first", "second"],
    variants: {
      exact: { dependsOnUnits: true, combinatorial: true },
      smoothed: { options: { solver: "smoothed" }, dependsOnUnits: true },
    },
  },
  /** How well a direction separates two samples, smoothed, and its gradient. */
  smoothedSeparation: {
    call: smoothedSeparation,
    parameters: ["first", "second", "direction", "steepness"],
    variants: inDataUnits,
  },
  /** The point with the least total distance to the rows. */
  spatialMedian: { call: spatialMedian, parameters: ["data"], variants: inDataUnits },
  /** The point at which the unit vectors from the rows average to `u`. */
  geometricQuantile: { call: geometricQuantile, parameters: ["data", "u"], variants: inDataUnits },
  /** The centre of the region of greatest halfspace depth. */
  tukeyMedian: {
    call: tukeyMedian,
    parameters: ["data"],
    variants: {
      default: { dependsOnUnits: true, combinatorial: true },
      search: { options: { solver: "search" }, dependsOnUnits: true, combinatorial: true },
    },
  },
  /** For each level, the region of three columns where the halfspace depth is at least that. */
  depthRegions: {
    call: depthRegions,
    parameters: ["data", "levels"],
    variants: { default: { dependsOnUnits: true, mayRefuseWildValues: true } },
    columns: 3,
  },
  /** For each level, the region of the plane where the halfspace depth is at least that. */
  depthContours: { call: depthContours, parameters: ["data", "levels"], variants: inDataUnits, columns: 2 },
  /** The boxplot of two columns. */
  bagplot: { call: bagplot, parameters: ["data"], variants: inDataUnits, columns: 2 },
  /** Flags the rows that lie far from the bulk of the data. */
  findOutliers: { call: findOutliers, parameters: ["data"], variants: outlierVariants },
  /** The centre and covariance of the bulk of the rows. */
  robustCovariance: { call: robustCovariance, parameters: ["data"], variants: inDataUnits },
  /** Tests whether groups of rows differ in location, spread or shape. */
  compareGroups: { call: compareGroups, parameters: ["x", "labels"], variants: inDataUnits },
} as const satisfies Record<string, Operation>;

export type OperationName = keyof typeof operations;
