export { type Bagplot, bagplot } from "./bagplot.js";
export { type Contour, depthContours } from "./contours.js";
export type { Polygon, Vertex } from "./polygon.js";
export type { SpaceVertex, Triangle } from "./polyhedron.js";
export { geometricQuantile, type QuantileOptions, spatialMedian } from "./quantile.js";
export { type DepthRegion, depthRegions } from "./solids.js";
export { tukeyMedian, type TukeyMedianOptions } from "./tukey-median.js";
