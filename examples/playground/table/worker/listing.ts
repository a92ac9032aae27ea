// The rows as the page lists them: with their lines, their ids and their cells as the file has them.
import { textOf } from "#datadepth/table/format.js";
import type { TableView } from "#datadepth/table/view.js";
import { rounded } from "../../format.js";
import type { ListedRow } from "../report.js";
import type { Items } from "./outcome.js";

/** For a table whose rows have no results. */
export const inFileOrder = ({ rows }: TableView): Items => ({
  title: "Rows",
  order: new Int32Array(rows).map((_, row) => row),
  results: [],
  result: () => null,
});

export function listRow(
  view: TableView,
  lines: Int32Array,
  items: Items,
  idColumn: string | undefined,
  item: number,
): ListedRow {
  const row = items.rowOf?.(item) ?? item;
  const cells = view.cellsOfRow(row).map(textOf);
  const results = items.results.map((_, k) => {
    const result = items.result(item, k);
    return typeof result === "number" && !Number.isInteger(result) ? rounded(result) : textOf(result);
  });
  const name = items.nameOf?.(item) ?? (idColumn === undefined ? undefined : cells[view.table.indexOf(idColumn)]);
  return {
    item,
    line: lines[row],
    name: name === view.place(row) ? undefined : name?.trim() || undefined,
    results,
    cells,
  };
}
