// An open table, whatever its format.
import { show } from "../input/errors.js";
import type { DecimalMark } from "../input/frame/cells.js";
import { type Column, type ColumnType, readColumn } from "../input/frame/column.js";
import type { Block, Cell, Format } from "./format.js";
import { commonest, decimalIn, findStyle, numberParser, type NumberStyle, otherMark } from "./numbers.js";
import type { Reading } from "./reading.js";

interface Source {
  close(): void;
  /** How much of the file has been read, from 0 to 1; always 0 for a stream. */
  shareRead(): number;
}

export class Table {
  /** What messages call it. */
  readonly subject: string;
  readonly names: readonly string[];
  /** The mark that most columns show, if any shows one. */
  private readonly shownMark?: DecimalMark;
  private readonly styles: NumberStyle[];
  private readonly indices = new Map<string, number>();

  constructor(
    readonly format: Format,
    readonly reading: Reading,
    private readonly source: Source,
  ) {
    this.subject = reading.name;
    this.names = format.names;
    this.styles = format.names.map((_, j) => findStyle(Array.from(format.sample.cells(j))));
    this.shownMark = commonest(this.styles.flatMap(({ mark }) => mark ?? []));
  }

  /** The file's decimal mark. Where its start has only whole numbers, that is a comma beside semicolons. */
  get mark(): DecimalMark {
    return this.reading.options.decimal ?? this.shownMark ?? (this.format.dialect?.separator === ";" ? "," : ".");
  }

  /** The rows, once. No block is empty. */
  async *blocks(): AsyncGenerator<Block, void> {
    try {
      for await (const block of this.format.blocks()) if (block.lines.length > 0) yield block;
    } finally {
      this.source.close();
    }
  }

  /** About how many rows there are, if the blocks so far have held `rows`; Infinity for a stream. */
  estimateRows(rows: number): number {
    return this.format.rows ?? Math.ceil(Math.max(rows, 1) / this.source.shareRead());
  }

  indexOf(name: string): number {
    for (let j = this.indices.size; j < this.names.length; j++) this.indices.set(this.names[j], j);
    return this.indices.get(name)!;
  }

  /** One of a block's `lines`, as a message names it. */
  place(line: number): string {
    return `${this.format.kind === "Parquet" || this.format.kind === "workbook" ? "row" : "line"} ${line}`;
  }

  /** A column's own style, with the mark that was given or that the other columns show. */
  private styleOf(column: number): NumberStyle {
    const { unit, mark } = this.styles[column] ?? { unit: "" };
    return { unit, mark: this.reading.options.decimal ?? mark ?? this.shownMark };
  }

  /** A block's numbers in one column, with NaN for a gap. Gives nothing if any cell needs `readColumn`. */
  plainNumbers(block: Block, column: number): Float64Array | undefined {
    const { unit, mark = this.mark } = this.styleOf(column);
    if (unit !== "") return undefined;
    if (block.numbers) return block.numbers(column, mark);
    const read = readColumn("", block.cells(column), undefined, (text) => decimalIn(text, mark));
    return read.type === "number" && !read.stray && !read.holdsDates ? read.values : undefined;
  }

  /** Reads some of a column's cells. `placeOf` names the row of one, for a number that may be misread. */
  readColumn(
    name: string,
    cells: ArrayLike<Cell>,
    type: ColumnType | undefined,
    placeOf: (row: number) => string,
  ): Column {
    const { reading } = this;
    const { unit, mark } = this.styleOf(this.indexOf(name));
    let doubtful: string | undefined;
    const parse = numberParser({ mark, unit }, this.mark, (text) => (doubtful ??= text));
    const column = readColumn(name, cells, type, parse);
    if (doubtful === undefined || column.type === "category") return column;

    const found = `${placeOf(Array.from(cells).indexOf(doubtful))}, column ${show(name)} is ${show(doubtful)}`;
    if (mark) throw reading.error(`${found}, but the decimal mark is "${mark}". Use one mark throughout the column.`);
    const [asDecimal, asThousands] = [otherMark(this.mark), this.mark].map((one) =>
      reading.caller.spell("decimal", one),
    );
    throw reading.error(
      `${found}, which may have a thousands separator or a decimal mark. ` +
        `Pass ${asThousands} if it separates thousands, or ${asDecimal} if it is the decimal mark.`,
      "decimal",
    );
  }
}
