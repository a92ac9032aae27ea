import type { NumberColumn } from "../../input/frame/column.js";
import { type Block, type Cell, jsonOf } from "../../table/format.js";
import { parseRow } from "../../table/formats/json.js";
import type { Table } from "../../table/table.js";
import { TableView } from "../../table/view.js";
import { Utf8Buffer } from "./utf8-buffer.js";
import { nameTaken, type Writer } from "./writer.js";

/** Text without these goes between quotes as it is. Past U+D7FF there may be half of a pair. */
const NEEDS_ESCAPE = /["\\]|[^ -\ud7ff]/;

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
  const out = new Utf8Buffer();

  /** JSON is passed on as it was written, so that no long id is rounded. */
  function writtenMembers({ sources, lines }: Block): string[] {
    const quoted = added.map((name) => JSON.stringify(name));
    return sources!.map((source, i) => {
      const taken = added.find(
        (name, k) =>
          source.includes(quoted[k]) && Object.hasOwn(parseRow(source, "{", lines[i], table.reading) as object, name),
      );
      if (taken !== undefined) throw nameTaken(table, `line ${lines[i]} has`, taken);
      return source.slice(1, -1).trim();
    });
  }

  /** Writes a row's own members, and says whether it has any. */
  function memberWriter(block: Block): (row: number) => boolean {
    if (isJson) {
      const members = writtenMembers(block);
      return (row) => {
        out.text(members[row]);
        return members[row] !== "";
      };
    }
    const view = new TableView(table, [block]);
    const columns = table.names.map((name): ArrayLike<Cell> => {
      if (!numeric.includes(name)) return view.cells(name);
      const { values, holdsDates } = view.column(name, "number") as NumberColumn;
      return holdsDates ? view.cells(name) : values;
    });
    const keys = table.names.map((name, j) => (j > 0 ? "," : "") + keyOf(name || "1"));
    return (row) => {
      for (let j = 0; j < keys.length; j++) writeMember(keys[j], columns[j][row]);
      return true;
    };
  }

  function writeMember(key: string, cell: Cell): void {
    out.text(key);
    if (Number.isFinite(cell)) out.number(cell as number);
    else out.text(typeof cell === "string" && !NEEDS_ESCAPE.test(cell) ? `"${cell}"` : jsonOf(cell));
  }

  let count = 0;
  return {
    header: asArray ? "[" : "",
    footer: asArray ? "\n]\n" : "",
    rows(results) {
      const writeOwn = memberWriter(results.block);
      for (let i = 0; i < results.block.lines.length; i++) {
        out.text(!asArray ? "{" : count++ > 0 ? ",\n{" : "\n{");
        const hasOwn = writeOwn(i);
        for (let k = 0; k < added.length; k++) {
          if (hasOwn || k > 0) out.text(",");
          writeMember(addedKeys[k], results.value(i, k));
        }
        out.text(asArray ? "}" : "}\n");
      }
      return out.take();
    },
  };
}
