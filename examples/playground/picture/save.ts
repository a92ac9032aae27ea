// A chart as a PNG file, with its legend above it.
import { layOutLegend, LEGEND } from "#datadepth/plot/layout.js";
import { download } from "../controls.js";
import type { Chart } from "./chart.js";
import { colorOf } from "./colors.js";
import { FONT, MARGIN } from "./painter.js";

/** Enough pixels for print. */
const DENSITY = 3;

export function saveFigure(chart: Chart, name: string): void {
  const { clientWidth: width, clientHeight: height } = chart.canvas;
  const [picture, figure] = [0, 1].map(() => document.createElement("canvas"));
  chart.drawOn(picture, DENSITY);
  const context = figure.getContext("2d")!;
  context.font = FONT;

  const { cloud, layer } = chart.scene!;
  const names = cloud.classes.names.length > 1 ? cloud.classes.names : [];
  const scale = layer?.peak ? [`Greatest depth: ${layer.peak}`] : [];
  const legend = layOutLegend([...names, ...scale], width - MARGIN.left, (text) => context.measureText(text).width);

  const top = legend.length > 0 ? (legend.at(-1)!.line + 1.5) * LEGEND.line : 0;
  Object.assign(figure, { width: DENSITY * width, height: DENSITY * (top + height + MARGIN.top) });
  context.scale(DENSITY, DENSITY);
  Object.assign(context, { font: FONT, textBaseline: "middle", fillStyle: chart.inks.paper });
  context.fillRect(0, 0, figure.width, figure.height);
  context.drawImage(picture, 0, top, width, height);
  legend.forEach(({ text, x, line }, label) => {
    const [left, middle] = [MARGIN.left + x, (line + 1) * LEGEND.line];
    context.fillStyle = colorOf(label);
    context.beginPath();
    context.arc(left + LEGEND.dot, middle, LEGEND.dot, 0, 2 * Math.PI);
    if (label < names.length) context.fill();
    context.fillStyle = chart.inks.text;
    context.fillText(text, left + LEGEND.text, middle);
  });
  figure.toBlob((png) => png && download(name, png));
}
