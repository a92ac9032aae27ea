// Passes points through a model's input stage on their way to its kind.
import { rowsWhere } from "../input/data.js";
import { type Sample, takeRows } from "../input/points.js";
import type { Model } from "./format.js";
import { codeSample } from "./input-stage.js";
import type { Kind, Values } from "./kind.js";

/** Coding can multiply the columns, so it takes about so many cells at a time: 2 MiB. */
const CODED_CELLS = 1 << 18;

/**
 * Every point that a model scores comes through here: in a direct call, in a worker or in cross-validation. A row that
 * can have no result gets NaN.
 */
export function scoreSample<Fitted extends Model>(
  kind: Kind<Fitted>,
  model: Fitted,
  given: Sample,
  wanted: readonly string[],
): Record<string, Values> {
  const points = (given.mayHaveGaps && kind.fillGaps?.(model, given)) || given;
  const terms = model.input?.terms;
  if (!terms && (!points.mayHaveGaps || kind.scoresGaps)) return kind.score(model, points, wanted);

  // A model that fills gaps needs one cell to go by, unless it has learned something from gaps themselves.
  const mostGaps = !terms ? 0 : terms.some(({ type }) => type === "gap") ? points.columns : points.columns - 1;
  const usable = rowsWhere(points, (gaps) => gaps <= mostGaps);
  const widths = wanted.map((name) => kind.outputs[name].width?.(model) ?? 1);
  const results = widths.map((width) => new Float64Array(points.rows * width).fill(NaN));
  const step = Math.ceil(CODED_CELLS / (terms?.length ?? points.columns));
  for (let first = 0; first < usable.length; first += step) {
    const rows = usable.subarray(first, first + step);
    const raw = takeRows(points, rows);
    const found = kind.score(model, terms ? codeSample(raw, terms) : raw, wanted);
    wanted.forEach((name, k) => putRows(found[name], rows, widths[k], results[k]));
  }
  return Object.fromEntries(wanted.map((name, k) => [name, results[k]]));
}

/** Copies the rows of `values` to the places that `rows` gives. */
export function putRows(values: Values, rows: Int32Array, width: number, target: Float64Array): void {
  for (let i = 0; i < rows.length; i++)
    for (let j = 0; j < width; j++) target[rows[i] * width + j] = values[i * width + j];
}
