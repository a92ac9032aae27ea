import { show } from "../input/errors.js";
import type { Column } from "../input/frame/column.js";
import { LARGEST_VALUE } from "../input/points.js";
import { type Block, isBlank, takeRows, textOf } from "../table/format.js";
import type { TableView } from "../table/view.js";

/** For --skip-invalid: the blocks without the rows that lack a usable number in one of the columns of numbers. */
export function withoutInvalidRows(view: TableView, columns: readonly Column[]): Block[] {
  const numeric = columns.filter((column) => column.type === "number");
  let row = 0;
  return view.blocks.map((block) => {
    const kept = [...block.lines.keys()].filter((i) => {
      const own = row++;
      const invalid = numeric.find(({ values }) => !(Math.abs(values[own]) <= LARGEST_VALUE));
      if (!invalid) return true;
      view.table.reading.skip(block.lines[i], () => {
        const cell = block.cells(view.table.indexOf(invalid.name))[i];
        return `${view.place(own)}, column ${show(invalid.name)} is ${isBlank(cell) ? "empty" : show(textOf(cell))}`;
      });
      return false;
    });
    return takeRows(block, kept);
  });
}
