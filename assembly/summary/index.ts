export { hasHeavyTie, medianNonzeroDeviation, mostRowsInLine } from "./bagplot";
export { stepDeeper } from "./ascent";
export { geometricQuantile } from "./quantile";
export { depthRegion, planarCount, pointsOutside, regionSize, regionVertices } from "./regions/region";
