import * as Plot from "@observablehq/plot";
import { directionalOutlyingness } from "../curves/outlyingness.js";
import { InputError } from "../input/errors.js";
import { positionOf } from "../input/frame/header-grid.js";
import { findOutliers } from "../outliers/find.js";
import { outlierMethod } from "../outliers/methods.js";
import { asNumber, longForm, readChannel } from "./channels.js";
import { type CurveChannels, gatherCurves } from "./curves.js";

export interface MagnitudeShapeOptions extends Omit<Plot.DotOptions, "x" | "y" | "z">, CurveChannels {
  /** Says which curve a row belongs to. */
  z: Plot.ChannelValue;
  /** The share of good curves to colour as outliers; 0.01 by default. */
  falseAlarmRate?: number;
}

/** A dot is drawn for one row of each curve. These have that row's values, and no others. */
interface Dots {
  means: number[];
  variations: number[];
  kinds: string[];
  facets: number[][];
}

/**
 * A dot for each of some curves in long form (Dai and Genton 2018). One that is too high or too low lies far to the right
 * or left, and one of an odd shape lies high. Unless `fill` or `stroke` is given, the colour is what `findOutliers` says
 * of the curve: "inlier", "magnitude" or "shape".
 *
 * @example magnitudeShapePlot(loads, { x: "hour", y: "load", z: "day", tip: true })
 */
export function magnitudeShapePlot(data: Plot.Data, options: MagnitudeShapeOptions): Plot.Dot {
  const { x, y, z, falseAlarmRate, channels, ...style } = options ?? {};
  if (x == null || y == null || z == null)
    throw new InputError("options", 'curves need x, y and z, such as { x: "hour", y: "load", z: "day" }.');

  // Plot runs a mark's transform before it reads its channels.
  let dots: Dots;
  const column = (key: keyof Dots, label: string): Plot.ChannelTransform => ({ transform: () => dots[key], label });
  const kind = column("kinds", "Kind");
  const hasColor = style.fill !== undefined || style.stroke !== undefined;
  const drawn = {
    ...(!hasColor && { fill: kind }),
    ...style,
    x: column("means", "Mean outlyingness"),
    y: column("variations", "Variation of outlyingness"),
    channels: { curve: longForm(z), ...(hasColor && { kind }), ...channels },
  };
  return Plot.dot(
    data,
    Plot.transform(drawn as Plot.DotOptions, (data, facets) => {
      dots = placeDots(data, facets, { x, y, z, falseAlarmRate });
      return { data, facets: dots.facets };
    }),
  );
}

function placeDots(data: Plot.Data, facets: number[][], { x, y, z, falseAlarmRate }: MagnitudeShapeOptions): Dots {
  const [times, names] = [positionsIn(readChannel(data, x, "x")), readChannel(data, z, "z")];
  const values = readChannel(data, y, "y").map(asNumber);
  const [means, variations] = [0, 1].map(() => values.map(() => NaN));
  const kinds = values.map(() => "inlier");

  const dotsByFacet = facets.map((facet) => {
    const rows = Array.from(facet).filter((i) => Number.isFinite(times[i] + values[i]));
    if (rows.length === 0) return [];
    const { points, grid, curves, kept } = gatherCurves(
      rows,
      names,
      (i) => times[i],
      (i) => values[i],
    );
    const { mean, variation } = directionalOutlyingness(points, { grid });
    const canScreen = kept.length >= outlierMethod("curves").fewestRows(grid.length);
    const found = canScreen ? findOutliers(points, { method: "curves", grid, falseAlarmRate }) : undefined;
    const faults = new Map(found?.indices.map((k, place) => [k, found.kinds![place]]));
    return kept.map((curve, k) => {
      // A curve that is in several facets has another of its rows for each.
      const row = curves[curve].find((i) => Number.isNaN(means[i])) ?? curves[curve][0];
      [means[row], variations[row], kinds[row]] = [mean[k], variation[k], faults.get(k) ?? "inlier"];
      return row;
    });
  });
  return { means, variations, kinds, facets: dotsByFacet };
}

/** Numbers and dates are themselves. Names such as months and times of day are read, and other names count up. */
function positionsIn(cells: unknown[]): number[] {
  const byName = new Map<string, number>();
  return cells.map((cell) => {
    if (typeof cell !== "string") return asNumber(cell);
    if (!byName.has(cell)) byName.set(cell, cell === "" ? NaN : (positionOf(cell)?.value ?? byName.size));
    return byName.get(cell)!;
  });
}
