import type * as v from "valibot";
import { asOptions, readKind } from "../input/options.js";
import type { Variants } from "../model/variant.js";
import { band, modifiedBand } from "./curves/band.js";
import { extremal } from "./curves/extremal.js";
import { integrated } from "./curves/integrated.js";
import { type Notion, settleOptions } from "./notion.js";
import { pointNotions } from "./point-notions.js";

/** Written out, since an inferred type would lose the options' doc comments on its way into the declarations. */
type CurveNotions = {
  "modified-band": typeof modifiedBand;
  band: typeof band;
  extremal: typeof extremal;
  integrated: typeof integrated;
};

/** The notions for which a row is a curve. */
export const curveNotions: CurveNotions = { "modified-band": modifiedBand, band, extremal, integrated };

type Notions = typeof pointNotions & CurveNotions;

/** Every notion of depth, by name. The first is the default. */
export const notions: Notions = { ...pointNotions, ...curveNotions };

export type NotionName = keyof Notions;

const inHull = { vanishesOutsideHull: true };

/** How each notion can be run, and what may be expected of it. The tests and the survey take every one. */
export const notionVariants: Record<NotionName, Variants> = {
  spatial: {
    iqr: {},
    none: { options: { standardize: "none" }, dependsOnUnits: true },
    covariance: { options: { standardize: "covariance" }, inverts: "moment" },
    mcd: { options: { standardize: "mcd" }, inverts: "mcd" },
    sampled: { options: { solver: "sampled" } },
    localized: { options: { bandwidth: 1 } },
  },
  halfspace: {
    exact: { ...inHull, combinatorial: true },
    smoothed: { ...inHull, options: { solver: "smoothed" } },
    directions: { ...inHull, options: { solver: "directions" } },
    annealing: { ...inHull, options: { solver: "annealing" } },
  },
  simplicial: {
    exact: { ...inHull, combinatorial: true },
    sampled: { ...inHull, options: { solver: "sampled" } },
  },
  mahalanobis: {
    moment: { inverts: "moment" },
    mcd: { options: { estimator: "mcd" }, inverts: "mcd" },
  },
  projection: { default: {}, skew: { options: { skew: true } } },
  majority: {
    exact: { mayRefuseFlatData: true, combinatorial: true },
    sampled: { options: { solver: "sampled" }, mayRefuseFlatData: true },
  },
  zonoid: { default: inHull },
  oja: {
    exact: { inverts: "moment", combinatorial: true },
    sampled: { options: { solver: "sampled" }, inverts: "moment" },
  },
  "modified-band": { default: {} },
  band: { default: {} },
  extremal: { default: {} },
  integrated: { halfspace: {}, projection: { options: { depth: "projection" } } },
};

/** The options of one notion, as its named function takes them. */
export type NotionOptions<Name extends NotionName> = v.InferInput<Notions[Name]["options"]>;

type OfNotion<Name> = {
  /** The notion of depth; "spatial" by default. */
  notion: Name;
};

/** The options of `fitDepth`. */
export type DepthOptions =
  | { [Name in NotionName]: OfNotion<Name> & NotionOptions<Name> }[NotionName]
  | (Partial<OfNotion<"spatial">> & NotionOptions<"spatial">);

/** Depth options with every default filled in. */
export type DepthChoices<Among extends NotionName = NotionName> = {
  [Name in NotionName]: OfNotion<Name> & v.InferOutput<Notions[Name]["options"]>;
}[Among];

/** What a model of a notion holds, such as the `center` and `whitener` of Mahalanobis depth. */
export type DepthState<Among extends NotionName = NotionName> = {
  [Name in NotionName]: ReturnType<Notions[Name]["fit"]>;
}[Among];

export function notionOf(choices: DepthChoices): Notion {
  return notions[choices.notion];
}

/** Changes of options that score many points sooner in data of this size, the smallest change first. */
export function quickerOptions(choices: DepthChoices, rows: number, columns: number): Record<string, string>[] {
  const solver = notionOf(choices).fixedCostSolver ?? notionOf(choices).affordableSolver?.(rows, columns);
  // "directions" is only the last resort for very many rows, where each of its points takes seconds.
  const isQuicker = "solver" in choices && choices.solver === "exact" && solver !== "exact" && solver !== "directions";
  // The time of these for a point hardly grows with the rows, and the last is the quickest.
  const fixedCost = notionOf(choices).takesCurves ? ["modified-band"] : ["projection", "mahalanobis"];
  return [
    ...(solver && isQuicker ? [{ solver }] : []),
    ...fixedCost.slice(fixedCost.indexOf(choices.notion) + 1).map((notion) => ({ notion })),
  ];
}

export function readDepthOptions(options: unknown, subject = "options"): DepthChoices {
  const notion = readKind(notions, "notion", options, subject);
  const own = { ...asOptions(options, subject), notion: undefined };
  return readNotionOptions(notion, own, `${subject} for ${notion} depth`);
}

/** Checking no options at all would be a tenth of the time of a small call. */
const defaults: Partial<Record<NotionName, DepthChoices>> = {};

export function readNotionOptions(name: NotionName, options: unknown, subject = "options"): DepthChoices {
  if (options === undefined) return (defaults[name] ??= readNotionOptions(name, {}));
  return { notion: name, ...settleOptions(notions[name], options, subject) } as DepthChoices;
}
