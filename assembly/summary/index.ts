export { hasHeavyTie, medianNonzeroDeviation, mostRowsInLine } from "./bagplot";
export { stepDeeper } from "./ascent";
export { withoutFarClusters } from "./far-clusters";
export { geometricQuantile } from "./quantile";
export { depthRegion, planarCount, pointsOutside, regionSize, regionVertices } from "./regions/region";
export { hotellingCutoff } from "./hotelling";
export { deletionDistances, dropWildRows, findCleanRows } from "./outliers";
