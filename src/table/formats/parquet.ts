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

/** The library holds an object for each value that it is unpacking, but each call takes time in the square of the width. */
const VALUES_A_CALL = 2 ** 18;

type Cells = Cell[] | Float64Array;

export async function parquetFormat(given: RandomAccess, reading: Reading): Promise<Format> {
  const file = withinBounds(given);
  const { compressors, parquetMetadataAsync, parquetRead, parquetSchema } = await import("../vendor/parquet.js");
  function refuse(error: Error): never {
    throw reading.error(
      `this Parquet file cannot be read (${error.message}). Check that it is whole, or save it again.`,
    );
  }
  const { metadata, fields } = await parquetMetadataAsync(file)
    .then((metadata) => ({ metadata, fields: parquetSchema(metadata).children.map(({ element }) => element) }))
    .catch(refuse);
  for (const group of metadata.row_groups) checkGroup(group, reading);
  const header = fields.map(({ name }) => name);

  async function readColumns(group: RowGroup, some: SchemaElement[]): Promise<Cells[]> {
    const rows = Number(group.num_rows);
    const columns = new Map(some.map((field) => [field.name, { cells: cellsFor(field, rows), count: 0 }]));
    function onChunk({ columnName, columnData }: { columnName: string; columnData: ArrayLike<Cell> }): void {
      const column = columns.get(columnName)!;
      fill(column.cells, column.count, columnData);
      column.count += columnData.length;
    }
    // The library plans each call from all the groups that it is shown.
    const options = { file, metadata: { ...metadata, row_groups: [group] }, compressors, parsers: TIME_PARSERS };
    await parquetRead({ ...options, columns: [...columns.keys()], onChunk }).catch(refuse);
    return some.map(({ name }) => {
      const { cells, count } = columns.get(name)!;
      return count === rows ? cells : refuse(new Error("a column has the wrong number of rows"));
    });
  }

  async function* readGroup(group: RowGroup, rowStart: number): AsyncGenerator<Block, void> {
    const rows = Number(group.num_rows);
    const step = Math.ceil(VALUES_A_CALL / rows);
    const columns: Cells[] = [];
    for (let j = 0; j < fields.length; j += step)
      for (const cells of await readColumns(group, fields.slice(j, j + step))) columns.push(cells);
    for (let start = 0; start < rows; start += BLOCK_ROWS) {
      const lines: number[] = [];
      for (let row = start; row < Math.min(start + BLOCK_ROWS, rows); row++) lines.push(rowStart + row + 1);
      yield blockOf(
        lines,
        columns.map((column, j) => asWritten(column.slice(start, start + lines.length), fields[j])),
      );
    }
  }

  async function* readBlocks(): AsyncGenerator<Block, void> {
    let rowStart = 0;
    for (const group of metadata.row_groups) {
      if (group.num_rows > 0) yield* readGroup(group, rowStart);
      rowStart += Number(group.num_rows);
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

/**
 * A damaged file may name any place, and slicing a `Blob` at NaN ends Node's process. So would an error from here, which
 * the library leaves unhandled. Given no bytes, it refuses the file.
 */
function withinBounds(file: RandomAccess): RandomAccess {
  const { byteLength } = file;
  const slice: RandomAccess["slice"] = (start, end = byteLength) =>
    start >= 0 && start <= Math.min(end, byteLength)
      ? file.slice(start, Math.min(end, byteLength))
      : new ArrayBuffer(0);
  return { byteLength, slice };
}

/** Among nulls in an array, each number would be an object of its own. */
function cellsFor({ type, repetition_type: repetition }: SchemaElement, rows: number): Cells {
  const isFloat = (type === "DOUBLE" || type === "FLOAT") && repetition !== "REPEATED";
  return isFloat ? new Float64Array(rows) : new Array<Cell>(rows);
}

function fill(cells: Cells, first: number, values: ArrayLike<Cell>): void {
  if (Array.isArray(cells)) for (let i = 0; i < values.length; i++) cells[first + i] = values[i] ?? null;
  else for (let i = 0; i < values.length; i++) cells[first + i] = (values[i] as number | null) ?? NaN;
}

const blockOf = (lines: number[], columns: ArrayLike<Cell>[]): Block => ({ lines, cells: (j) => columns[j] });

function checkGroup({ columns, num_rows: rows }: RowGroup, reading: Reading): void {
  const total = (key: "num_values" | "total_uncompressed_size"): number =>
    columns.reduce((sum, { meta_data }) => sum + Number(meta_data?.[key] ?? 0), 0);
  if (
    total("total_uncompressed_size") > MOST_GROUP_BYTES ||
    Math.max(total("num_values"), Number(rows)) > MOST_GROUP_VALUES
  ) {
    const limit = `1 GB or ${counted(MOST_GROUP_VALUES, "value")}`;
    throw reading.error(`one of its row groups unpacks to over ${limit}. Save it with smaller row groups.`);
  }
}

const DAY_SECONDS = 86_400;
/** Writing a date takes ten times as long as finding it here. So many are kept, which is 27 years. */
const MOST_KEPT_DAYS = 10_000;
const writtenDays = new Map<number, string | undefined>();

/** For days since 1970. There is none beyond the range of a `Date`. */
function dateOf(days: number): string | undefined {
  if (writtenDays.size > MOST_KEPT_DAYS) writtenDays.clear();
  if (!writtenDays.has(days))
    writtenDays.set(days, (new Date(days * DAY_SECONDS * 1000).toJSON() as string | null)?.split("T")[0]);
  return writtenDays.get(days);
}

const twoDigits = (count: number): string => String(Math.floor(count)).padStart(2, "0");

/** As text, since a `Date` would drop the microseconds from the output. */
function timeParser(digits: number): (count: bigint) => string | undefined {
  const perSecond = 10 ** digits;
  const perDay = BigInt(DAY_SECONDS * perSecond);
  return (count) => {
    const sinceMidnight = ((count % perDay) + perDay) % perDay;
    const date = dateOf(Number((count - sinceMidnight) / perDay));
    const fraction = Number(sinceMidnight) % perSecond;
    const seconds = (Number(sinceMidnight) - fraction) / perSecond;
    const time = `${twoDigits(seconds / 3600)}:${twoDigits((seconds / 60) % 60)}:${twoDigits(seconds % 60)}`;
    return date && `${date}T${time}${fraction ? `.${String(fraction).padStart(digits, "0")}` : ""}`;
  };
}

const TIME_PARSERS = {
  timestampFromMilliseconds: timeParser(3),
  timestampFromMicroseconds: timeParser(6),
  timestampFromNanoseconds: timeParser(9),
  dateFromDays: dateOf,
};

/** The cells as their writer would put them in a CSV file. */
function asWritten(cells: ArrayLike<Cell>, { type, logical_type: logical }: SchemaElement): ArrayLike<Cell> {
  if (type === "FLOAT" && cells instanceof Float64Array) return cells.map(shortestSingle);
  if (logical?.type === "TIMESTAMP" && logical.isAdjustedToUTC)
    return Array.from(cells).map((cell) => (typeof cell === "string" ? `${cell}Z` : cell));
  return cells;
}

/** The largest power of ten that is an exact double. */
const LARGEST_SCALE = 1e22;

/** 5.1 for the single-precision 5.099999904632568, whose noise would break the ties in rounded data. */
function shortestSingle(value: number): number {
  if (Number.isNaN(value)) return value;
  for (let scale = 1; scale <= LARGEST_SCALE; scale *= 10) {
    const rounded = Math.round(value * scale) / scale;
    if (Math.fround(rounded) === value) return rounded;
  }
  return value;
}
