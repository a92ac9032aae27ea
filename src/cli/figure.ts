// Turns marks into a stand-alone SVG file.
import * as Plot from "@observablehq/plot";
import { DOMParser } from "linkedom";
import type { Label } from "../input/labels.js";
import { layOutLegend, LEGEND, type LegendEntry } from "../plot/layout.js";
import { printable } from "./failure.js";

export interface Figure extends Pick<Plot.PlotOptions, "x" | "y"> {
  width: number;
  height: number;
  marks: Plot.Markish;
  /** The classes, in the order of their colours. */
  legend: readonly Label[];
  heading?: string;
}

/** For data without classes: the first colour of Plot's default scheme. */
export const PLAIN_COLOR = "#4269d0";

/** The colours of Plot's default scheme; more classes than this take theirs from a ramp. */
const SCHEME_SIZE = 10;
const MARGIN_LEFT = 68;
const MARGIN_RIGHT = 24;
const HEADING_HEIGHT = 30;
const MOST_LEGEND_LINES = 3;

/** Text that XML can hold. */
export function legible(text: string): string {
  return printable(text).replace(/[\uFFFE\uFFFF]/g, "\uFFFD");
}

export function toSvg({ legend, heading, marks, x, y, ...size }: Figure): string {
  const entries = legendEntries(legend, size.width - MARGIN_LEFT - MARGIN_RIGHT);
  const legendHeight = LEGEND.line * ((entries.at(-1)?.line ?? -1) + 1);
  const above = (dx: number, dy: number) => ({ frameAnchor: "top-left", lineAnchor: "middle", dx, dy }) as const;
  const legendMarks = entries.map(({ name, text, x, line }) => {
    const dy = line * LEGEND.line - legendHeight;
    const swatch = { ...above(x + LEGEND.dot, dy), r: LEGEND.dot, fill: { value: [name], scale: "color" } } as const;
    return [Plot.dot([name], swatch), Plot.text([text], above(x + LEGEND.text, dy))];
  });
  const axis = { inset: 10, labelAnchor: "center", labelArrow: "none", tickSpacing: 60, tickSize: 4 } as const;
  const svg = Plot.plot({
    ...size,
    document: new DOMParser().parseFromString("<svg/>", "image/svg+xml") as unknown as Document,
    marginTop: 18 + legendHeight + (heading ? HEADING_HEIGHT : 0),
    marginRight: MARGIN_RIGHT,
    marginBottom: 52,
    marginLeft: MARGIN_LEFT,
    x: { ...axis, labelOffset: 42, ...x },
    y: { ...axis, labelOffset: MARGIN_LEFT - 6, ...y },
    color: { type: "ordinal", domain: legend, scheme: legend.length > SCHEME_SIZE ? "turbo" : "observable10" },
    marks: [
      marks,
      legendMarks,
      heading
        ? Plot.text([heading], { ...above(0, -legendHeight - HEADING_HEIGHT + 2), fontSize: 16, fontWeight: 600 })
        : null,
    ],
  });
  svg.setAttribute("xmlns", "http://www.w3.org/2000/svg");
  svg.setAttribute("style", "font-size: 12px; color: #1f2430; background: white");
  return `${svg.outerHTML}\n`;
}

/** Plot's own legends are HTML, which an SVG file cannot hold. A last entry without a `name` counts those left out. */
function legendEntries(names: readonly Label[], width: number): (LegendEntry & { name?: Label })[] {
  const entries = layOutLegend(names.map(String), width).map((entry, k) => ({ ...entry, name: names[k] }));
  const shown = entries.filter(({ line }) => line < MOST_LEGEND_LINES);
  const more = { text: `and ${names.length - shown.length} more`, x: 0, line: MOST_LEGEND_LINES };
  return shown.length < names.length ? [...shown, more] : shown;
}
