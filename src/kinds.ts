import { classifierKind } from "./classify/classifier.js";
import { clustersKind } from "./cluster/model.js";
import { depthKind } from "./depth/model.js";
import type { Model } from "./model/format.js";
import type { Kind } from "./model/kind.js";
import { detectorKind } from "./outliers/detector.js";
import { regressionKind } from "./regression/model.js";

/** Written out, since an inferred type would lose the outputs' doc comments on its way into the declarations. */
type Kinds = {
  depth: typeof depthKind;
  classifier: typeof classifierKind;
  detector: typeof detectorKind;
  clusters: typeof clustersKind;
  regression: typeof regressionKind;
};

/** Every kind of model, by the `kind` that its models have. */
export const kinds: Kinds = {
  depth: depthKind,
  classifier: classifierKind,
  detector: detectorKind,
  clusters: clustersKind,
  regression: regressionKind,
};

export type KindName = keyof Kinds;

/** The model of one kind, or of any. */
export type ModelOf<Name extends KindName = KindName> = ReturnType<Kinds[Name]["restore"]>;

export function kindOf({ kind }: Pick<Model, "kind">): Kind {
  return kinds[kind as KindName];
}
