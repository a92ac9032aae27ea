import * as Plot from "@observablehq/plot";
import { fitRegression } from "../regression/model.js";
import { colorsOf } from "./channels.js";
import { asVertices, type PlanarOptions, type Series, seriesOf, type Shape, whenScaled } from "./series.js";

export type RegressionLineOptions = PlanarOptions;

/**
 * The deepest regression line of y on x for each series, over the range of its x. It ends at the frame's edge where it
 * would leave it, as it does if it passes far from an outlier.
 *
 * @example regressionLine(stars, { x: "temperature", y: "light" })
 */
export function regressionLine(data: Plot.Data, options: RegressionLineOptions = {}): Plot.Line {
  const style = { ariaDescription: "deepest regression line", clip: "frame" } as const;
  const lines = whenScaled({ ...style, ...options, stroke: colorsOf(options).stroke, fill: "none" }, (facets, mark) =>
    asVertices(
      facets.map((facet) => seriesOf(facet, mark).flatMap(lineOf)),
      mark,
    ),
  );
  return Plot.line(data, lines);
}

/** A series with one value of x has no line. */
function lineOf({ rows, points, toPixels }: Series): Shape[] {
  const [x, y] = [0, 1].map((j) => Float64Array.from(rows, (_, i) => points.data[2 * i + j]));
  const ends = [Math.min, Math.max].map((pick) => x.reduce((end, value) => pick(end, value)));
  if (ends[0] === ends[1]) return [];
  const heights = fitRegression({ data: x, columns: 1 }, y).predict(ends.map((end) => [end]));
  return [{ vertices: ends.map((end, i) => toPixels([end, heights[i]])), rows }];
}
