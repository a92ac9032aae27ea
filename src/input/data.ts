// The one way in for whatever takes either points or a frame.
import { InputError, listed } from "./errors.js";
import { countGaps } from "./frame/column.js";
import {
  chooseColumns,
  type Feature,
  featureOf,
  findColumns,
  frameOptions,
  type FrameOptions,
  gatherColumns,
  type Purpose,
} from "./frame/features.js";
import { type Frame, type FrameView, isFrame, viewFrame } from "./frame/frame.js";
import { asOptions, readOptions } from "./options.js";
import { checkSize, FITTED, type Points, readData, readQueries, type Sample, takeRows } from "./points.js";

/** Rows of numbers, or a table with named columns. */
export type Data = Points | Frame;

/** Parts the options that choose a frame's columns from a function's own. */
export function splitFrameOptions(options: unknown): { chosen: FrameOptions; own: unknown } {
  const given = asOptions(options);
  if (!("features" in given || "categories" in given)) return { chosen: {}, own: options };
  const { features, categories, ...own } = given;
  return { chosen: readOptions(frameOptions, { features, categories }), own };
}

/**
 * Checks the data for a fit, a screen or a test. From a frame, the sample has `frame`, and gaps are NaN unless the
 * purpose is to have complete rows.
 */
export function readSample(data: Data | FrameView, subject: string, chosen: FrameOptions, purpose: Purpose): Sample {
  if (isFrame(data)) return readFrame(viewFrame(data, subject), chosen, purpose);
  if (!chosen.features && !chosen.categories) return readData(data, subject);
  throw new InputError(
    "options",
    `features and categories name the columns of a frame, and ${subject} is not one. Remove them.`,
  );
}

function readFrame(view: FrameView, chosen: FrameOptions, purpose: Purpose): Sample {
  if (view.rows === 0) throw new InputError(view.subject, "there are no rows. Give at least one.");
  const { columns, leftOut } = chooseColumns(view, chosen, purpose);
  checkSize(view.rows * columns.length, view.subject, FITTED);
  const features = columns.map(featureOf);
  const gaps = columns.map(countGaps);
  const sample = { ...gatherColumns(view, columns, features), frame: { features, leftOut, gaps, skippedRows: 0 } };
  if (!purpose.needsCompleteRows) return sample;
  const complete = keepRows(
    sample,
    rowsWhere(sample, (gapCount) => gapCount === 0),
  );
  if (complete.rows > 0) return { ...complete, mayHaveGaps: false };
  const gapped = listed(features.filter((_, j) => gaps[j] > 0).map(({ name }) => name));
  throw new InputError(
    view.subject,
    `every row has a gap, in ${gapped}. Fill them in, or ${view.advice("").leaveOut}.`,
  );
}

/** The indices of the rows whose number of gaps passes a test. */
export function rowsWhere({ data, rows, columns }: Sample, test: (gaps: number) => boolean): Int32Array {
  const found = new Int32Array(rows);
  let count = 0;
  for (let i = 0, cell = 0; i < rows; i++) {
    let gaps = 0;
    for (const end = cell + columns; cell < end; cell++) if (Number.isNaN(data[cell])) gaps++;
    if (test(gaps)) found[count++] = i;
  }
  return found.subarray(0, count);
}

/** Skips the other rows of a sample from a frame, and records that. */
export function keepRows(sample: Sample, kept: Int32Array): Sample {
  if (kept.length === sample.rows) return sample;
  const frame = sample.frame!;
  const keptRows = frame.keptRows ? kept.map((row) => frame.keptRows![row]) : kept;
  return {
    ...takeRows(sample, kept),
    frame: { ...frame, keptRows, skippedRows: frame.skippedRows + sample.rows - kept.length },
  };
}

/** Checks points that are to be scored. A frame's columns are found by the names of the `features`. */
export function readQuerySample(
  points: Data | FrameView,
  fitted: { columns: number; names?: readonly string[]; features?: readonly Feature[] },
  subject = "points",
): Sample {
  if (!isFrame(points)) {
    const sample = readQueries(points, fitted, subject);
    const category = fitted.names && sample.rows > 0 && fitted.features?.find(({ levels }) => levels);
    if (!category) return sample;
    throw new InputError(
      subject,
      `the model reads the category ${listed([category.name])}. Give a frame, such as an array of objects.`,
    );
  }
  const view = viewFrame(points, subject);
  const { features } = fitted;
  if (features) return gatherColumns(view, findColumns(view, features), features);
  throw new InputError(
    subject,
    "the data had no column names by which to read a frame. Give toPoints(frame, names), or fit on a frame.",
  );
}
