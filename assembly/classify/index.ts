export {
  clearScores,
  setGaussianColumn,
  highestScores,
  addScores,
  posteriors,
  setColumn,
  correctForPriors,
} from "./scores";
export { breakTiesByDistance, createClassRows } from "./nearest";
export { createScoredRows, misorderedShare } from "./scored-rows";
export { buildTree } from "./tree";
export { leaveOneOutErrors, neighbourVotes } from "./votes";
export * from "./surface";
export { plotDepths, replaceDepths } from "./dd-plot";
export { findCodes, replaceCodes } from "./codes";
export { listOriginals } from "./copies";
export * from "./radial";
export { columnRanges, combinePValues, fitClassShape, fitExtents, pointDistances, pointReaches } from "./typicality";
