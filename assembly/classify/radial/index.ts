export { meanDistance, prepareBasis } from "./basis";
export { calibrate } from "./calibration";
export { cutIntoCells } from "./cells";
export { coordinateUnit, fitClippedScale, fitRankScale, prepareColumnScales, toCoordinates } from "./coordinates";
export { misorderedMargins, smoothedMisses } from "./criteria";
export { addSum, prepareSum } from "./sum";
export { reweighColumns } from "./relevance";
export { fitAtEveryRow, fitOnRows } from "./ridge";
