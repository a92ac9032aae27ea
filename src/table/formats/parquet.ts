// Parquet, one row group at a time.
import type { RowGroup, SchemaElement } from "hyparquet";
import { counted } from "../../input/errors.js";
import type { RandomAccess } from "../bytes.js";
import { type Block, BLOCK_ROWS, type Cell, type Format } from "../format.js";
import { Names } from "../names.js";
import type { Reading } from "../reading.js";
import { asWritten, type Cells, joinPieces, PARSERS } from "./parquet-cells.js";

/** A row group is unpacked whole. These are eight times the 128 MB that writers aim at, and what then fits the heap. */
const MOST_GROUP_BYTES = 2 ** 30;
const MOST_GROUP_VALUES = 2 ** 27;

/** The library holds an object for each value that it is unpacking, but each call takes time in the square of the width. */
const VALUES_A_CALL = 2 ** 18;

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
    const columns = new Map(some.map(({ name }) => [name, [] as ArrayLike<Cell>[]]));
    function onChunk({ columnName, columnData }: { columnName: string; columnData: ArrayLike<Cell> }): void {
      columns.get(columnName)!.push(columnData);
    }
    // The library plans each call from all the groups that it is shown.
    const options = { file, metadata: { ...metadata, row_groups: [group] }, compressors, parsers: PARSERS };
    await parquetRead({ ...options, columns: [...columns.keys()], onChunk }).catch(refuse);
    return some.map((field) => {
      const pieces = columns.get(field.name)!;
      const isWhole = pieces.reduce((sum, { length }) => sum + length, 0) === rows;
      return isWhole ? joinPieces(pieces, rows, field) : refuse(new Error("a column has the wrong number of rows"));
    });
  }

  async function* readGroup(group: RowGroup, rowStart: number): AsyncGenerator<Block, void> {
    const rows = Number(group.num_rows);
    const step = Math.ceil(VALUES_A_CALL / rows);
    const columns: Cells[] = [];
    for (let j = 0; j < fields.length; j += step)
      for (const cells of await readColumns(group, fields.slice(j, j + step))) columns.push(cells);
    for (let start = 0; start < rows; start += BLOCK_ROWS) {
      const lines = new Array<number>(Math.min(BLOCK_ROWS, rows - start));
      for (let i = 0; i < lines.length; i++) lines[i] = rowStart + start + i + 1;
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
