// Codes for missing values (assembly/classify/codes.ts). A robust classifier passes over a row that holds one, but in a
// table of 100 columns a code in 1% of the cells is in two rows of three. So the cell is replaced, and the row kept.
import * as v from "valibot";
import { kernels } from "../engine/instance.js";
import { copyDoubles, copyInts, doubles, readDoubles, withScratch } from "../engine/memory.js";
import type { Training } from "../input/labels.js";
import type { OptionsSchema } from "../input/options.js";
import { savedRows } from "../model/format.js";
import type { Method } from "./method.js";

/** A code's column, its value, and the value that replaces it. */
const CODE_LENGTH = 3;
/** The kernel finds up to four at each end of a column. */
const MOST_CODES_A_COLUMN = 8;

/** The state of a classifier whose training rows held codes. */
export interface CodedState<State> {
  /** A row for each code: its column, its value, and the median that replaces it. */
  codes: Float64Array;
  /** The method's own state. */
  fitted: State;
}

function isCoded<State>(state: State | CodedState<State>): state is CodedState<State> {
  return typeof state === "object" && state !== null && "codes" in state;
}

/**
 * The same method, but that it replaces codes in the training rows and in new points, under options that are `robust`.
 */
export function replacingCodes<Schema extends OptionsSchema, State>(
  method: Method<Schema, State>,
  robust: (options: v.InferOutput<Schema>) => boolean = () => true,
): Method<Schema, State | CodedState<State>> {
  return {
    ...method,

    saved(shape, options) {
      const fitted = method.saved(shape, options);
      return v.lazy((state) =>
        isCoded(state) ? v.strictObject({ codes: savedCodes(shape.columns), fitted }) : fitted,
      );
    },

    fit(training, options) {
      const found = robust(options) ? replaceCodes(training) : undefined;
      if (!found) return method.fit(training, options);
      const { state, chosen } = method.fit(found.training, options);
      return { state: { codes: found.codes, fitted: state }, chosen };
    },

    load(state, shape, options) {
      if (!isCoded(state)) return method.load(state, shape, options);
      const predict = method.load(state.fitted, shape, options);
      const codes = copyDoubles(state.codes);
      return (points, count, scores, winners) =>
        withScratch(() => {
          const replaced = doubles(count * shape.columns);
          const block = kernels().sampleOf(points, count, shape.columns);
          kernels().replaceCodes(block, codes, state.codes.length / CODE_LENGTH, replaced);
          predict(replaced, count, scores, winners);
        });
    },

    describe: (state, about, options) => method.describe?.(isCoded(state) ? state.fitted : state, about, options),
  };
}

function savedCodes(columns: number): v.GenericSchema<unknown, Float64Array> {
  const isColumn = (value: number): boolean => Number.isInteger(value) && value >= 0 && value < columns;
  return v.pipe(
    savedRows(CODE_LENGTH),
    v.check(
      (codes) => codes.every((value, cell) => cell % CODE_LENGTH > 0 || isColumn(value)),
      "expected a column first in each row",
    ),
  );
}

/** The codes in the training rows, and a copy of those without them; nothing if there are none. */
function replaceCodes(training: Training): { codes: Float64Array; training: Training } | undefined {
  const { sample, labels, classes } = training;
  return withScratch(() => {
    const cells = copyDoubles(sample.data);
    const rows = kernels().sampleOf(cells, sample.rows, sample.columns);
    const codes = doubles(CODE_LENGTH * MOST_CODES_A_COLUMN * sample.columns);
    const count = kernels().findCodes(rows, copyInts(labels), classes.length, codes);
    if (count === 0) return undefined;
    kernels().replaceCodes(rows, codes, count, cells);
    return {
      codes: readDoubles(codes, CODE_LENGTH * count),
      training: { ...training, sample: { ...sample, data: readDoubles(cells, sample.data.length) } },
    };
  });
}
