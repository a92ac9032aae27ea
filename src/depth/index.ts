export * from "./functions.js";
export { type HalfspaceDetails, halfspaceDetails } from "./halfspace/details.js";
export { type DepthModel, fitDepth } from "./model.js";
export type { DepthChoices, DepthOptions, DepthState, NotionName, NotionOptions } from "./notions.js";
export { regressionDepth } from "./regression.js";
