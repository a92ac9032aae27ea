export { hasHeavyTie, medianNonzeroDeviation, mostRowsInLine } from "./boxplot";
export { climb } from "./climb";
export { withoutClumps } from "./clumps";
export { geometricQuantile } from "./quantile";
export { depthRegion, planarCount, pointsOutside, regionSize, regionVertices } from "./regions/region";
export { hotellingCutoff } from "./hotelling";
export { deletionDistances, dropWildRows, findCleanRows } from "./outliers";
