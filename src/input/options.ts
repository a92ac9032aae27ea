import * as v from "valibot";
import { isA } from "./built-in.js";
import { counted, grouped, InputError, listed, show } from "./errors.js";

export type OptionsSchema = v.StrictObjectSchema<v.ObjectEntries, undefined>;

/** Notions or methods by name, each with its options. */
export type Registry = Record<string, { options: OptionsSchema }>;

/** One of some words; the first is the default. */
export function choice<const Words extends readonly [string, ...string[]]>(
  ...words: Words
): v.OptionalSchema<v.PicklistSchema<Words, string>, Words[0]> {
  return v.optional(v.picklist(words, `one of ${words.map(show).join(", ")}`), words[0]);
}

export const finiteNumber = numberThat(Number.isFinite, "expected a finite number");

export function wholeNumber(least: number, most = 2 ** 31 - 1): v.GenericSchema<number> {
  return numberThat(
    (value) => Number.isInteger(value) && value >= least && value <= most,
    `a whole number from ${grouped(least)} to ${grouped(most)}`,
  );
}

/** A number that passes `test`, which `wanted` puts in words: "a number from 0 to 1". */
export function numberThat(test: (value: number) => boolean, wanted: string): v.GenericSchema<number> {
  return v.pipe(v.number(wanted), v.check(test, wanted));
}

/** Options within options, which their own reader checks later. */
export function nested<Options>(wanted: string): v.GenericSchema<Options> {
  return v.custom<Options>((value) => typeof value === "object" && value !== null, wanted);
}

/** The default is the year of Ghosh and Chaudhuri's papers; any fixed number would do. */
export const seed = v.optional(wholeNumber(0, Number.MAX_SAFE_INTEGER), 2005);

export function asOptions(options: unknown, subject = "options"): Record<string, unknown> {
  if (options === undefined) return {};
  // A Map or a promise has no members to read, and would pass for no options at all.
  if (isA("Object", options)) return options;
  throw new InputError(
    subject,
    `got ${show(options)}. Give an object with the options as its members, or leave it out.`,
  );
}

/** `list.map(bagplot)` passes an index and the list too. `given` is the function's `arguments`. */
export function isMapIndex(given: ArrayLike<unknown>): boolean {
  return typeof given[1] === "number" && (given[2] as unknown[] | undefined)?.[given[1]] === given[0];
}

/** For a function without options, which would otherwise ignore some in silence. `given` is its `arguments`. */
export function refuseExtraArguments(name: string, given: ArrayLike<unknown>, taken: number): void {
  for (let i = taken; i < given.length; i++) {
    const extra = given[i];
    if (i === 1 && isMapIndex(given)) return;
    if (extra === undefined) continue;
    if (!isA("Object", extra)) {
      throw new InputError(name, `it takes ${counted(taken, "argument")}, and got ${show(extra)} too. Remove that.`);
    }
    const keys = Object.keys(extra).filter((key) => extra[key] !== undefined);
    if (keys.length > 0) throw new InputError(name, `it takes no options, and got ${listed(keys)}. Remove that.`);
  }
}

/** Checks options and fills in their defaults. A schema's message says what is wanted: "a positive number". */
export function readOptions<Schema extends OptionsSchema>(
  schema: Schema,
  options: unknown,
  subject = "options",
): v.InferOutput<Schema> {
  // An option set to undefined is one that was not given.
  const given = Object.fromEntries(
    Object.entries(asOptions(options, subject)).filter(([, value]) => value !== undefined),
  );
  const result = v.safeParse(schema, given, { abortEarly: true });
  if (result.success) return result.output;

  const [issue] = result.issues;
  const name = issue.path!.map(({ key }) => key).join(".");
  if (issue.expected === "never") {
    const known = Object.keys(schema.entries).join(", ") || "none";
    throw new InputError(subject, `${show(name)} is not an option here. Remove it; the options are: ${known}.`);
  }
  throw new InputError(subject, `${name} is ${show(issue.input)}. It must be ${issue.message}.`);
}

/** Checks the options beside `solver` against that solver's own schema, and fills in its defaults. */
export function readSolverOptions<Options extends { solver: string }>(
  schemas: Record<Options["solver"], OptionsSchema>,
  { solver, ...own }: Options,
  subject: string,
): Options {
  const schema = schemas[solver as Options["solver"]];
  return { solver, ...readOptions(schema, own, `${subject}, with solver "${solver}"`) } as Options;
}

/** The name in `options[key]`, which must be one of a registry's; its first entry is the default. */
export function readKind<Name extends string>(
  registry: Record<Name, unknown>,
  key: string,
  options: unknown,
  subject = "options",
): Name {
  const names = Object.keys(registry) as Name[];
  const name = (asOptions(options, subject)[key] ?? names[0]) as Name;
  if (names.includes(name)) return name;
  throw new InputError(subject, `${key} is ${show(name)}. It must be one of ${names.map(show).join(", ")}.`);
}
