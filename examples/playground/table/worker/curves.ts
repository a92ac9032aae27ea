import { fitDetector } from "datadepth";
import { findBoxplot, gridAxis } from "#datadepth/analysis/curve-boxplot.js";
import { type Curves, curvesIn } from "#datadepth/analysis/curves.js";
import { screenData, screeningOptions } from "#datadepth/analysis/outliers.js";
import { dataText } from "#datadepth/analysis/write/text.js";
import { readOptions } from "#datadepth/input/options.js";
import type { Classes } from "../../picture/cloud.js";
import type { CurvePicture } from "../report.js";
import { commandLine } from "../settings.js";
import { asJson, type Outcome, type Task } from "./outcome.js";
import { byScore } from "./outliers.js";
import { outlineOf } from "./outline.js";

/** A boxplot for each class, or one for all the curves. */
function pictureOf(curves: Curves, { names, labels }: Classes): CurvePicture {
  const { values, frame, long, source } = curves;
  const all = [...labels.keys()];
  const boxes = names.flatMap((_, label) => {
    const rows = all.filter((i) => labels[i] === label);
    const found =
      rows.length > 0 &&
      findBoxplot(curves, rows, {}, (message) => source.frame.table.reading.note(`for the boxplot, ${message}`));
    if (!found) return [];
    const { box, grid, members } = found;
    return { label, grid, band: box.band, median: members[box.median] };
  });
  const axis = gridAxis(curves);
  const ticks = axis === "names" ? values.grid.map((at, t) => ({ at, text: frame.names[t] })) : undefined;
  return {
    grid: values.grid,
    data: values.data,
    boxes,
    axes: [{ name: long?.time ?? "", ticks, holdsDates: axis === "dates" }, { name: long?.value ?? "" }],
  };
}

export function curves({ whole, outline, settings, flags, reporter }: Task): Outcome {
  const { falseAlarmRate, byClass } = settings;
  const by = byClass ? flags.label : undefined;
  const choices = readOptions(screeningOptions, { method: "curves", falseAlarmRate });
  reporter.onStep("Looking for outlying curves…");
  const found = curvesIn(whole, flags, { roles: { by }, ifShort: "scored" });
  const screened = screenData(found, choices, flags);
  const { items, flagged } = byScore(screened, "Curves, the most outlying first");
  const [headline, ...details] = screened.notes;

  const { source, firstRows } = found;
  const ofRows = (source.frame.rows === whole.rows ? outline : outlineOf(source.frame, outline.label)).classes;
  const classes = { ...ofRows, labels: Int32Array.from(firstRows, (row) => ofRows.labels[row]) };
  return {
    data: source,
    items: { ...items, rowOf: (curve) => firstRows[curve], nameOf: (curve) => found.nameOf(curve) },
    findings: {
      headline,
      details,
      tables: [],
      command: commandLine("outliers", whole.subject, { curves: true, ...flags, by, falseAlarmRate }),
      flagged,
      caption: "The thick line is the median curve, the band holds the deepest half, and flagged curves are dashed.",
      classes,
      curves: pictureOf(found, classes),
    },
    saves: {
      rows: () => dataText(source, screened.added, screened.value, flags),
      ...(by === undefined && { model: () => asJson(fitDetector(found.frame, { ...choices, ...found.options })) }),
    },
  };
}
