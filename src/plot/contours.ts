import * as Plot from "@observablehq/plot";
import { depthContours as findContours } from "../summary/contours.js";
import { colorsOf } from "./channels.js";
import { asVertices, type PlanarOptions, seriesOf, whenScaled } from "./series.js";

export interface ContourOptions extends PlanarOptions {
  /** The depths to draw, each in (0, 1]. By default, 0.01, 0.05, 0.1, 0.2, 0.3 and 0.4. */
  levels?: readonly number[];
}

/** From near the hull to near the median, about evenly spaced on normal data. */
const LEVELS = [0.01, 0.05, 0.1, 0.2, 0.3, 0.4];

/**
 * The regions of halfspace depth of each series, darker where they are deeper.
 *
 * @example depthContours(iris, { x: "sepal_length", y: "sepal_width", stroke: "class" })
 */
export function depthContours(data: Plot.Data, { levels = LEVELS, ...options }: ContourOptions = {}): Plot.Line {
  const style = { ariaDescription: "depth contours", fillOpacity: 0.1, strokeWidth: 1, strokeOpacity: 0.7 };
  const outlines = whenScaled({ ...style, ...options, ...colorsOf(options) }, (facets, mark) => {
    const shapes = facets.map((facet) =>
      seriesOf(facet, mark).flatMap(({ rows, points, toPixels }) =>
        findContours(points, levels).map(({ polygon }) => ({ vertices: polygon.map(toPixels), rows: [rows[0]] })),
      ),
    );
    return asVertices(shapes, mark);
  });
  return Plot.line(data, { ...outlines, curve: "linear-closed" });
}
