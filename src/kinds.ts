import { classifierKind } from "./classify/classifier.js";
import { depthKind } from "./depth/model.js";
import type { Model } from "./model/format.js";
import type { Kind } from "./model/kind.js";

/** Every kind of model, by the `kind` that its models have. */
export const kinds = {
  depth: depthKind,
  classifier: classifierKind,
};

export type KindName = keyof typeof kinds;

/** The model of one kind, or of any. */
export type ModelOf<Name extends KindName = KindName> = ReturnType<(typeof kinds)[Name]["restore"]>;

export function kindOf({ kind }: Pick<Model, "kind">): Kind {
  return kinds[kind as KindName];
}
