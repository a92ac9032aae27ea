export { type Bagplot, bagplot } from "./bagplot.js";
export { type Contour, depthContours } from "./contours.js";
export type { Polygon, Vertex } from "./polygon.js";
export { geometricQuantile, type QuantileOptions, spatialMedian } from "./quantile.js";
export { tukeyMedian } from "./tukey-median.js";
