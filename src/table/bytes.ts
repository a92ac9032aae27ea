// Where a table's bytes come from, and gzip.
import { InputError, show } from "../input/errors.js";
import type { Reading } from "./reading.js";

/** A `File` or `Blob`, bytes, or a stream of bytes: a response's body, or one of Node's. */
export type TableSource = Blob | ArrayBuffer | Uint8Array | ReadableStream<Uint8Array> | AsyncIterable<Uint8Array>;

/** Bytes that can be read in any order, as Parquet needs. */
export interface RandomAccess {
  byteLength: number;
  slice(start: number, end?: number): ArrayBuffer | Promise<ArrayBuffer>;
}

export interface Bytes {
  chunks: AsyncIterable<Uint8Array>;
  /** Absent for a stream. */
  file?: RandomAccess;
}

/** Text is parsed a chunk at a time, and a larger chunk's cells would not stay in the processor's cache. */
export const CHUNK_BYTES = 1 << 16;

export function bytesOf(source: TableSource, subject: string): Bytes {
  const given = Object(source) as Partial<Blob & ReadableStream & AsyncIterable<unknown> & Uint8Array>;
  if (given.stream && given.size !== undefined) {
    const blob = source as Blob;
    return { chunks: inChunks(blob.stream(), subject), file: accessTo(blob) };
  }
  if (given.byteLength !== undefined) return bytesOf(new Blob([source as ArrayBuffer]), subject);
  if (given.getReader || given[Symbol.asyncIterator]) return { chunks: inChunks(source as ReadableStream, subject) };
  const remedy = "Give a Blob, bytes or a stream: new Blob([text]) for text, or createReadStream(path) for a file.";
  throw new InputError(subject, `got ${show(source)}. ${remedy}`);
}

function accessTo(blob: Blob): RandomAccess {
  return { byteLength: blob.size, slice: (start, end) => blob.slice(start, end).arrayBuffer() };
}

async function* inChunks(stream: ReadableStream | AsyncIterable<unknown>, subject: string): AsyncGenerator<Uint8Array> {
  for await (const piece of "getReader" in stream ? iterate<unknown>(stream) : stream) {
    if (!ArrayBuffer.isView(piece))
      throw new InputError(subject, `the stream gave ${show(piece)}. Give a stream of bytes, with no encoding set.`);
    const bytes = new Uint8Array(piece.buffer, piece.byteOffset, piece.byteLength);
    for (let start = 0; start < bytes.length; start += CHUNK_BYTES) yield bytes.subarray(start, start + CHUNK_BYTES);
  }
}

/** Safari's streams are not iterable. */
async function* iterate<Chunk>(stream: ReadableStream<Chunk>): AsyncGenerator<Chunk> {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    reader.cancel().catch(() => {});
  }
}

/** The first bytes, one character for each, and all of the bytes again. */
export async function peek({ chunks, file }: Bytes, count: number): Promise<{ start: string; bytes: Bytes }> {
  const rest = chunks[Symbol.asyncIterator]();
  const seen: Uint8Array[] = [];
  let start = "";
  // A short first line may be all that a slow pipe has for now.
  while (start.length < count && !start.includes("\n")) {
    const next = await rest.next();
    if (next.done) break;
    seen.push(next.value);
    start += String.fromCharCode(...next.value.subarray(0, count));
  }
  async function* again(): AsyncGenerator<Uint8Array> {
    yield* seen;
    yield* { [Symbol.asyncIterator]: () => rest };
  }
  return { start, bytes: { chunks: again(), file } };
}

/** A stream that must be read out of order is held in memory, up to this size. */
const MOST_HELD_BYTES = 2 ** 30;

export async function randomAccess({ chunks, file }: Bytes, reading: Reading): Promise<RandomAccess> {
  if (file) return file;
  const parts: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    if ((size += chunk.length) > MOST_HELD_BYTES)
      throw reading.error("this format cannot be streamed, and over 1 GB has come. Save it, and give the file.");
    parts.push(chunk);
  }
  return accessTo(new Blob(parts as BlobPart[]));
}

/** Tables shrink 3 to 30 times. gzip can reach 1,000, on one byte repeated. */
const MOST_INFLATION = 300;
/** So much costs little, however small the file was. */
const FREE_BYTES = 2 ** 24;

export async function* gunzip(chunks: AsyncIterable<Uint8Array>, reading: Reading): AsyncGenerator<Uint8Array> {
  const { readable, writable } = new DecompressionStream("gzip");
  let [packed, unpacked] = [0, 0];
  let sourceFailure: Error | undefined;

  // Node's `pipeThrough` would read thousands of chunks ahead.
  const writer = writable.getWriter();
  async function* watched(): AsyncGenerator<Uint8Array> {
    try {
      yield* chunks;
    } catch (error) {
      throw (sourceFailure = error as Error);
    }
  }
  async function feed(): Promise<void> {
    for await (const chunk of watched()) {
      packed += chunk.length;
      await writer.write(chunk as BufferSource);
    }
    await writer.close();
  }
  feed().catch((error) => writer.abort(error).catch(() => {}));

  const isWithinLimit = (): boolean => unpacked <= FREE_BYTES + MOST_INFLATION * packed;
  try {
    for await (const chunk of inChunks(readable, reading.name)) {
      unpacked += chunk.length;
      if (!isWithinLimit()) break;
      yield chunk;
    }
  } catch {
    throw sourceFailure ?? reading.error("this gzip file is damaged or cut short. Fetch or compress it again.");
  }
  if (!isWithinLimit())
    throw reading.error(`it unpacks to over ${MOST_INFLATION} times its size. If it is a table, unpack it first.`);
}
