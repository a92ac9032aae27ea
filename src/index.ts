export * from "./classify/index.js";
export * from "./depth/index.js";
export { useCompiledModule } from "./engine/instance.js";
export { InputError } from "./input/errors.js";
export type { Label, Labels } from "./input/labels.js";
export type { FlatPoints, Points, Table } from "./input/points.js";
export { type NamedPoints, toPoints } from "./input/to-points.js";
export { loadModel } from "./load-model.js";
export * from "./summary/index.js";
