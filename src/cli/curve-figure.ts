// The figure of `plot --kind curves`. The curves are already a table, so it draws the library's boxplots directly.
import * as Plot from "@observablehq/plot";
import { findBoxplot, gridAxis } from "../analysis/curve-boxplot.js";
import type { Curves } from "../analysis/curves.js";
import type { FunctionalBoxplotOptions } from "../curves/boxplot.js";
import { counted, listed, show } from "../input/errors.js";
import { compareLabels, type Label } from "../input/labels.js";
import { bandOpacity } from "../plot/functional-boxplot.js";
import { labelPlacer } from "../plot/layout.js";
import { note } from "./failure.js";
import { type Figure, legible, PLAIN_COLOR } from "./figure.js";

/** More outliers than this in one boxplot would hide it, and more names would hide each other. */
const MOST_DRAWN = 100;
const MOST_NAMED = 12;
const MOST_TICKS = 12;
const OUTLIER_COLOR = "#d1432f";

type Options = Pick<FunctionalBoxplotOptions, "notion" | "factor"> & { shares: number[]; fence?: boolean };

/** `labels` has each curve's class, if there is to be a boxplot for each. */
export function curveFigure(
  curves: Curves,
  labels: (Label | null)[] | undefined,
  options: Options,
): Omit<Figure, "width" | "height"> {
  const legend = [...new Set(labels)].filter((label) => label !== null).sort(compareLabels);
  const all = Array.from({ length: curves.values.rows }, (_, i) => i);
  const marks = labels
    ? legend.map((label) =>
        boxplotOf(
          curves,
          all.filter((i) => labels[i] === label),
          options,
          label,
        ),
      )
    : boxplotOf(curves, all, options);
  const [x, y] = [curves.long?.time, curves.long?.value].map((name) => ({
    grid: true,
    label: name ? legible(name) : null,
  }));
  return { marks, legend, x: { ...x, ...ticksOf(curves) }, y };
}

/** The axis shows the grid as the table wrote it. */
function ticksOf(curves: Curves): Plot.ScaleOptions {
  const axis = gridAxis(curves);
  // Years and wavelengths read better without thousands separators.
  if (axis === "numbers") return { tickFormat: (at: number) => String(at) };
  if (axis === "dates") return { type: "utc" };
  const [{ names }, { grid }] = [curves.frame, curves.values];
  const ticks = grid.filter((_, t) => t % Math.ceil(grid.length / MOST_TICKS) === 0);
  return { ticks, tickFormat: (at: number) => legible(names[grid.indexOf(at)]) };
}

function boxplotOf(curves: Curves, rows: number[], { fence, ...options }: Options, label?: Label): Plot.Markish {
  const within = label === undefined ? "" : `in ${show(label)}, `;
  const boxplot = findBoxplot(curves, rows, options, (message) => note(within + message));
  if (!boxplot) return null;
  const { box, points, grid, members } = boxplot;
  const nameOf = (k: number): string => curves.nameOf(members[k]);
  const outliers = box.outliers.toSorted((a, b) => box.depths[a] - box.depths[b]).slice(0, MOST_DRAWN);
  const thinned = outliers.length < box.outliers.length ? ` The ${MOST_DRAWN} least deep are drawn.` : "";
  const found =
    outliers.length > 0
      ? `${counted(box.outliers.length, "outlier")}: ${listed(box.outliers.map(nameOf))}`
      : "no outliers";
  note(
    `${within}the median of ${counted(members.length, "curve")} is ${show(nameOf(box.median))}; ${found}.${thinned}`,
  );

  const curve = (k: number): Float64Array => points.data.subarray(k * grid.length, (k + 1) * grid.length);
  const colored = (count: number, plain: string): Plot.ChannelValueSpec =>
    label === undefined ? plain : { value: new Array<Label>(count).fill(label), scale: "color" };
  const line = (y: Float64Array, style: Plot.LineOptions, plain = PLAIN_COLOR): Plot.Line =>
    Plot.line(grid, { x: grid, y, stroke: colored(grid.length, plain), strokeWidth: 1, ...style });
  const middle = curve(box.median);
  const named = outliers.length <= MOST_NAMED ? outliers : [];
  const names = named.map((k) => legible(nameOf(k)));
  return [
    box.bands.map(({ lower, upper }) =>
      Plot.areaY(grid, {
        x: grid,
        y1: lower,
        y2: upper,
        fill: colored(grid.length, PLAIN_COLOR),
        fillOpacity: bandOpacity(box.bands.length),
        ariaDescription: "band",
      }),
    ),
    [box.whiskers.lower, box.whiskers.upper].map((edge) =>
      line(edge, { strokeOpacity: 0.6, ariaDescription: "whisker" }),
    ),
    fence
      ? [box.fence.lower, box.fence.upper].map((edge) =>
          line(edge, { strokeDasharray: "2 5", ariaDescription: "fence" }),
        )
      : null,
    outliers.map((k) =>
      line(
        curve(k),
        { strokeDasharray: "5 3", title: () => legible(nameOf(k)), ariaDescription: "outlier" },
        OUTLIER_COLOR,
      ),
    ),
    line(middle, { strokeWidth: 2.5, title: () => legible(nameOf(box.median)), ariaDescription: "median" }),
    placeNames(named.map(curve), names, middle, grid).map((place, i) =>
      Plot.text([names[i]], {
        ...place,
        fill: colored(1, OUTLIER_COLOR),
        stroke: "white",
        fontSize: 11,
      }),
    ),
  ];
}

/** About the frame of a figure of the default size, in pixels. Its true scales are not known until it is drawn. */
const FRAME = { width: 600, height: 320 };
/** In pixels, from a curve to the middle of its name. */
const NAME_LIFT = 8;

/** Each name goes where its curve is farthest from the median, and clear of the names before it if it can be. */
function placeNames(curves: Float64Array[], names: string[], median: Float64Array, grid: number[]): Plot.TextOptions[] {
  const values = [median, ...curves].flatMap((curve) => [Math.min(...curve), Math.max(...curve)]);
  const across = FRAME.width / (grid.at(-1)! - grid[0]);
  const up = FRAME.height / (Math.max(...values) - Math.min(...values));
  const place = labelPlacer(FRAME);
  return curves.map((curve, i) => {
    const distance = (t: number): number => Math.abs(curve[t] - median[t]);
    const farthestFirst = [...grid.keys()].sort((a, b) => distance(b) - distance(a));
    const pixels = farthestFirst.map(
      (t) => [across * (grid[t] - grid[0]), up * curve[t] + (curve[t] > median[t] ? NAME_LIFT : -NAME_LIFT)] as const,
    );
    const [x, y] = place(names[i], pixels) ?? pixels[0];
    return { x: [grid[0] + x / across], y: [y / up] };
  });
}
