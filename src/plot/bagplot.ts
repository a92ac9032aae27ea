import * as Plot from "@observablehq/plot";
import { type Bagplot, bagplot as findBagplot } from "../summary/bagplot.js";
import type { Polygon, Vertex } from "../summary/polygon.js";
import { colorsOf, isMissing } from "./channels.js";
import { LABEL_STYLE, labelPlacer } from "./layout.js";
import {
  asVertices,
  oncePerPlot,
  type PlanarOptions,
  type ScaledMark,
  type Series,
  seriesOf,
  type Shape,
  whenScaled,
} from "./series.js";

export interface BagplotOptions extends PlanarOptions {
  /** Whether to draw the fence, as a dashed line. By default it is not drawn. */
  fence?: boolean;
  /** The radius of an outlier's dot: 3 pixels by default, or a channel. */
  r?: Plot.DotOptions["r"];
  /** A channel of names, to write above the outliers. The farthest are named first, as long as there is room. */
  text?: Plot.ChannelValue;
}

/** Light enough for dots and other series to show through. The loop has a quarter of it. */
const BAG_OPACITY = 0.4;
/** More names than this in a facet would hide the picture. */
const MOST_NAMED = 20;
/** In pixels: enough to clear an outlier's dot. */
const NAME_LIFT = 10;

type Summary = Series & Bagplot;

/**
 * The bagplot of each series: a dark bag around the median, a light loop, and a dot for each outlier. `title`, `href`,
 * `tip` and `channels` apply to the outliers.
 *
 * @example bagplot(iris, { x: "sepal_length", y: "sepal_width", fill: "class" })
 */
export function bagplot(data: Plot.Data, options: BagplotOptions = {}): Plot.CompoundMark {
  const { fence = false, r = 3, fillOpacity = BAG_OPACITY, title, href, tip, channels, text, ...rest } = options;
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
  const { x, y, z, fx, fy, facet, filter } = options;
  const nameStyle = { x, y, z, fx, fy, facet, filter, text, fill: color, dy: -NAME_LIFT, ...LABEL_STYLE };
  const names = whenScaled({ ariaDescription: "outlier names", ...nameStyle }, (facets, mark) =>
    asVertices(
      summarize(facets, mark).map((summaries) => placeNames(summaries, mark)),
      mark,
    ),
  );
  return Plot.marks(
    Plot.line(data, loop),
    Plot.line(data, bag),
    fence ? Plot.line(data, dashes) : null,
    Plot.dot(data, outliers),
    Plot.dot(data, median),
    text == null ? null : Plot.text(data, names),
  );
}

function placeNames(summaries: Summary[], { x, y, channels, dimensions }: ScaledMark): Shape[] {
  const outliers = summaries.flatMap(({ rows, outliers, median, toPixels }) => {
    const [left, top] = toPixels(median);
    return outliers.map((i) => {
      const pixel: Vertex = [x.scale(channels.x.value[rows[i]]), y.scale(channels.y.value[rows[i]])];
      return { row: rows[i], pixel, square: (pixel[0] - left) ** 2 + (pixel[1] - top) ** 2 };
    });
  });
  const place = labelPlacer(dimensions);
  return outliers
    .filter(({ row }) => !isMissing(channels.text.value[row]))
    .sort((a, b) => b.square - a.square)
    .slice(0, MOST_NAMED)
    .flatMap(({ row, pixel }) => {
      const spot = place(String(channels.text.value[row]), [pixel]);
      return spot ? { vertices: [spot], rows: [row] } : [];
    });
}
