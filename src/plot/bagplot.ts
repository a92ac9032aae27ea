import * as Plot from "@observablehq/plot";
import { type Bagplot, bagplot as findBagplot } from "../summary/bagplot.js";
import type { Polygon } from "../summary/polygon.js";
import { colorsOf } from "./channels.js";
import { asVertices, oncePerPlot, type PlanarOptions, type Series, seriesOf, whenScaled } from "./series.js";

export interface BagplotOptions extends PlanarOptions {
  /** Whether to draw the fence, as a dashed line. By default it is not drawn. */
  fence?: boolean;
  /** The radius of an outlier's dot: 3 pixels by default, or a channel. */
  r?: Plot.DotOptions["r"];
}

/** Light enough for dots and other series to show through. The loop has a quarter of it. */
const BAG_OPACITY = 0.4;

type Summary = Series & Bagplot;

/**
 * The bagplot of each series: a dark bag around the median, a light loop, and a dot for each outlier. `title`, `href`,
 * `tip` and `channels` apply to the outliers.
 *
 * @example bagplot(iris, { x: "sepal_length", y: "sepal_width", fill: "class" })
 */
export function bagplot(data: Plot.Data, options: BagplotOptions = {}): Plot.CompoundMark {
  const { fence = false, r = 3, fillOpacity = BAG_OPACITY, title, href, tip, channels, ...rest } = options;
  const shared = { ...rest, ...colorsOf(options) };
  const color = shared.stroke === "none" ? shared.fill : shared.stroke;

  const summarize = oncePerPlot((facet, mark): Summary[] =>
    seriesOf(facet, mark).map((one) => ({ ...one, ...findBagplot(one.points) })),
  );

  function part<Style>(name: string, pick: (summary: Summary) => Polygon, style: Style): PlanarOptions & Style {
    return whenScaled({ ariaDescription: name, ...shared, ...style }, (facets, mark) => {
      const shapes = summarize(facets, mark).map((facet) =>
        facet.map((summary) => ({ vertices: pick(summary).map(summary.toPixels), rows: [summary.rows[0]] })),
      );
      return asVertices(shapes, mark);
    });
  }

  const outline = { curve: "linear-closed", strokeWidth: options.strokeWidth ?? 1 } as const;
  const loopOpacity = (typeof fillOpacity === "number" ? fillOpacity : BAG_OPACITY) / 4;
  const loopStyle = { ...outline, fillOpacity: loopOpacity, strokeOpacity: options.strokeOpacity ?? 0.5 };
  const fenceStyle = { ...outline, fill: "none", stroke: color, strokeDasharray: "3 4", clip: true };
  const medianStyle = { r: 4, fill: color, stroke: "var(--plot-background)", strokeWidth: 1.5 };
  const outlierStyle = { ariaDescription: "outliers", r, fill: "none", stroke: color, title, href, tip, channels };
  const loop = part("loop", (summary) => summary.loop, loopStyle);
  const bag = part("bag", (summary) => summary.bag, { ...outline, fillOpacity });
  const dashes = part("fence", (summary) => summary.fence, fenceStyle);
  const median = part("median", (summary) => [summary.median], medianStyle);
  const outliers = whenScaled({ ...shared, ...outlierStyle }, (facets, mark) => ({
    facets: summarize(facets, mark).map((facet) => facet.flatMap(({ rows, outliers }) => outliers.map((i) => rows[i]))),
  }));
  return Plot.marks(
    Plot.line(data, loop),
    Plot.line(data, bag),
    fence ? Plot.line(data, dashes) : null,
    Plot.dot(data, outliers),
    Plot.dot(data, median),
  );
}
