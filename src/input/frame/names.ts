// Finds a column by a name that may be spelt a little differently. Frames, flags and models all follow this rule.
import { InputError, listed, show } from "../errors.js";

/** A frame or a file: what messages call it, and its columns. */
export interface Named {
  readonly subject: string;
  readonly names: readonly string[];
}

/** The same for "Sepal Length", "sepal_length", "Sepal.Length" and Weka's "'sepal length'". */
export function nameKey(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/^'(.*)'$/, "$1")
    .replace(/[\s_.]+/g, " ")
    .trim();
}

/** The column with exactly this name, or else all those with its key. */
export function columnsCalled({ names }: Named, name: string): string[] {
  if (names.includes(name)) return [name];
  const key = nameKey(name);
  return names.filter((other) => nameKey(other) === key);
}

/** The table's own spelling of a name. */
export function findName(table: Named, name: string, remedy = "Check the spelling."): string {
  const found = columnsCalled(table, name);
  if (found.length === 1) return found[0];
  throw new InputError(
    table.subject,
    found.length === 0
      ? `there is no column ${show(name)}, only ${listed(table.names)}. ${remedy}`
      : `${show(name)} could be any of ${listed(found)}. Spell it exactly.`,
  );
}

/** A column for each of a model's names. `remedy` ends the sentence that lists those. */
export function findModelNames(table: Named, names: readonly string[], remedy = ""): string[] {
  const own = new Set(table.names);
  if (names.every((name) => own.has(name))) return [...names];
  const needs = `The model needs ${listed(names)}${remedy}.`;
  const found = names.map((name) => findName(table, name, needs));
  const shared = firstRepeated(found);
  if (shared === undefined) return found;
  throw new InputError(
    table.subject,
    `column ${show(shared)} fits two of the model's columns. Spell the names exactly as the model does.`,
  );
}

export function firstRepeated(names: readonly string[]): string | undefined {
  const seen = new Set<string>();
  return names.find((name) => seen.size === seen.add(name).size);
}
