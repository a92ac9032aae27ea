import { InputError, show } from "./errors.js";
import { indexed, isList, type List } from "./lists.js";
import { areNames, checkCell, checkColumnCount, checkSize, type Table } from "./points.js";

/** The part of an Apache Arrow table that `toPoints` reads. */
interface ArrowTable {
  getChild(name: string): unknown;
}

/** An Arrow vector of decimals holds whole numbers, each 10^scale times its value. */
type Column = List<unknown> & { type?: { scale?: number } };

/**
 * Gathers named columns from an array of objects, an object of columns, or an Arrow table. Big integers and Arrow's
 * decimals become the nearest double, and dates their milliseconds since 1970.
 *
 * @example toPoints([{ width: 3, height: 4, id: "a" }], ["width", "height"])
 */
export function toPoints(table: object, names: readonly string[]): Table & { names: string[] } {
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
    const scale = column.type?.scale;
    for (let i = 0; i < rows; i++) data[i * columns + j] = checkCell(asNumber(values[i], scale), place, i, j);
  }
  return { data, columns, names: [...names] };
}

/** What does not stand for a number stays as it is. */
function asNumber(value: unknown, scale?: number): unknown {
  if (typeof value === "bigint" || value instanceof Date) return Number(value);
  // By way of text, so that it is rounded once.
  return scale !== undefined && value instanceof Uint32Array ? Number(`${value.toString()}e${-scale}`) : value;
}

function findColumn(table: object, name: string): Column {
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
