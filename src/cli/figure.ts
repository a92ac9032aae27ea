// Turns marks into a stand-alone SVG file.
import * as Plot from "@observablehq/plot";
import { DOMParser } from "linkedom";
import type { Label } from "../input/labels.js";
import { printable } from "./failure.js";

export interface Figure extends Pick<Plot.PlotOptions, "x" | "y"> {
  width: number;
  height: number;
  marks: Plot.Markish;
  /** The classes, in the order of their colours. */
  legend: readonly Label[];
  heading?: string;
}

/** The colours of Plot's default scheme; more classes than this take theirs from a ramp. */
const SCHEME_SIZE = 10;
const MARGIN_LEFT = 68;
const MARGIN_RIGHT = 24;
const HEADING_HEIGHT = 30;
const LEGEND_LINE = 20;
const MOST_LEGEND_LINES = 3;
const MOST_LETTERS = 24;
const LETTER_WIDTH = 7.5;
/** A legend entry's dot, and the space on either side of it. */
const SWATCH_WIDTH = 32;

interface Entry {
  /** None for the entry that counts those left out. */
  name?: Label;
  text: string;
  x: number;
  line: number;
}

/** Text that XML can hold. */
export function legible(text: string): string {
  return printable(text).replace(/[\uFFFE\uFFFF]/g, "\uFFFD");
}

export function toSvg({ legend, heading, marks, x, y, ...size }: Figure): string {
  const entries = layOut(legend, size.width - MARGIN_LEFT - MARGIN_RIGHT);
  const legendHeight = LEGEND_LINE * ((entries.at(-1)?.line ?? -1) + 1);
  const above = (dx: number, dy: number) => ({ frameAnchor: "top-left", lineAnchor: "middle", dx, dy }) as const;
  const legendMarks = entries.map(({ name, text, x, line }) => {
    const dy = line * LEGEND_LINE - legendHeight;
    const swatch = { ...above(x + 5, dy), r: 5, fill: { value: [name], scale: "color" } } as const;
    return [Plot.dot([name], swatch), Plot.text([text], above(x + 15, dy))];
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

/** Plot's own legends are HTML, which an SVG file cannot hold. */
function layOut(names: readonly Label[], width: number): Entry[] {
  const entries: Entry[] = [];
  let [x, line] = [0, 0];
  for (const [i, name] of names.entries()) {
    const letters = Array.from(String(name));
    const text = letters.length > MOST_LETTERS ? `${letters.slice(0, MOST_LETTERS - 1).join("")}…` : String(name);
    const room = SWATCH_WIDTH + LETTER_WIDTH * text.length;
    if (x > 0 && x + room > width) [x, line] = [0, line + 1];
    if (line === MOST_LEGEND_LINES) return [...entries, { text: `and ${names.length - i} more`, x, line }];
    entries.push({ name, text, x, line });
    x += room;
  }
  return entries;
}
