// What every model shares: plain data under a header, which JSON and structured cloning carry alike.
import * as v from "valibot";
import { isA } from "../input/built-in.js";
import { counted, grouped, InputError, show } from "../input/errors.js";
import { wholeNumber } from "../input/options.js";
import { MOST_COLUMNS } from "../input/points.js";

const FORMAT = "datadepth";
const VERSION = 1;
/** At up to 26 characters each, these fit the longest string that V8 can hold. */
const MOST_JSON_NUMBERS = 20_000_000;

/** The columns that a model was fitted on. */
export interface Columns {
  columns: number;
  names?: readonly string[];
}

export abstract class Model<Options> {
  readonly format = FORMAT;
  readonly version = VERSION;
  abstract readonly kind: "depth" | "classifier";
  /** The number of columns that points must have. */
  readonly columns: number;
  /** The columns' names, if the data had any. */
  readonly names?: readonly string[];
  /** Every choice that was made for this model, defaults included. */
  readonly options: Readonly<Options>;
  /** What was fitted, in typed arrays that must not be written to. */
  readonly state: unknown;

  protected constructor({ columns, names }: Columns, options: Options, state: unknown) {
    this.columns = columns;
    this.names = names && Object.freeze([...names]);
    this.options = deepFreeze(options);
    this.state = deepFreeze(state);
  }

  /** The model with plain arrays for typed ones, which `loadModel` reads back. */
  toJSON(): unknown {
    const count = countNumbers(this.state);
    if (count <= MOST_JSON_NUMBERS) return toPlain(this);
    throw new InputError(
      "model",
      `its ${counted(count, "number")} are over the limit of ${grouped(MOST_JSON_NUMBERS)} for JSON. ` +
        'Fit on a random subset of the rows, or with a method that does not keep them, such as "hdepth".',
    );
  }
}

function deepFreeze<Value>(value: Value): Value {
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return value;
  Object.values(value).forEach(deepFreeze);
  return Object.freeze(value);
}

function countNumbers(value: unknown): number {
  if (value instanceof Float64Array || value instanceof Int32Array) return value.length;
  if (typeof value !== "object" || value === null) return 0;
  return Object.values(value).reduce((sum: number, entry) => sum + countNumbers(entry), 0);
}

function toPlain(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (value instanceof Float64Array || value instanceof Int32Array) return Array.from(value);
  if (Array.isArray(value)) return value.map(toPlain);
  return Object.fromEntries(Object.entries(value).map(([key, entry]) => [key, toPlain(entry)]));
}

const header = v.pipe(
  v.looseObject({
    kind: v.picklist(["depth", "classifier"]),
    columns: wholeNumber(1, MOST_COLUMNS),
    names: v.optional(v.array(v.string())),
    options: v.record(v.string(), v.unknown()),
  }),
  v.check(({ columns, names }) => names === undefined || names.length === columns, "names do not match columns"),
);

export type Saved = v.InferOutput<typeof header>;

/** Checks that `saved` is a model in a format that this release reads. */
export function readHeader(saved: unknown): Saved {
  const { format, version } = (saved ?? {}) as Record<string, unknown>;
  if (format !== FORMAT) {
    const remedy =
      typeof saved === "string" ? "Parse it with JSON.parse first." : "Give what JSON.stringify(model) wrote, parsed.";
    throw new InputError("model", `this is not a saved datadepth model. ${remedy}`);
  }
  if (version !== VERSION) {
    throw new InputError(
      "model",
      `its format version is ${show(version)}, and this release reads version ${VERSION}. Upgrade datadepth.`,
    );
  }
  return readSaved(header, saved, "header");
}

/** Checks one part of a saved model. Nothing reaches a kernel but through here. */
export function readSaved<Output>(schema: v.GenericSchema<unknown, Output>, value: unknown, part: string): Output {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const place = [part, v.getDotPath(issue)].filter(Boolean).join(".");
  throw new InputError("model", `${place} is damaged (${issue.message}). Restore the file or fit the model again.`);
}

/** A loop is ten times as fast as `every`, and does not skip holes. */
function areFinite(list: number[]): boolean {
  for (let i = 0; i < list.length; i++) if (!Number.isFinite(list[i])) return false;
  return true;
}

function numbers(fits: (length: number) => boolean, wanted: string): v.GenericSchema<unknown, Float64Array> {
  const isList = (value: unknown): boolean => Array.isArray(value) || isA("Float64Array", value);
  return v.pipe(
    v.custom<number[]>(isList, "expected a list of numbers"),
    v.check((list) => fits(list.length), `expected ${wanted}`),
    v.check(areFinite, "expected only finite numbers"),
    v.transform((list) => new Float64Array(list)),
  );
}

/** Exactly `length` finite numbers. */
export function savedNumbers(length: number): v.GenericSchema<unknown, Float64Array> {
  return numbers((found) => found === length, `${length} numbers`);
}

/** A row-major table of finite numbers with at least one row. */
export function savedRows(columns: number): v.GenericSchema<unknown, Float64Array> {
  return numbers((found) => found > 0 && found % columns === 0, `whole rows of ${columns}`);
}

/** Exactly `length` entries of one schema, such as one for each class. */
export function savedList<Entry>(
  entry: v.GenericSchema<unknown, Entry>,
  length: number,
): v.GenericSchema<unknown, Entry[]> {
  return v.pipe(v.array(entry), v.length(length));
}
