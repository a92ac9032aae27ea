export { setGaussianColumn, highestScores, posteriors, setColumn } from "./scores";
export { breakTiesByDistance } from "./nearest";
export { buildTree } from "./tree";
export { leaveOneOutErrors, neighbourVotes } from "./votes";
export * from "./surface";
