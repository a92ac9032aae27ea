import { isA } from "./built-in.js";
import { InputError, show } from "./errors.js";
import { indexed, isList, type List } from "./lists.js";
import { refuseExtraArguments } from "./options.js";
import { areNames, checkCell, checkColumnCount, checkSize, type Table } from "./points.js";

/** The part of an Apache Arrow table that `toPoints` reads. */
interface ArrowTable {
  getChild(name: string): unknown;
}

/** Points with a name for each column. */
export interface NamedPoints extends Table {
  /** The columns' names, in their order. */
  names: string[];
}

/**
 * Gathers named columns from an array of objects, an object of columns, or an Arrow table. Big integers and Arrow's
 * decimals become the nearest double, and dates their milliseconds since 1970. `names` may be a model's `.names`.
 *
 * @example toPoints([{ width: 3, height: 4, id: "a" }], ["width", "height"])
 */
export function toPoints(table: object, names: readonly string[] | undefined): NamedPoints {
  refuseExtraArguments("toPoints", arguments, 2);
  if (!areNames(names) || names.length === 0) {
    throw new InputError("names", 'expected the names of the columns to use, such as ["width", "height"].');
  }
  if (typeof table !== "object" || table === null) {
    throw new InputError(
      "table",
      `got ${show(table)}. Give an array of objects, an object of columns or an Arrow table.`,
    );
  }
  const place = { subject: "table", names };
  const columns = checkColumnCount(names.length, "names");
  const rows = (Array.isArray(table) ? table : findColumn(table, names[0])).length;
  checkSize(rows * columns, "table");
  const data = new Float64Array(rows * columns);
  for (const [j, name] of names.entries()) {
    const column = findColumn(table, name);
    if (column.length !== rows) {
      throw new InputError(
        "table",
        `column ${show(name)} has ${column.length} rows, but ${show(names[0])} has ${rows}. Give columns of one length.`,
      );
    }
    const values = indexed(column);
    for (let i = 0; i < rows; i++) {
      const value = values[i];
      const isDate = typeof value === "object" && isA("Date", value);
      data[i * columns + j] = checkCell(isDate ? Number(value) : value, place, i, j);
    }
  }
  return { data, columns, names: [...names] };
}

function findColumn(table: object, name: string): List<unknown> {
  const column = lookUp(table, name);
  if (isList(column)) return column;
  throw new InputError("table", `there is no column ${show(name)}. Check its spelling and letter case.`);
}

function lookUp(table: object, name: string): unknown {
  if (!Array.isArray(table)) return isArrow(table) ? table.getChild(name) : (table as Record<string, unknown>)[name];
  const values = table.map((row?: Record<string, unknown>) => row?.[name]);
  return values.length === 0 || values.some((value) => value !== undefined) ? values : undefined;
}

function isArrow(table: object): table is ArrowTable {
  return "getChild" in table && typeof table.getChild === "function";
}
