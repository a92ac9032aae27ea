import * as Plot from "@observablehq/plot";
import {
  type Envelope,
  type FunctionalBoxplot,
  functionalBoxplot as findBoxplot,
  type FunctionalBoxplotOptions,
} from "../curves/boxplot.js";
import type { Vertex } from "../summary/polygon.js";
import { colorsOf } from "./channels.js";
import { type CurveChannels, gatherCurves, type GatheredCurves } from "./curves.js";
import {
  asVertices,
  coordinatesOn,
  drawnRows,
  groupRows,
  oncePerPlot,
  type ScaledMark,
  type Shape,
  type Update,
  whenScaled,
} from "./series.js";

export interface FunctionalBoxplotMarkOptions
  extends Plot.MarkOptions, CurveChannels, Pick<FunctionalBoxplotOptions, "notion" | "factor"> {
  /** The share of the deepest curves in each band: `[0.5]` by default, or such as `[0.25, 0.5, 0.9]` for a fan chart. */
  shares?: number[];
  /** Whether to draw the fence, as dashed lines. By default it is not drawn. */
  fence?: boolean;
  /** The colour of the outliers. By default it is that of their boxplot. */
  outlierStroke?: Plot.ChannelValueSpec;
}

/** Nested bands add up, so each of several is lighter than a lone one. */
export const bandOpacity = (bands: number): number => 0.6 / (bands + 1);

interface Summary extends GatheredCurves {
  box: FunctionalBoxplot;
  /** One row of each curve, from which a band takes its colour. */
  firstRows: number[];
  toPixels(values: Float64Array): Vertex[];
}

/**
 * The boxplot of some curves in long form: a band around the deeper half, the median curve, whiskers and the outliers. A
 * `fill` or `stroke` beside `z` makes a boxplot for each colour. Tips and titles apply to the curves that are drawn.
 *
 * @example functionalBoxplot(heights, { x: "age", y: "height", z: "child", fill: "sex", tip: true })
 */
export function functionalBoxplot(data: Plot.Data, options: FunctionalBoxplotMarkOptions): Plot.CompoundMark {
  const { notion, factor, shares = [0.5], fence = false, outlierStroke, ...style } = options;
  const { title, href, tip, channels, fillOpacity = bandOpacity(shares.length), ...rest } = style;
  const { fill, stroke } = colorsOf(options);
  const color = stroke === "none" ? fill : stroke;
  // A colour that only names the curves does not split them into groups.
  const colorsCurves = options.z == null || options.z === color;
  const boxColors =
    colorsCurves && !isConstant(color) ? { fill: "currentColor", stroke: "currentColor" } : { fill, stroke: color };
  const z = options.z ?? (isConstant(color) ? undefined : (color as Plot.ChannelValue));

  // The bands come first, so it is their channels that are read.
  const summarize = oncePerPlot((facet, mark): Summary[] => {
    const { fill, stroke } = mark.channels;
    const groups = groupRows(drawnRows(facet, mark), (i) => (fill ?? stroke)?.value[i]?.valueOf());
    return groups.flatMap((rows) => summaryOf(rows, mark, { notion, factor, shares }));
  });

  function envelopes(name: string, pick: (summary: Summary) => Vertex[][], own: Plot.LineOptions): Plot.Line {
    const drawn = { ariaDescription: name, ...rest, z, ...boxColors, ...own };
    const shapesOf = (summary: Summary): Shape[] =>
      pick(summary).map((vertices) => ({ vertices, rows: summary.firstRows }));
    return Plot.line(
      data,
      whenScaled(
        drawn,
        (facets, mark) =>
          asVertices(
            summarize(facets, mark).map((facet) => facet.flatMap(shapesOf)),
            mark,
          ),
        true,
      ),
    );
  }

  function curves(name: string, pick: (summary: Summary) => number[], own: Plot.LineOptions): Plot.Line {
    const drawn = { ariaDescription: name, ...rest, z, fill: "none", stroke: color, title, href, channels, ...own };
    return Plot.line(
      data,
      whenScaled(
        drawn,
        (facets, mark) =>
          asLines(
            summarize(facets, mark).map((facet) =>
              facet.flatMap((summary) => pick(summary).map((k) => summary.curves[k])),
            ),
            mark,
          ),
        true,
      ),
    );
  }

  const edges = (summary: Summary, { lower, upper }: Envelope): Vertex[][] =>
    [lower, upper].map((edge) => summary.toPixels(edge));
  const outline = ([lower, upper]: Vertex[][]): Vertex[] => [...lower, ...upper.reverse()];
  const median = ({ box, kept }: Summary): number[] => [kept[box.median]];
  const outliers = ({ box, kept }: Summary): number[] => box.outliers.map((i) => kept[i]);
  const width = (share: number): number => share * (typeof options.strokeWidth === "number" ? options.strokeWidth : 1);
  const thin = { fill: "none", strokeWidth: width(1) };
  return Plot.marks(
    envelopes("bands", (summary) => summary.box.bands.map((band) => outline(edges(summary, band))), {
      curve: "linear-closed",
      stroke: "none",
      fillOpacity,
    }),
    envelopes("whiskers", (summary) => edges(summary, summary.box.whiskers), {
      ...thin,
      strokeOpacity: options.strokeOpacity ?? 0.5,
    }),
    fence
      ? envelopes("fence", (summary) => edges(summary, summary.box.fence), {
          ...thin,
          strokeDasharray: "2 5",
          clip: true,
        })
      : null,
    curves("incomplete", incomplete, { ...thin, strokeDasharray: "1 3" }),
    curves("outliers", outliers, { strokeWidth: width(1.25), strokeDasharray: "5 3", stroke: outlierStroke ?? color }),
    curves("median", median, { strokeWidth: width(2.5) }),
    // One unseen mark carries the tips, or a median and an outlier could each show one at once.
    tip
      ? curves("tips", (summary) => [median, outliers, incomplete].flatMap((pick) => pick(summary)), {
          tip,
          strokeOpacity: 0,
        })
      : null,
  );
}

/** Plot takes a string for a colour if it can, and otherwise for a field. */
function isConstant(color: Plot.ChannelValueSpec | undefined): boolean {
  return !("stroke" in (Plot.dot([], { stroke: color }) as unknown as ScaledMark).channels);
}

/** Nothing if no curve reaches the grid. */
function summaryOf(rows: number[], mark: ScaledMark, options: FunctionalBoxplotOptions): Summary[] {
  const [x, y] = [coordinatesOn(mark.x), coordinatesOn(mark.y)];
  const { channels } = mark;
  const gathered = gatherCurves(
    rows,
    channels.z?.value,
    (i) => x.read(channels.x.value[i]),
    (i) => y.read(channels.y.value[i]),
  );
  const { points, grid, curves, kept } = gathered;
  if (kept.length === 0) return [];
  const toPixels = (values: Float64Array): Vertex[] => grid.map((time, t) => [x.toPixel(time), y.toPixel(values[t])]);
  return [
    {
      ...gathered,
      box: findBoxplot(points, { ...options, grid }),
      firstRows: curves.map(([first]) => first),
      toPixels,
    },
  ];
}

function incomplete({ curves, kept }: Summary): number[] {
  const isKept = new Set(kept);
  return curves.flatMap((_, k) => (isKept.has(k) ? [] : k));
}

/** Keeps the rows of each facet's curves, and gives each curve a line of its own, although two groups may share a name. */
function asLines(facets: number[][][], { channels, data }: ScaledMark): Update {
  const lines = new Array<number>(data.length);
  for (const rows of facets.flat()) for (const row of rows) lines[row] = rows[0];
  return { facets: facets.map((facet) => facet.flat()), channels: { z: { value: lines, source: channels.z ?? null } } };
}
