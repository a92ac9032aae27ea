export { addExpansion, meanDistance, prepareBasis, prepareExpansion } from "./basis";
export { calibrate } from "./calibration";
export { coordinateUnit, fitClippedScale, fitRankScale, prepareColumnScales, toCoordinates } from "./coordinates";
export { createScoredRows, misorderedRows, smoothedMisses } from "./criteria";
export { reweighColumns } from "./relevance";
export { fitAtEveryRow, fitOnRows } from "./ridge";
