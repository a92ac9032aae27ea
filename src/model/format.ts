// What every model shares: plain data under a header, which JSON and structured cloning carry alike.
import * as v from "valibot";
import { isA } from "../input/built-in.js";
import { counted, grouped, InputError, show } from "../input/errors.js";
import type { Feature, FrameOrigin } from "../input/frame/features.js";
import { nested, numberThat, wholeNumber } from "../input/options.js";
import { MOST_COLUMNS } from "../input/points.js";
import { type InputStage, inputStage, savedInput } from "./input-stage.js";
import { fromVersion1 } from "./migrate.js";

const FORMAT = "datadepth";
export const VERSION = 2;
/** At up to 26 characters each, these fit the longest string that V8 can hold. */
const MOST_JSON_NUMBERS = 20_000_000;

/** The columns that a model was fitted on. */
export interface Columns {
  columns: number;
  names?: readonly string[];
  input?: InputStage;
  frame?: FrameOrigin;
}

/** The number of columns that a model's state is for, once its input stage has coded them. */
export function codedColumns({ columns, input }: Columns): number {
  return input?.terms?.length ?? columns;
}

/** What models of all kinds have. */
export abstract class Model<Options = unknown, State = unknown> {
  /** Marks a saved model as one of this library's. */
  readonly format = FORMAT;
  /** The version of the saved format. */
  readonly version = VERSION;
  /** The kind of model. */
  abstract readonly kind: string;
  /** The number of columns that points must have. */
  readonly columns: number;
  /** The columns' names, if the data had any. */
  readonly names?: readonly string[];
  /** How it reads a frame, and what it used, filled and left out of its own. Only a model of a frame has this. */
  readonly input?: InputStage;
  /** Every choice that was made for this model, defaults included. */
  readonly options: Readonly<Options>;
  /** What was fitted, in typed arrays that must not be written to. */
  readonly state: State;

  protected constructor({ columns, names, input, frame }: Columns, options: Options, state: State) {
    this.columns = columns;
    this.names = names && Object.freeze([...names]);
    this.input = deepFreeze(input ?? (frame && inputStage(frame)));
    this.options = deepFreeze(options);
    this.state = deepFreeze(state);
  }

  /** The columns that it finds in a frame, by their names. A model of points without names has none. */
  get features(): readonly Feature[] | undefined {
    return this.input?.features ?? this.names?.map((name) => ({ name, type: "number" }));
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

export function deepFreeze<Value>(value: Value): Value {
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

export const savedNonNegative = numberThat(
  (value) => value >= 0 && value < Infinity,
  "expected a finite number of 0 or more",
);

const headerEntries = {
  format: v.literal(FORMAT),
  version: v.literal(VERSION),
  kind: v.string(),
  columns: wholeNumber(1, MOST_COLUMNS),
  names: v.optional(v.array(v.string())),
  input: v.optional(v.unknown()),
  options: nested<Record<string, unknown>>("expected an object"),
  state: v.unknown(),
};

const header = v.pipe(
  v.looseObject(headerEntries),
  v.check(({ columns, names }) => names === undefined || names.length === columns, "names do not match columns"),
);

/** A saved model of which only the header has been checked. */
export type Saved = v.InferOutput<typeof header> & { input?: InputStage };

/** A later release may add a notion, a method or a member without a new version of the format. */
const UPGRADE = "If a later release saved it, upgrade datadepth.";

export function unknownMember(place: string): InputError {
  return new InputError("model", `${place} is not a member of this model. ${UPGRADE} If you added it, remove it.`);
}

/** Checks that `saved` is a model in a format that this release reads, and migrates it if the format is an old one. */
export function toCurrentVersion(saved: unknown): { kind: string } {
  const given = (saved ?? {}) as Record<string, unknown>;
  if (given.format !== FORMAT) {
    const remedy =
      typeof saved === "string" ? "Parse it with JSON.parse first." : "Give what JSON.stringify(model) wrote, parsed.";
    throw new InputError("model", `this is not a saved datadepth model. ${remedy}`);
  }
  if (readSaved(wholeNumber(1), given.version, "version") > VERSION) {
    throw new InputError(
      "model",
      `its format version is ${show(given.version)}, and this release reads up to ${VERSION}. Upgrade datadepth.`,
    );
  }
  return { ...(given.version === 1 ? fromVersion1(given) : given), kind: readSaved(v.string(), given.kind, "kind") };
}

/** Checks what all kinds share, and that there are no other members than those and the kind's own. */
export function readHeader(saved: object, ownMembers: readonly string[] = []): Saved {
  const unknown = Object.keys(saved).find((key) => !Object.hasOwn(headerEntries, key) && !ownMembers.includes(key));
  if (unknown !== undefined) throw unknownMember(show(unknown));
  const checked = readSaved(header, saved, "header");
  return { ...checked, input: readSaved(v.optional(savedInput(checked.names)), checked.input, "input") };
}

/** Checks a saved model's options with the reader that checks a user's. */
export function readSavedOptions<Choices>(read: (options: unknown, subject: string) => Choices, saved: Saved): Choices {
  try {
    return read(saved.options, "model's options");
  } catch (error) {
    if (error instanceof InputError) error.message += ` ${UPGRADE}`;
    throw error;
  }
}

/** Checks one part of a saved model. Nothing reaches a kernel but through here. */
export function readSaved<Output>(schema: v.GenericSchema<unknown, Output>, value: unknown, part: string): Output {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const place = [part, ...(issue.path ?? []).map(({ key }) => key as string)].filter((key) => key !== "").join(".");
  if (issue.expected === "never") throw unknownMember(place);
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
