// Every option of the library as a flag. Names, help and checks all come from the library's own schemas.
import { type Command, Option } from "commander";
import * as v from "valibot";
import { flagOf, UsageError } from "../analysis/flags.js";
import { type ClassifierOptions, type MethodName, methods, readClassifierOptions } from "../classify/methods.js";
import { type DepthChoices, notions, readDepthOptions } from "../depth/notions.js";
import { type OptionsSchema, readKind, readOptions, type Registry } from "../input/options.js";
import { kindOf, kinds } from "../kinds.js";
import type { Kind } from "../model/kind.js";
import { asUsage } from "./failure.js";

type Given = Record<string, unknown>;

/** The options by which a classifier takes another form of the curves. */
export const CURVE_FORMS = ["derivative", "resolution"];

/** JSON if it is JSON, so that numbers, lists and objects can all be given; else the text itself. */
export function parseValue(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** Adds a flag for each option of the owners, under one heading of the help. */
export function addLibraryFlags(command: Command, heading: string, owners: Registry): void {
  const entries = Object.entries(owners).flatMap(([owner, { options }]) =>
    Object.entries(options.entries).map(([key, schema]) => ({ owner, key, wanted: describe(schema) })),
  );
  for (const key of new Set(entries.map((entry) => entry.key))) {
    // A kind of model may have a `method` of its own, which shares the classifiers' flag.
    if (command.options.some((option) => option.attributeName() === key)) continue;
    const uses = entries.filter((entry) => entry.key === key);
    const help = [...new Set(uses.map((use) => use.wanted))].map((wanted) => {
      const names = uses.filter((use) => use.wanted === wanted).map((use) => use.owner);
      return `${names.join(", ")}: ${wanted}`;
    });
    // An option that is true or false is a switch.
    const isOn = uses.some(({ wanted }) => wanted.endsWith("(default: true)"));
    const option = uses.every(({ wanted }) => wanted.startsWith("true or false"))
      ? new Option(flagOf(key), `${uses.map(({ owner }) => owner).join(", ")}: ${isOn ? "on" : "off"} by default`)
      : new Option(`${flagOf(key)} <value>`, help.join("\n")).argParser(parseValue);
    command.addOption(option.helpGroup(heading));
    if (isOn) command.addOption(new Option(flagOf(key).replace("--", "--no-"), "turns that off").helpGroup(heading));
  }
}

/** A schema says what it wants when it refuses a value. */
function describe(schema: v.GenericSchema): string {
  const fallback: unknown = v.getDefault(schema);
  const wanted = v.safeParse(schema, Symbol()).issues?.[0].message;
  return fallback === undefined ? `${wanted}` : `${wanted} (default: ${JSON.stringify(fallback)})`;
}

function namesOf(registry: Registry): string {
  const [first, ...others] = Object.keys(registry);
  return [`${first} (default)`, ...others].join(", ");
}

export function addDepthFlags(command: Command): void {
  command.option("--notion <name>", `the notion of depth: ${namesOf(notions)}`);
  addLibraryFlags(command, "Options of the notions:", notions);
}

/** `others` are owners of further options, which may share a name with a method's. */
export function addClassifierFlags(command: Command, methodHelp: string, others: Registry = {}): void {
  command.option("-m, --method <name>", `${methodHelp}: ${namesOf(methods)}`);
  command.option("--notion <name>", `for a method that takes a depth: ${namesOf(notions)}`);
  addLibraryFlags(command, "Options of the methods and notions:", { ...others, ...methods, ...notions });
}

/** The kinds of model whose options are one schema. */
function kindsWithOptions(): Registry {
  const entries = Object.entries<Kind>(kinds).flatMap(([name, { options }]) => (options ? [[name, { options }]] : []));
  return Object.fromEntries(entries) as Registry;
}

/** Adds the flags of every kind of model. */
export function addKindFlags(command: Command): void {
  addClassifierFlags(command, "the classifier", kindsWithOptions());
}

/** The checked options for fitting a kind of model. */
export function readKindFlags(name: string, flags: { method?: string }): unknown {
  const given = pick(flags, [
    "method",
    ...libraryKeys(),
    ...CURVE_FORMS,
    ...Object.values(kindsWithOptions()).flatMap(keysOf),
  ]);
  const { options } = kindOf({ kind: name });
  const taken = options
    ? keysOf({ options })
    : [...libraryKeys(), ...(name === "classifier" ? ["method", ...CURVE_FORMS] : [])];
  const stray = Object.keys(given).find((key) => !taken.includes(key));
  if (stray) throw strayFlag(stray, `a ${name} model`);
  if (options) return asUsage(() => readOptions(options, given));
  if (name === "depth") return readDepthFlags(flags);
  const [chosen] = readClassifierFlags(flags, [flags.method]);
  asUsage(() => readClassifierOptions(chosen));
  return chosen;
}

export function strayFlag(key: string, owner: string): UsageError {
  return new UsageError(`${flagOf(key)} does not apply to ${owner}. Remove it, or see --help for what takes it.`);
}

export function pick(flags: object, keys: readonly string[]): Given {
  return Object.fromEntries(Object.entries(flags).filter(([key]) => keys.includes(key)));
}

const keysOf = ({ options }: Registry[string]): string[] => Object.keys(options.entries);
export const libraryKeys = (): string[] => ["notion", ...Object.values({ ...methods, ...notions }).flatMap(keysOf)];

export function readDepthFlags(flags: object): DepthChoices {
  return asUsage(() => readDepthOptions(pick(flags, libraryKeys())));
}

/**
 * The options of each method. A flag goes to every method that takes it, and failing that to the method's `depth`. It
 * must go somewhere, unless it is among `usedElsewhere`.
 */
export function readClassifierFlags(
  flags: object,
  names: readonly (string | undefined)[],
  usedElsewhere: readonly string[] = [],
): (ClassifierOptions & { method: MethodName })[] {
  const given = pick(flags, libraryKeys());
  const used = new Set(usedElsewhere);
  function take(keys: readonly string[]): Given {
    for (const key of keys) used.add(key);
    return pick(given, keys);
  }

  const chosen = names.map((name) =>
    asUsage(() => {
      const method = readKind(methods, "method", { method: name });
      const { entries }: OptionsSchema = methods[method].options;
      const options: Given = { method, ...take(Object.keys(entries)), ...pick(flags, ["curves", ...CURVE_FORMS]) };
      if (options.curves) Object.assign(options, take(["grid"]));
      if ("depth" in entries) {
        const start = { ...asDepth(options.depth ?? v.getDefault(entries.depth)), ...take(["notion"]) };
        const notion = readKind(notions, "notion", start);
        const own = take(keysOf(notions[notion]).filter((key) => !(key in entries || usedElsewhere.includes(key))));
        const depth = { ...start, notion, ...own };
        readDepthOptions(depth);
        if ("depth" in given || "notion" in given || Object.keys(own).length > 0) options.depth = depth;
      }
      return options as ClassifierOptions & { method: MethodName };
    }),
  );
  const unused = Object.keys(given).find((key) => !used.has(key));
  if (unused) throw strayFlag(unused, chosen.map(({ method }) => method).join(", "));
  return chosen;
}

/** `--depth halfspace` is short for `--depth '{"notion":"halfspace"}'`. */
function asDepth(value: unknown): object {
  return typeof value === "object" && value !== null ? value : { notion: value };
}
