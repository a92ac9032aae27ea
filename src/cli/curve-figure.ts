// The figure of `plot --kind curves`. The curves are already a table, so it draws the library's boxplots directly.
import * as Plot from "@observablehq/plot";
import { findBoxplot, gridAxis } from "../analysis/curve-boxplot.js";
import type { Curves } from "../analysis/curves.js";
import type { FunctionalBoxplotOptions } from "../curves/boxplot.js";
import { counted, listed, show } from "../input/errors.js";
import { compareLabels, type Label } from "../input/labels.js";
import { bandOpacity } from "../plot/functional-boxplot.js";
import { note } from "./failure.js";
import { type Figure, legible } from "./figure.js";

/** More outliers than this in one boxplot would hide it, and more names would hide each other. */
const MOST_DRAWN = 100;
const MOST_NAMED = 12;
const MOST_TICKS = 12;
const BOX_COLOR = "#4269d0";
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
  const line = (y: Float64Array, style: Plot.LineOptions, plain = BOX_COLOR): Plot.Line =>
    Plot.line(grid, { x: grid, y, stroke: colored(grid.length, plain), strokeWidth: 1, ...style });
  const middle = curve(box.median);
  return [
    box.bands.map(({ lower, upper }) =>
      Plot.areaY(grid, {
        x: grid,
        y1: lower,
        y2: upper,
        fill: colored(grid.length, BOX_COLOR),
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
    placeNames(outliers.length <= MOST_NAMED ? outliers.map(curve) : [], middle, grid).map((place, i) =>
      Plot.text([legible(nameOf(outliers[i]))], {
        ...place,
        fill: colored(1, OUTLIER_COLOR),
        stroke: "white",
        fontSize: 11,
      }),
    ),
  ];
}

/** About the width and the height of a name, as shares of the figure's. */
const NAME_SIZE = [0.1, 0.05];

/** Each name goes where its curve is farthest from the median, and clear of the names before it if it can be. */
function placeNames(curves: Float64Array[], median: Float64Array, grid: number[]): Plot.TextOptions[] {
  const values = [median, ...curves].flatMap((curve) => [Math.min(...curve), Math.max(...curve)]);
  const [width, height] = [grid.at(-1)! - grid[0], Math.max(...values) - Math.min(...values)];
  const placed: [number, number][] = [];
  return curves.map((curve) => {
    const isClear = (t: number): boolean =>
      placed.every(
        ([x, y]) => Math.abs(grid[t] - x) > NAME_SIZE[0] * width || Math.abs(curve[t] - y) > NAME_SIZE[1] * height,
      );
    const farthestFirst = [...grid.keys()].sort(
      (a, b) => Math.abs(curve[b] - median[b]) - Math.abs(curve[a] - median[a]),
    );
    const t = farthestFirst.find(isClear) ?? farthestFirst[0];
    placed.push([grid[t], curve[t]]);
    const along = (grid[t] - grid[0]) / width;
    const textAnchor = along < NAME_SIZE[0] / 2 ? "start" : along > 1 - NAME_SIZE[0] / 2 ? "end" : "middle";
    return { x: [grid[t]], y: [curve[t]], dy: curve[t] > median[t] ? -8 : 8, textAnchor };
  });
}
