import { InputError, show } from "./errors.js";
import { checkCell, type Table } from "./points.js";

/** The part of an Apache Arrow table that `toPoints` reads. */
interface ArrowTable {
  getChild(name: string): Iterable<unknown> | null;
}

/**
 * Gathers named columns from an array of objects, an object of columns, or an Arrow table.
 *
 * @example toPoints([{ width: 3, height: 4, id: "a" }], ["width", "height"])
 */
export function toPoints(table: object, names: readonly string[]): Table & { names: string[] } {
  if (!Array.isArray(names) || names.length === 0 || !names.every((name) => typeof name === "string")) {
    throw new InputError("names", 'expected the names of the columns to use, such as ["width", "height"].');
  }
  if (typeof table !== "object" || table === null) {
    throw new InputError(
      "table",
      `got ${show(table)}. Give an array of objects, an object of columns or an Arrow table.`,
    );
  }
  const place = { subject: "table", names };
  const columns = names.length;
  let data: Float64Array | undefined;
  for (const [j, name] of names.entries()) {
    const values = column(table, name);
    data ??= new Float64Array(values.length * columns);
    if (values.length * columns !== data.length) {
      throw new InputError(
        "table",
        `column ${show(name)} has ${values.length} rows, but ${show(names[0])} has ${data.length / columns}. Give columns of one length.`,
      );
    }
    for (let i = 0; i < values.length; i++) {
      const value = values[i];
      data[i * columns + j] = checkCell(typeof value === "bigint" ? Number(value) : value, place, i, j);
    }
  }
  return { data: data!, columns, names: [...names] };
}

function column(table: object, name: string): ArrayLike<unknown> {
  const values = lookUp(table, name);
  if (typeof values === "object" && values !== null && "length" in values) return values as ArrayLike<unknown>;
  throw new InputError("table", `there is no column ${show(name)}. Check its spelling and letter case.`);
}

function lookUp(table: object, name: string): unknown {
  if (Array.isArray(table)) return table.map((row?: Record<string, unknown>) => row?.[name]);
  if (!isArrow(table)) return (table as Record<string, unknown>)[name];
  // Arrow's own toArray would turn nulls into zeros.
  const vector = table.getChild(name);
  return vector && Array.from(vector);
}

function isArrow(table: object): table is ArrowTable {
  return "getChild" in table && typeof table.getChild === "function";
}
