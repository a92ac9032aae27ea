import type * as v from "valibot";
import { asOptions, readKind, readOptions } from "../input/options.js";
import { halfspace } from "./halfspace/index.js";
import { mahalanobis } from "./mahalanobis.js";
import { majority } from "./majority.js";
import type { Notion } from "./notion.js";
import { projection } from "./projection.js";
import { simplicial } from "./simplicial.js";
import { spatial } from "./spatial.js";
import { zonoid } from "./zonoid.js";

/** Every notion of depth, by name. The first is the default. */
export const notions = { spatial, halfspace, simplicial, mahalanobis, projection, majority, zonoid };

type Notions = typeof notions;
export type NotionName = keyof Notions;

/** The options of one notion, as its named function takes them. */
export type NotionOptions<Name extends NotionName> = v.InferInput<Notions[Name]["options"]>;

/** The options of `fitDepth`. */
export type DepthOptions = { [Name in NotionName]: { notion: Name } & NotionOptions<Name> }[NotionName];

/** Depth options with every default filled in. */
export type DepthChoices = {
  [Name in NotionName]: { notion: Name } & v.InferOutput<Notions[Name]["options"]>;
}[NotionName];

export function notionOf(choices: DepthChoices): Notion {
  return notions[choices.notion];
}

/** For each notion, the solver whose time for a point depends least on the number of rows. */
const quickestSolvers: Partial<Record<NotionName, string>> = {
  halfspace: "directions",
  simplicial: "sampled",
  majority: "sampled",
};

/** Changes of options that score many points sooner, the smallest change first. */
export function quickerOptions(choices: DepthChoices): Record<string, string>[] {
  const solver = quickestSolvers[choices.notion];
  // The time of these two for a point does not grow with the rows at all, and the last is the quickest.
  const fixedCost = ["projection", "mahalanobis"];
  return [
    ...(solver && "solver" in choices && choices.solver !== solver ? [{ solver }] : []),
    ...fixedCost.slice(fixedCost.indexOf(choices.notion) + 1).map((notion) => ({ notion })),
  ];
}

export function readDepthOptions(options: unknown, subject = "options"): DepthChoices {
  const notion = readKind(notions, "notion", options, subject);
  const own = { ...asOptions(options, subject), notion: undefined };
  return readNotionOptions(notion, own, `${subject} for ${notion} depth`);
}

/** Checking no options at all would be a tenth of the time of a small call. */
const defaults: Partial<Record<NotionName, DepthChoices>> = {};

export function readNotionOptions(name: NotionName, options: unknown, subject = "options"): DepthChoices {
  if (options === undefined) return (defaults[name] ??= readNotionOptions(name, {}));
  const notion: Notion = notions[name];
  const given = readOptions(notion.options, options, subject);
  return { notion: name, ...(notion.settle?.(given, subject) ?? given) } as DepthChoices;
}
