// Parquet, one row group at a time.
import type { RowGroup, SchemaElement } from "hyparquet";
import { counted } from "../../input/errors.js";
import type { RandomAccess } from "../bytes.js";
import { type Block, BLOCK_ROWS, type Cell, type Format } from "../format.js";
import { Names } from "../names.js";
import type { Reading } from "../reading.js";

/** A row group is unpacked whole. These are eight times the 128 MB that writers aim at, and what then fits the heap. */
const MOST_GROUP_BYTES = 2 ** 30;
const MOST_GROUP_VALUES = 2 ** 27;

type Cells = ArrayLike<Cell> & { slice(start: number, end: number): ArrayLike<Cell> };

export async function parquetFormat(file: RandomAccess, reading: Reading): Promise<Format> {
  const { compressors, parquetMetadataAsync, parquetScan, parquetSchema } = await import("../vendor/parquet.js");
  function refuse(error: Error): never {
    throw reading.error(
      `this Parquet file cannot be read (${error.message}). Check that it is whole, or save it again.`,
    );
  }
  const metadata = await parquetMetadataAsync(file).catch(refuse);
  for (const group of metadata.row_groups) checkGroup(group, reading);
  const fields = parquetSchema(metadata).children.map(({ element }) => element);
  const header = fields.map(({ name }) => name);
  const scan = await parquetScan({ file, metadata, compressors, parsers: TIME_PARSERS }).catch(refuse);

  async function* readBlocks(): AsyncGenerator<Block, void> {
    for (const { rowStart, rowEnd } of scan.ranges) {
      const columns: Cells[] = [];
      for (const column of header) columns.push(await scan.readColumn({ column, rowStart, rowEnd }).catch(refuse));
      if (columns.some(({ length }) => length !== rowEnd - rowStart)) refuse(new Error("a column lacks rows"));
      for (let start = 0; start < rowEnd - rowStart; start += BLOCK_ROWS) {
        const end = Math.min(start + BLOCK_ROWS, rowEnd - rowStart);
        const cells = columns.map((column, j) => asWritten(column.slice(start, end), fields[j]));
        yield {
          lines: Array.from({ length: end - start }, (_, i) => rowStart + start + i + 1),
          cells: (j) => cells[j],
        };
      }
    }
  }
  const rest = readBlocks();
  const sample = (await rest.next()).value ?? { lines: [], cells: () => [] };
  async function* blocks(): AsyncGenerator<Block, void> {
    yield sample;
    yield* rest;
  }
  const { list: names } = new Names(reading, header);
  return { kind: "Parquet", header, names, sample, blocks, rows: Number(metadata.num_rows) };
}

function checkGroup({ columns }: RowGroup, reading: Reading): void {
  const total = (key: "num_values" | "total_uncompressed_size"): number =>
    columns.reduce((sum, { meta_data }) => sum + Number(meta_data?.[key] ?? 0), 0);
  if (total("total_uncompressed_size") > MOST_GROUP_BYTES || total("num_values") > MOST_GROUP_VALUES) {
    const limit = `1 GB or ${counted(MOST_GROUP_VALUES, "value")}`;
    throw reading.error(`one of its row groups unpacks to over ${limit}. Save it with smaller row groups.`);
  }
}

/** As text, since a `Date` would drop the microseconds from the output. */
function timeParser(digits: number): (count: bigint) => string | null {
  const second = 10n ** BigInt(digits);
  return (count) => {
    const fraction = ((count % second) + second) % second;
    const whole = new Date(Number((count - fraction) / second) * 1000).toJSON() as string | null;
    return whole && whole.slice(0, -5) + (fraction ? `.${String(fraction).padStart(digits, "0")}` : "");
  };
}

const DAY_MS = 86_400_000;
const TIME_PARSERS = {
  timestampFromMilliseconds: timeParser(3),
  timestampFromMicroseconds: timeParser(6),
  timestampFromNanoseconds: timeParser(9),
  dateFromDays: (days: number) => (new Date(days * DAY_MS).toJSON() as string | null)?.split("T")[0],
};

/** The cells as their writer would put them in a CSV file. */
function asWritten(cells: ArrayLike<Cell>, { type, logical_type: logical }: SchemaElement): ArrayLike<Cell> {
  if (type === "FLOAT") return Array.from(cells, (cell) => (typeof cell === "number" ? shortestSingle(cell) : cell));
  if (logical?.type === "TIMESTAMP" && logical.isAdjustedToUTC)
    return Array.from(cells, (cell) => (typeof cell === "string" ? `${cell}Z` : cell));
  return cells;
}

/** The largest power of ten that is an exact double. */
const LARGEST_SCALE = 1e22;

/** 5.1 for the single-precision 5.099999904632568, whose noise would break the ties in rounded data. */
function shortestSingle(value: number): number {
  for (let scale = 1; scale <= LARGEST_SCALE; scale *= 10) {
    const rounded = Math.round(value * scale) / scale;
    if (Math.fround(rounded) === value) return rounded;
  }
  return value;
}
