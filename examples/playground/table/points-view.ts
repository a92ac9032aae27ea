// The table's rows as points in two of its columns, with the findings marked.
import { html, nothing, type TemplateResult } from "lit-html";
import { counted } from "#datadepth/input/errors.js";
import { button, checkbox, type Choice, menu } from "../controls.js";
import { type Classes, type Cloud, pointOf, toCloud } from "../picture/cloud.js";
import type { Painter } from "../picture/painter.js";
import { Picture, VIEWS } from "../picture/picture.js";
import { nearestPoint, paintRings } from "../picture/points.js";
import { saveFigure } from "../picture/save.js";
import { state, whenChanged } from "../state.js";
import { fileName } from "./actions.js";
import { linkedChart } from "./linking.js";
import type { Findings, Listing, Outline } from "./report.js";
import { describeSelection } from "./rows-view.js";
import { shownName } from "./settings-view.js";

/** An axis for a table with one column of numbers. No column has this name, as names are trimmed. */
const FILE_ORDER = " place in the file";
/** A name stands this many pixels from its point, clear of the ring. */
const NAME_LIFT = 15;

interface Plotted {
  cloud: Cloud;
  /** The row of each point, and the point of each row or −1. */
  rows: Int32Array;
  points: Int32Array;
}

let plotted: Plotted;
const chart = linkedChart((pixel, reach) => plotted.rows[nearestPoint(plotted.cloud, chart.frame, pixel, reach) ?? -1]);
const picture = new Picture("tablePicture", chart);

const plot = whenChanged(
  (outline: Outline, classes: Classes, x: string, y: string, logX?: boolean, logY?: boolean): Plotted => {
    const axis = (name: string, isLog?: boolean): Parameters<typeof toCloud>[0][number] => {
      const { values = outline.lines, holdsDates } = outline.columns.find((column) => column.name === name) ?? {};
      return { name: shownName(name), isLog, holdsDates, values };
    };
    const { cloud, rows } = toCloud([axis(x, logX), axis(y, logY)], classes);
    const points = new Int32Array(outline.rows).fill(-1);
    rows.forEach((row, i) => (points[row] = i));
    return { cloud, rows, points };
  },
);

const annotation = whenChanged(({ cloud, points }: Plotted, findings: Findings | undefined, { names }: Listing) => {
  const flagged = (findings?.flagged ?? []).map((row) => points[row]);
  const rings = flagged.filter((i) => i >= 0).map((i) => pointOf(cloud, i));
  return (painter: Painter): void => {
    paintRings(painter, rings, painter.inks.text);
    names.forEach(
      (name, k) => flagged[k] >= 0 && painter.label(name, [pointOf(cloud, flagged[k])], painter.inks.text, NAME_LIFT),
    );
  };
});

/** The user's choices or else the analysis's, among the columns that are `offered`. */
function chooseAxes(offered: string[], { used, columns }: Outline, findings?: Findings): string[] {
  const coarse = new Set(columns.flatMap(({ name, isCoarse }) => (isCoarse ? name : [])));
  const best = (findings?.axes ?? used)
    .filter((name) => offered.includes(name))
    .sort((a, b) => Number(coarse.has(a)) - Number(coarse.has(b)))
    .slice(0, 2);
  const defaults =
    best.length > 1 ? offered.filter((name) => best.includes(name)) : [FILE_ORDER, best[0] ?? offered[0]];
  return [picture.state.x, picture.state.y].map((name, j) =>
    name !== undefined && offered.includes(name) ? name : defaults[j],
  );
}

export function pointsView(outline: Outline, listing: Listing, findings?: Findings): TemplateResult | typeof nothing {
  const offered = [...outline.columns.flatMap(({ name, values }) => (values ? name : [])), FILE_ORDER];
  if (offered.length === 1) return nothing;
  const { logX, logY, view } = picture.state;
  const [x, y] = chooseAxes(offered, outline, findings);
  plotted = plot(outline, findings?.classes ?? outline.classes, x, y, logX, logY);
  const { cloud, rows, points } = plotted;
  const point = points[state.table.selected ?? -1];
  const undrawn = outline.rows - rows.length;
  const lack = logX || logY ? "a gap, or a value of 0 or less on a log scale" : "a gap in one of these columns";
  const caption = [
    findings?.caption,
    undrawn > 0 ? `${counted(undrawn, "row is", "rows are")} not drawn, for ${lack}.` : "",
  ];
  const names = offered.map((name): Choice<string> => [name, shownName(name)]);
  const scene = { cloud, annotate: annotation(plotted, findings, listing), selected: point >= 0 ? point : undefined };
  return html`
    <div id="picture">
      <div class="tools">
        <div class="axis">
          ${menu("Across", names, x, (x) => picture.change({ x }))}
          ${checkbox("Log across", logX, (logX) => picture.change({ logX }))}
        </div>
        <div class="axis">
          ${menu("Up", names, y, (y) => picture.change({ y }))}
          ${checkbox("Log up", logY, (logY) => picture.change({ logY }))}
        </div>
        ${menu("Draw", VIEWS, view, (view) => picture.change({ view }))} ${picture.variantMenu()}
      </div>
      ${picture.view(scene, caption.join(" "))}
      <div class="bar">
        <p class="readout" aria-live="polite">
          ${describeSelection(outline, listing, [x, y]) || html`<span class="note">Pick a point or a row to see it in both.</span>`}
        </p>
        ${button("Save figure", () => saveFigure(chart, fileName(".png")))}
      </div>
    </div>
  `;
}
