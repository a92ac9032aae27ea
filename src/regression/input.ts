// Rows with their responses, from points or from a frame.
import { fitTerms } from "../classify/fit-terms.js";
import { type Data, keepRows, readSample } from "../input/data.js";
import { InputError } from "../input/errors.js";
import { type Column, readColumn } from "../input/frame/column.js";
import { type FrameOptions, gatherColumns } from "../input/frame/features.js";
import { type FrameView, isFrame, viewFrame } from "../input/frame/frame.js";
import type { List } from "../input/lists.js";
import { checkCell, type Sample } from "../input/points.js";
import { readRole } from "../input/training.js";
import { locateColumns } from "../linear/columns.js";
import { type InputStage, inputStage } from "../model/input-stage.js";

/** A number for each row, or the name of a frame's column of numbers. */
export type Responses = List<number | bigint | null> | string;

export interface Observations {
  sample: Sample;
  responses: Float64Array;
}

/** In a frame, a row without a response is skipped. With points it is an error, as a gap is. */
export function readObservations(x: Data, y: Responses, chosen: FrameOptions): Observations {
  if (!isFrame(x)) {
    const sample = readSample(x, "x", chosen, {});
    const { cells } = readRole(sample.rows, y, "y", "value");
    const [responses, place] = [new Float64Array(sample.rows), { subject: "y" }];
    for (let row = 0; row < sample.rows; row++) responses[row] = checkCell(cells[row], place, row, 0);
    return { sample, responses };
  }
  const view = viewFrame(x, "x");
  const { cells, reserved } = readRole(view, y, "y", "value");
  const column = typeof y === "string" ? view.column(reserved[0], "number") : readColumn("y", cells, "number");
  const data = responsesIn(view, column);
  const all = readSample(view, "x", chosen, { reserved });
  const answered = Int32Array.from(data.keys()).filter((row) => !Number.isNaN(data[row]));
  if (answered.length === 0) throw new InputError("y", "no row has a response. Give a column of numbers.");
  return { sample: keepRows(all, answered), responses: Float64Array.from(answered, (row) => data[row]) };
}

/** Gaps are NaN, and text is an error that names its row. */
export function responsesIn(view: FrameView, column: Column): Float64Array {
  return gatherColumns(view, [column], [{ name: column.name, type: "number" }]).data;
}

/** In spreads from the median. A wilder response would decide by itself what a category's level is worth. */
const FARTHEST_RESPONSE = 3;

/** The columns to fit on: for a frame, with its gaps filled and its categories coded. */
export function codePredictors({ sample, responses }: Observations): { coded: Sample; input?: InputStage } {
  if (!sample.frame) return { coded: sample };
  const { rows } = sample;
  const { medians, spreads } = locateColumns({ data: responses, rows, columns: 1, subject: "y" });
  const values = responses.map((response) =>
    Math.max(-FARTHEST_RESPONSE, Math.min((response - medians[0]) / spreads[0] || 0, FARTHEST_RESPONSE)),
  );
  const mean = values.reduce((sum, value) => sum + value, 0) / rows;
  const variance = values.reduce((sum, value) => sum + (value - mean) * (value - mean), 0) / rows;
  const target = { columns: new Int32Array(rows), values, variances: [variance || 1], names: ["the response"] };
  const { terms, sample: coded } = fitTerms(sample, target);
  return { coded, input: inputStage(sample.frame, terms) };
}
