// A chart as a PNG file, with its legend above it.
import { download } from "../controls.js";
import { shortened } from "../format.js";
import type { Chart } from "./chart.js";
import { colorOf } from "./colors.js";
import { FONT, MARGIN } from "./painter.js";

/** Enough pixels for print. */
const DENSITY = 3;
const LINE_HEIGHT = 20;
/** A legend entry's dot, and the space on either side of it. */
const SWATCH_WIDTH = 32;
const MOST_LETTERS = 30;

export function saveFigure(chart: Chart, name: string): void {
  const { clientWidth: width, clientHeight: height } = chart.canvas;
  const [picture, figure] = [0, 1].map(() => document.createElement("canvas"));
  chart.drawOn(picture, DENSITY);
  const context = figure.getContext("2d")!;
  context.font = FONT;

  const { cloud, layer } = chart.scene!;
  const names = cloud.classes.names.length > 1 ? cloud.classes.names : [];
  const scale = layer?.peak ? [`Strongest colour: depth ${layer.peak}`] : [];
  let [x, y] = [MARGIN.left, LINE_HEIGHT];
  const legend = [...names, ...scale].map((name) => {
    const text = shortened(name, MOST_LETTERS);
    const room = SWATCH_WIDTH + context.measureText(text).width;
    if (x + room > width) [x, y] = [MARGIN.left, y + LINE_HEIGHT];
    x += room;
    return { text, left: x - room, top: y };
  });

  const top = legend.length > 0 ? y + LINE_HEIGHT / 2 : 0;
  Object.assign(figure, { width: DENSITY * width, height: DENSITY * (top + height + MARGIN.top) });
  context.scale(DENSITY, DENSITY);
  Object.assign(context, { font: FONT, textBaseline: "middle", fillStyle: chart.inks.paper });
  context.fillRect(0, 0, figure.width, figure.height);
  context.drawImage(picture, 0, top, width, height);
  legend.forEach(({ text, left, top }, label) => {
    context.fillStyle = colorOf(label);
    context.beginPath();
    context.arc(left + 5, top, 5, 0, 2 * Math.PI);
    if (label < names.length) context.fill();
    context.fillStyle = chart.inks.text;
    context.fillText(text, left + 15, top);
  });
  figure.toBlob((png) => png && download(name, png));
}
