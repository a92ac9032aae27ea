// Brings a model that an earlier release saved up to the current format. Whatever was changed since has a line here,
// and test/fixtures/models-v1 shows that the old answers are kept.
import { isA } from "../input/built-in.js";

/** Version 1's reader passed over any other member, so a user may have added some. */
const MEMBERS = ["format", "kind", "columns", "names", "options", "state"];

/** Members of `state`, at any depth, by their names in version 1. No name in a state comes from the user's data. */
const RENAMED = new Map<string, string>([
  ["tilt", "priorCorrection"],
  ["gauges", "scaledDirections"],
]);

/** The result is not checked yet, and `saved` is left as it is. */
export function fromVersion1(saved: Record<string, unknown>): Record<string, unknown> {
  const members = saved.kind === "classifier" ? [...MEMBERS, "classes"] : MEMBERS;
  return { ...Object.fromEntries(members.map((key) => [key, saved[key]])), version: 2, state: renamed(saved.state) };
}

function renamed(value: unknown): unknown {
  if (Array.isArray(value)) return typeof value[0] === "object" ? value.map(renamed) : value;
  if (!isA("Object", value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, entry]) => [RENAMED.get(key) ?? key, renamed(entry)]));
}
