import type { NumberColumn } from "../../input/frame/column.js";
import { type Block, type Cell, jsonOf } from "../../table/format.js";
import { parseRow } from "../../table/formats/json.js";
import type { Table } from "../../table/table.js";
import { TableView } from "../../table/view.js";
import { nameTaken, type Writer } from "./writer.js";

/** An object on each line, inside an array or not. */
export function jsonWriter(
  table: Table,
  added: readonly string[],
  numeric: readonly string[],
  { asArray }: { asArray: boolean },
): Writer {
  const keyOf = (name: string): string => `${JSON.stringify(name)}:`;
  const addedKeys = added.map(keyOf);
  const isJson = table.format.kind.startsWith("JSON");

  /** JSON is passed on as it was written, so that no long id is rounded. */
  function writtenMembers({ sources, lines }: Block): string[] {
    return sources!.map((source, i) => {
      const taken = added.find(
        (name, k) =>
          source.includes(addedKeys[k].slice(0, -1)) &&
          Object.hasOwn(parseRow(source, "{", lines[i], table.reading) as object, name),
      );
      if (taken !== undefined) throw nameTaken(table, `line ${lines[i]} has`, taken);
      return source.slice(1, -1).trim();
    });
  }

  function membersOfCells(block: Block): string[] {
    const view = new TableView(table, [block]);
    const columns = table.names.map((name): ArrayLike<Cell> => {
      const cells = view.cells(name);
      if (!numeric.includes(name)) return cells;
      const { values, holdsDates } = view.column(name, "number") as NumberColumn;
      return holdsDates ? cells : values;
    });
    const keys = table.names.map((name) => keyOf(name || "1"));
    return block.lines.map((_, i) => keys.map((key, j) => key + jsonOf(columns[j][i])).join());
  }

  let count = 0;
  return {
    header: asArray ? "[" : "",
    footer: asArray ? "\n]\n" : "",
    rows(results) {
      const objects = (isJson ? writtenMembers : membersOfCells)(results.block).map((own, i) => {
        const members = addedKeys.map((key, k) => key + JSON.stringify(results.value(i, k)));
        return `{${own}${own && ","}${members.join()}}`;
      });
      return objects.map((object) => (asArray ? `${count++ > 0 ? "," : ""}\n${object}` : `${object}\n`)).join("");
    },
  };
}
