import type * as v from "valibot";
import { halfspace } from "./halfspace/index.js";
import { mahalanobis } from "./mahalanobis.js";
import { majority } from "./majority.js";
import { oja } from "./oja.js";
import { projection } from "./projection.js";
import { simplicial } from "./simplicial.js";
import { spatial } from "./spatial.js";
import { zonoid } from "./zonoid.js";

/** Written out, since an inferred type would lose the options' doc comments on its way into the declarations. */
type PointNotions = {
  spatial: typeof spatial;
  halfspace: typeof halfspace;
  simplicial: typeof simplicial;
  mahalanobis: typeof mahalanobis;
  projection: typeof projection;
  majority: typeof majority;
  zonoid: typeof zonoid;
  oja: typeof oja;
};

/** The notions for which a row is a point. Integrated depth takes any of them at each point of a curve. */
export const pointNotions: PointNotions = {
  spatial,
  halfspace,
  simplicial,
  mahalanobis,
  projection,
  majority,
  zonoid,
  oja,
};

export type PointNotionName = keyof PointNotions;

/** The options of `fitDepth` for one of those. */
export type PointDepthOptions = {
  [Name in PointNotionName]: {
    /** The notion of depth. */
    notion: Name;
  } & v.InferInput<PointNotions[Name]["options"]>;
}[PointNotionName];
