// A model's input stage: it turns the raw cells of a frame, with their gaps and levels, into the numbers that kernels see.
import * as v from "valibot";
import { type Feature, type FrameOrigin, type FrameSummary, UNSEEN_LEVEL } from "../input/frame/features.js";
import { LEFT_OUT_REASONS } from "../input/frame/left-out.js";
import { finiteNumber, wholeNumber } from "../input/options.js";
import { MOST_COLUMNS, type Sample } from "../input/points.js";

interface TermOf<Type extends string> {
  /** How it is made: the number itself, a code for the level, or 1 for a gap and 0 otherwise. */
  type: Type;
  /** What messages and `.surfaces` call it: "mass", "island=Dream" or "mass is missing". */
  name: string;
  /** The index of its feature. */
  feature: number;
}

/** One of the columns of numbers that a model is fitted on. */
export type Term =
  | (TermOf<"number"> & {
      /** What stands in for a gap. */
      fill: number;
    })
  | (TermOf<"level"> & {
      /** The code for each of the feature's levels. */
      codes: number[];
      /** The code for a gap, and for a level that training did not have. */
      fill: number;
    })
  | TermOf<"gap">;

/** How a model reads a frame, and what it found in the one that it was fitted on. */
export interface InputStage extends FrameSummary {
  /** How gaps are filled and categories are coded. Without it the model takes the numbers as they are. */
  terms?: readonly Term[];
}

/** The input stage of a model that is fitted on a sample from a frame. */
export function inputStage({ features, leftOut, gaps, skippedRows }: FrameOrigin, terms?: readonly Term[]): InputStage {
  return { features, leftOut, gaps, skippedRows, ...(terms && { terms }) };
}

/** A column of numbers for each term, without gaps. */
export function codeSample({ data: raw, rows, columns, subject }: Sample, terms: readonly Term[]): Sample {
  const data = new Float64Array(rows * terms.length);
  const features = terms.map(({ feature }) => feature);
  const fills = terms.map((term) => (term.type === "gap" ? 1 : term.fill));
  const codes = terms.map((term) => (term.type === "level" ? term.codes : undefined));
  const isNumber = terms.map(({ type }) => type === "number");
  for (let start = 0, to = 0; to < data.length; start += columns) {
    for (let t = 0; t < terms.length; t++, to++) {
      const cell = raw[start + features[t]];
      if (Number.isNaN(cell)) data[to] = fills[t];
      else if (isNumber[t]) data[to] = cell;
      else if (codes[t]) data[to] = cell === UNSEEN_LEVEL ? fills[t] : codes[t]![cell];
    }
  }
  return { data, rows, columns: terms.length, names: terms.map(({ name }) => name), subject };
}

const count = wholeNumber(0);

const savedFeature = v.variant("type", [
  v.strictObject({ name: v.string(), type: v.literal("number") }),
  v.strictObject({ name: v.string(), type: v.literal("category"), levels: v.array(v.string()) }),
]);

const savedTerm = v.variant("type", [
  v.strictObject({ type: v.literal("number"), name: v.string(), feature: count, fill: finiteNumber }),
  v.strictObject({
    type: v.literal("level"),
    name: v.string(),
    feature: count,
    codes: v.array(finiteNumber),
    fill: finiteNumber,
  }),
  v.strictObject({ type: v.literal("gap"), name: v.string(), feature: count }),
]);

function fitsFeature(term: Term, feature: Feature | undefined): boolean {
  if (term.type === "level") return term.codes.length === feature?.levels?.length;
  return term.type === "gap" ? feature !== undefined : feature?.type === "number";
}

export function savedInput(names: readonly string[] = []): v.GenericSchema<unknown, InputStage> {
  return v.pipe(
    v.strictObject({
      features: v.pipe(v.array(savedFeature), v.minLength(1), v.length(names.length)),
      leftOut: v.array(v.strictObject({ name: v.string(), reason: v.picklist(LEFT_OUT_REASONS) })),
      gaps: v.pipe(v.array(count), v.length(names.length)),
      skippedRows: count,
      terms: v.optional(v.pipe(v.array(savedTerm), v.minLength(1), v.maxLength(MOST_COLUMNS))),
    }),
    v.check(({ features }) => features.every(({ name }, j) => name === names[j]), "features do not match names"),
    v.check(
      ({ features, terms }) =>
        terms?.every((term) => fitsFeature(term, features[term.feature])) ??
        features.every(({ type }) => type === "number"),
      "terms do not match features",
    ),
  );
}
