import * as Plot from "@observablehq/plot";
import { depthContours as findContours } from "../summary/contours.js";
import { colorsOf } from "./channels.js";
import { CONTOUR_LEVELS, LABEL_STYLE, labelPlacer } from "./layout.js";
import { asVertices, oncePerPlot, type PlanarOptions, seriesOf, whenScaled } from "./series.js";

export interface ContourOptions extends PlanarOptions {
  /** The depths to draw, each in (0, 1]. By default, 0.01, 0.05, 0.1, 0.2, 0.3 and 0.4. */
  levels?: readonly number[];
  /** Whether to write its depth on each contour that has room for it. By default none is written. */
  labels?: boolean;
}

/**
 * The regions of halfspace depth of each series, darker where they are deeper.
 *
 * @example depthContours(iris, { x: "sepal_length", y: "sepal_width", stroke: "class", labels: true })
 */
export function depthContours(data: Plot.Data, options?: ContourOptions & { labels?: false }): Plot.Line;
/** The same with `labels`, which are a mark of their own. */
export function depthContours(data: Plot.Data, options?: ContourOptions): Plot.Line | Plot.CompoundMark;
export function depthContours(data: Plot.Data, given: ContourOptions = {}): Plot.Line | Plot.CompoundMark {
  const { levels = CONTOUR_LEVELS, labels = false, ...options } = given;
  const colors = colorsOf(options);
  const trace = oncePerPlot((facet, mark) =>
    seriesOf(facet, mark).flatMap(({ rows, points, toPixels }) =>
      findContours(points, levels).map(({ polygon }, k) => ({
        vertices: polygon.map(toPixels),
        rows: [rows[0]],
        text: String(levels[k]),
      })),
    ),
  );
  const style = { ariaDescription: "depth contours", fillOpacity: 0.1, strokeWidth: 1, strokeOpacity: 0.7 };
  const outlines = whenScaled({ ...style, ...options, ...colors }, (facets, mark) =>
    asVertices(trace(facets, mark), mark),
  );
  const lines = Plot.line(data, { ...outlines, curve: "linear-closed" });
  if (!labels) return lines;

  const { x, y, z, fx, fy, facet, filter } = options;
  const clip = Boolean(options.clip);
  const fill = colors.stroke === "none" ? colors.fill : colors.stroke;
  const own = { x, y, z, fx, fy, facet, filter, clip, fill, ...LABEL_STYLE, ariaDescription: "contour levels" };
  const texts = whenScaled(own, (facets, mark) => {
    const placed = trace(facets, mark).map((contours) => {
      const place = labelPlacer(mark.dimensions);
      return contours.flatMap((contour) => {
        const highestFirst = contour.vertices.toSorted((a, b) => a[1] - b[1]);
        const spot = place(contour.text, highestFirst);
        return spot ? { ...contour, vertices: [spot] } : [];
      });
    });
    const update = asVertices(placed, mark);
    return { ...update, channels: { ...update.channels, text: { value: placed.flat().map(({ text }) => text) } } };
  });
  return Plot.marks(lines, Plot.text(data, { ...texts, text: () => "" }));
}
