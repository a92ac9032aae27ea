import { InputError, show } from "./errors.js";
import { isDate } from "./frame/cells.js";
import { checkLength, type Frame, lookUpColumn } from "./frame/frame.js";
import { indexed, isList, type List } from "./lists.js";
import { refuseExtraArguments } from "./options.js";
import { areNames, checkCell, checkColumnCount, checkSize, type Table } from "./points.js";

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
  const columns = checkColumnCount(names.length, "names");
  const rows = (Array.isArray(table) ? table : columnOf(table, names[0])).length;
  checkSize(rows * columns, "table");
  const shape = { subject: "table", names, rows };
  const data = new Float64Array(rows * columns);
  for (const [j, name] of names.entries()) {
    const cells = indexed(checkLength(columnOf(table, name), name, shape));
    for (let i = 0; i < rows; i++)
      data[i * columns + j] = checkCell(isDate(cells[i]) ? Number(cells[i]) : cells[i], shape, i, j);
  }
  return { data, columns, names: [...names] };
}

function columnOf(table: object, name: string): List<unknown> {
  const column = lookUpColumn(table as Frame, name);
  const isInNoRow = Array.isArray(table) && table.length > 0 && (column as []).every((cell) => cell === undefined);
  if (isList(column) && !isInNoRow) return column;
  throw new InputError("table", `there is no column ${show(name)}. Check its spelling and letter case.`);
}
