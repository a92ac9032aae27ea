// Reads a whole table into memory, for fitting.
import { counted, InputError, show } from "../../input/errors.js";
import { joined } from "../../input/lists.js";
import { type FlatPoints, MOST_CELLS } from "../../input/points.js";
import type { Columns } from "../../model/format.js";
import type { InputFlags, LabelFlags } from "../flags.js";
import { withProgress } from "../progress.js";
import { textOf } from "./cells.js";
import { chooseFeatures, findColumn, matchFeatures } from "./columns.js";
import type { Classes } from "./labels.js";
import { type NumericBlock, Numbers } from "./numbers.js";
import { type Input, openTable } from "./open.js";

export interface NamedPoints extends FlatPoints {
  data: Float64Array;
  names: string[];
}

export async function gatherPoints(numbers: Numbers, visit?: (block: NumericBlock) => void): Promise<NamedPoints> {
  const { input, features } = numbers;
  const parts: Float64Array[] = [];
  let cells = 0;
  let last: NumericBlock | undefined;
  await withProgress("{value} rows read", async (report) => {
    for await (const block of numbers.blocks()) {
      parts.push(block.points.data);
      cells += block.points.data.length;
      if (cells > MOST_CELLS)
        throw new InputError(
          input.name,
          `it has over ${counted(MOST_CELLS, "value")}. Fit on a random subset of the rows.`,
        );
      visit?.(block);
      last = block;
      const done = cells / features.length;
      report({ done, total: input.estimateRows(done) });
    }
  });
  if (!last) throw new InputError(input.name, "there are no usable rows below the header. Give at least one.");
  refuseTotals(input, last);
  const data = joined(parts, Float64Array);
  return { data, columns: features.length, names: features.map((column) => input.names[column] || String(column + 1)) };
}

/** A spreadsheet's last row may sum up the others, and would be fitted as a wild observation. */
function refuseTotals({ name, sample }: Input, { rows, lines }: NumericBlock): void {
  const caption = textOf(rows.at(-1)![0]);
  const isOrdinary = sample.filter(([first]) => textOf(first) === caption).length > 1;
  if (/^(grand )?(totals?|sum|average|mean):?$/i.test(caption) && !isOrdinary)
    throw new InputError(
      name,
      `line ${lines.at(-1)} (${show(caption)}) seems to sum up the other rows. Remove or rename it.`,
    );
}

/** The chosen columns of a table. With `twice`, the table can then be read again. */
export async function openNumbers(path: string, flags: InputFlags, { twice = false } = {}): Promise<Numbers> {
  const input = await openTable(path, flags, { twice });
  return new Numbers(input, chooseFeatures(input, flags), flags);
}

/** The points, and the index of each one's class in `classes`. With `like`, the columns are the same as its own. */
export async function gatherLabelled(
  path: string,
  flags: InputFlags & LabelFlags,
  classes: Classes,
  like?: Columns,
): Promise<{ x: NamedPoints; indices: number[] }> {
  const input = await openTable(path, flags);
  const column = findColumn(input, flags.label, "Give --label one of these.");
  const features = like ? matchFeatures(input, like) : chooseFeatures(input, flags, column);
  const numbers = new Numbers(input, features, flags, { column, fault: (cell) => classes.fault(cell) });
  const indices: number[] = [];
  const x = await gatherPoints(numbers, ({ rows, lines }) =>
    rows.forEach((row, i) => indices.push(classes.indexOf(row[column], input, lines[i]))),
  );
  return { x, indices };
}
