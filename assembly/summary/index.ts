export { hasHeavyTie, medianNonzeroDeviation, mostRowsInLine } from "./bagplot";
export { commonestRow, stepDeeper } from "./ascent";
export { geometricQuantile } from "./quantile";
export { depthRegion, pointsOutside, regionSize, regionVertices } from "./regions/region";
export { centreOfRemainder, cutRemainder, prepareRemainder } from "./solid/centre";
export { meshIsSolid, meshTriangleCount, meshTriangles, meshVertexCount, meshVertices } from "./solid/mesh";
export { farColumn, solidRegion } from "./solid/region";
export { pointFromSpan, rowsInSpan, snapToValues, spanOfRows, spanSize } from "./solid/span";
export { toOwnUnits } from "./own-units";
