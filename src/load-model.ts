import { InputError, listed, show } from "./input/errors.js";
import { refuseExtraArguments } from "./input/options.js";
import { type KindName, kindOf, kinds, type ModelOf } from "./kinds.js";
import { readHeader, toCurrentVersion, unknownMember } from "./model/format.js";

/**
 * Restores a model that must be of the given kind, and has that kind's type.
 *
 * @example loadModel(JSON.parse(text), "classifier").predict(points)
 */
export function loadModel<Name extends KindName>(saved: unknown, kind: Name): ModelOf<Name>;
/**
 * Restores a model from its parsed JSON or its structured clone, and checks all of it. `.kind` tells which it is.
 *
 * @example loadModel(JSON.parse(JSON.stringify(model)))
 */
export function loadModel(saved: unknown): ModelOf;
export function loadModel(saved: unknown, expected?: unknown): ModelOf {
  refuseExtraArguments("loadModel", arguments, typeof expected === "string" ? 2 : 1);
  const current = toCurrentVersion(saved);
  const { kind } = current;
  if (!Object.hasOwn(kinds, kind)) {
    const known = listed(Object.keys(kinds));
    throw new InputError("model", `its kind is ${show(kind)}, and this release knows ${known}. Upgrade datadepth.`);
  }
  if (typeof expected === "string" && kind !== expected)
    throw new InputError("model", `its kind is ${show(kind)}, not ${show(expected)}. Give a model of that kind.`);
  const header = readHeader(current, kindOf(current).ownMembers);
  if (header.input?.terms && !kindOf(current).codesFrames) throw unknownMember("input.terms");
  return kindOf(current).restore(header) as ModelOf;
}
