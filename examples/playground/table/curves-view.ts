// The table's curves, over a functional boxplot of each class.
import { html, type TemplateResult } from "lit-html";
import { counted, grouped } from "#datadepth/input/errors.js";
import { button } from "../controls.js";
import type { Scene } from "../picture/chart.js";
import { padded, type Pair, rangeOf } from "../picture/cloud.js";
import { colorOf } from "../picture/colors.js";
import type { Painter } from "../picture/painter.js";
import { legend } from "../picture/picture.js";
import { saveFigure } from "../picture/save.js";
import { state, whenChanged } from "../state.js";
import { fileName } from "./actions.js";
import { linkedChart } from "./linking.js";
import type { CurvePicture, Findings, Listing, Outline } from "./report.js";
import { describeSelection } from "./rows-view.js";

/** More curves than this would hide the boxplot, and be slow to draw. */
const MOST_DRAWN = 300;
const MOST_FLAGGED = 100;
const NAME_LIFT = 9;

const along = (grid: number[], values: ArrayLike<number>): Pair[] =>
  grid.map((at, t): Pair => [at, values[t]]).filter(([, value]) => !Number.isNaN(value));
const curveOf = ({ grid, data }: CurvePicture, i: number): Pair[] => along(grid, data.subarray(i * grid.length));

/** Evenly spread over the file. */
function drawnCurves({ grid, data }: CurvePicture): number[] {
  const count = data.length / grid.length;
  const drawn = Math.min(count, MOST_DRAWN);
  return Array.from({ length: drawn }, (_, k) => Math.floor((k * count) / drawn));
}

const chart = linkedChart((pixel, reach) => {
  const { curves, flagged } = state.table.report!.findings!;
  const { grid, data } = curves!;
  const [x] = chart.frame.toData(pixel);
  const t = Math.max(
    grid.findIndex((at) => at >= x),
    1,
  );
  const share = (x - grid[t - 1]) / (grid[t] - grid[t - 1]);
  const distance = (i: number): number =>
    Math.abs(
      chart.frame.toY((1 - share) * data[i * grid.length + t - 1] + share * data[i * grid.length + t]) - pixel[1],
    );
  const near = [...flagged.slice(0, MOST_FLAGGED), ...drawnCurves(curves!)].filter((i) => distance(i) <= reach);
  return near.sort((a, b) => distance(a) - distance(b)).at(0);
});

function paintBoxplots(painter: Painter, { curves, classes, flagged }: Findings, names: string[]): void {
  const picture = curves!;
  const colorAt = (i: number): string => colorOf(classes!.labels[i]);
  for (const i of drawnCurves(picture)) painter.line(curveOf(picture, i), { stroke: colorAt(i), opacity: 0.16 });
  for (const { label, grid, band } of picture.boxes)
    painter.polygon([...along(grid, band.lower), ...along(grid, band.upper).reverse()], {
      fill: colorOf(label),
      opacity: 0.25,
    });
  for (const { label, median } of picture.boxes)
    painter.line(curveOf(picture, median), { stroke: colorOf(label), lineWidth: 3 });
  for (const i of flagged.slice(0, MOST_FLAGGED))
    painter.line(curveOf(picture, i), { stroke: painter.inks.text, dash: [5, 4] });

  // A name goes where its curve is farthest from the median.
  const middle = new Map(picture.boxes.length > 0 ? curveOf(picture, picture.boxes[0].median) : []);
  const distance = ([at, value]: Pair): number => Math.abs(value - (middle.get(at) ?? value));
  names.forEach((name, k) => {
    const places = curveOf(picture, flagged[k]).sort((a, b) => distance(b) - distance(a));
    painter.label(name, places, painter.inks.text, NAME_LIFT);
  });
}

const sceneOf = whenChanged((findings: Findings, { names }: Listing, selected?: number): Scene => {
  const curves = findings.curves!;
  const bounds = [[curves.grid[0], curves.grid.at(-1)!] as const, padded(rangeOf(curves.data))];
  const classes = { names: findings.classes!.names, labels: new Int32Array(0) };
  return {
    cloud: { data: new Float64Array(0), classes, axes: curves.axes, bulk: bounds },
    bounds,
    annotate(painter) {
      paintBoxplots(painter, findings, names);
      if (selected !== undefined)
        painter.line(curveOf(curves, selected), { stroke: painter.inks.text, lineWidth: 2.5 });
    },
  };
});

export function curvesView(outline: Outline, listing: Listing, findings: Findings): TemplateResult {
  const count = listing.order.length;
  const thinned = `All ${counted(count, "curve")} count. ${grouped(MOST_DRAWN)} are drawn, and the worst ${MOST_FLAGGED} at most of those flagged.`;
  return html`
    <div id="picture">
      <p class="note caption">${findings.caption} ${count > MOST_DRAWN ? thinned : ""}</p>
      ${chart.show(sceneOf(findings, listing, state.table.selected))} ${legend(findings.classes!)}
      <div class="bar">
        <p class="readout" aria-live="polite">
          ${describeSelection(outline, listing, []) || html`<span class="note">Pick a curve or a row to see it in both.</span>`}
        </p>
        ${button("Save figure", () => saveFigure(chart, fileName(".png")))}
      </div>
    </div>
  `;
}
