// From cells to points. A cell that is not a number is an error, or with --skip-invalid costs its row; never a zero.
import { counted, InputError, show } from "../../input/errors.js";
import { LARGEST_VALUE, type Sample } from "../../input/points.js";
import { note } from "../failure.js";
import type { InputFlags } from "../flags.js";
import { type Cell, type DecimalMark, isBlank, isNumber, numberIn, textOf } from "./cells.js";
import { columnLabel } from "./columns.js";
import type { Block } from "./format.js";
import type { Input } from "./open.js";

/** The usable rows of a block, and their numbers. */
export interface NumericBlock extends Block {
  points: Sample;
}

/** A further column that each row must fill. */
export interface Requirement {
  column: number;
  /** What is wrong with the cell, if anything: "is empty. Fill it in". */
  fault(cell: Cell): string | undefined;
}

/** Reads some columns of a table as numbers. */
export class Numbers {
  readonly mark: DecimalMark;
  private reported = false;

  constructor(
    readonly input: Input,
    readonly features: readonly number[],
    private readonly flags: InputFlags,
    private readonly requirement?: Requirement,
  ) {
    this.mark = flags.decimal ?? findDecimalMark(input, features);
  }

  async *blocks(): AsyncGenerator<NumericBlock, void> {
    const skipped = { rows: 0, first: "" };
    for await (const block of this.input.blocks()) {
      const usable = this.read(block, (problem) => {
        if (!this.flags.skipInvalid) throw new InputError(this.input.name, `${problem}, or pass --skip-invalid.`);
        if (skipped.rows++ === 0) skipped.first = problem.slice(0, problem.lastIndexOf(". "));
      });
      if (usable.rows.length > 0) yield usable;
    }
    if (skipped.rows > 0 && !this.reported)
      note(`${this.input.name}: skipped ${counted(skipped.rows, "invalid row")}. The first: ${skipped.first}.`);
    this.reported = true;
  }

  private read(block: Block, reject: (problem: string) => void): NumericBlock {
    const columns = this.features.length;
    const data = new Float64Array(block.rows.length * columns);
    const kept: number[] = [];
    block.rows.forEach((row, i) => {
      const problem = this.readRow(row, block.lines[i], data, kept.length * columns);
      if (problem) reject(problem);
      else kept.push(i);
    });
    const keep = <Item>(items: Item[]): Item[] => (kept.length === items.length ? items : kept.map((i) => items[i]));
    return {
      rows: keep(block.rows),
      lines: keep(block.lines),
      sources: block.sources && keep(block.sources),
      points: { data: data.subarray(0, kept.length * columns), rows: kept.length, columns, subject: this.input.name },
    };
  }

  /** Returns what is wrong with the row, if anything, and its remedy. */
  private readRow(row: Cell[], line: number, data: Float64Array, offset: number): string | undefined {
    const { input, features, mark, requirement } = this;
    if (row.length !== input.names.length) {
      const remedy = `Correct the row (a cell with ${show(input.dialect?.separator)} in it goes in quotes)`;
      const start = show(row.join(input.dialect?.separator));
      return `line ${line} (${start}) has ${counted(row.length, "cell")}, but the table has ${counted(input.names.length, "column")}. ${remedy}`;
    }
    for (let j = 0; j < features.length; j++) {
      const value = numberIn(row[features[j]], mark);
      if (!(Math.abs(value) <= LARGEST_VALUE)) return this.explain(row[features[j]], value, line, features[j]);
      data[offset + j] = value;
    }
    const fault = requirement?.fault(row[requirement.column]);
    return fault && `line ${line}, ${columnLabel(input, requirement!.column)} ${fault}`;
  }

  private explain(cell: Cell, value: number, line: number, column: number): string {
    const place = `line ${line}, ${columnLabel(this.input, column)}`;
    if (isBlank(cell)) return `${place} is empty. Fill it in, choose other --columns`;
    const found = `${place} is ${show(textOf(cell))}`;
    if (!Number.isNaN(value)) return `${found}, beyond ±${LARGEST_VALUE}. Rescale the column`;
    if (!isNumber(cell)) return `${found}, not a number. Correct it, choose other --columns`;
    // Not a row to skip: all the rows before it may have been misread.
    const remedy = "Use one mark throughout, with no thousands separators, and name it with --decimal.";
    throw new InputError(this.input.name, `${found}, but the decimal mark is taken to be "${this.mark}". ${remedy}`);
  }
}

/** The mark of the first number that leaves no doubt, or else the one that goes with the separator. */
function findDecimalMark({ name, sample, dialect }: Input, features: readonly number[]): DecimalMark {
  const usual = dialect?.separator === ";" ? "," : ".";
  let doubtful: string | undefined;
  for (const row of sample) {
    for (const column of features) {
      const text = textOf(row[column]);
      const mark = /[.,]/.exec(text)?.[0] as DecimalMark | undefined;
      if (!mark || !isNumber(text)) continue;
      if (!/^[+-]?[1-9]\d{0,2}[.,]\d{3}$/.test(text)) return mark;
      if (mark !== usual) doubtful ??= text;
    }
  }
  if (doubtful === undefined) return usual;
  const remedy = `Pass --decimal "${usual === "." ? "," : "."}" if it is a decimal mark; otherwise remove the separators.`;
  throw new InputError(name, `${show(doubtful)} may have a decimal mark or a thousands separator. ${remedy}`);
}
