import { type Classifier, loadClassifier } from "./classify/classifier.js";
import { type DepthModel, loadDepthModel } from "./depth/model.js";
import { refuseExtraArguments } from "./input/options.js";
import { readHeader } from "./model/format.js";

/**
 * Restores a model from its parsed JSON or its structured clone, and checks all of it. `.kind` tells which it is.
 *
 * @example loadModel(JSON.parse(JSON.stringify(model)))
 */
export function loadModel(saved: unknown): DepthModel | Classifier {
  refuseExtraArguments("loadModel", arguments, 1);
  const header = readHeader(saved);
  return header.kind === "depth" ? loadDepthModel(header) : loadClassifier(header);
}
