export { assignPoints, placePoints, prepareComponents } from "./assign";
export { clusterAxes } from "./axes";
export { prepareRows } from "./prepare";
export { findClusters } from "./search";
export { addClusterDepths, trimmingCutoff, whitenedMedian } from "./summaries";
export { findLogScales, toLogScales } from "./log-scales";
