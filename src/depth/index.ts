export * from "./functions.js";
export { type DepthModel, fitDepth } from "./model.js";
export type { DepthChoices, DepthOptions, NotionName, NotionOptions } from "./notions.js";
