// Bytes in and text out: files, or "-" for the standard streams.
import {
  accessSync,
  constants,
  createReadStream,
  fstatSync,
  openSync,
  // It loads on first use, which a run that writes no file is spared.
  promises,
  readSync,
  realpathSync,
  rmSync,
  type Stats,
  statSync,
} from "node:fs";
import type { FileHandle } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { UsageError } from "../analysis/flags.js";
import { type Bytes, CHUNK_BYTES } from "../table/bytes.js";
import { FileError } from "./failure.js";

export function nameOf(path: string): string {
  return path === "-" ? "standard input" : path;
}

function statOf(path: string): Stats | undefined {
  try {
    return path === "-" ? fstatSync(0) : statSync(path);
  } catch {
    // Whoever goes on to open it reports why not.
    return undefined;
  }
}

/** Opens a file, or the standard input. A regular file can also be read out of order. */
export function openBytes(path: string): Bytes {
  const failure = (error: unknown): FileError => new FileError("read", nameOf(path), error);
  let fd = 0;
  try {
    if (path !== "-") fd = openSync(path, "r");
  } catch (error) {
    throw failure(error);
  }
  const stats = fstatSync(fd);
  async function* chunks(): AsyncGenerator<Uint8Array, void> {
    try {
      if (stats.isFile()) yield* chunksOfFile(fd);
      else yield* path === "-" ? process.stdin : createReadStream(path, { fd });
    } catch (error) {
      throw failure(error);
    }
  }
  function slice(start: number, end = stats.size): ArrayBuffer {
    const bytes = new Uint8Array(Math.min(end, stats.size) - start);
    const bytesRead = readSync(fd, bytes, 0, bytes.length, start);
    return bytesRead < bytes.length ? bytes.buffer.slice(0, bytesRead) : bytes.buffer;
  }
  return { chunks: chunks(), file: stats.isFile() ? { byteLength: stats.size, slice } : undefined };
}

/** A regular file never keeps its reader waiting, and a stream takes longer to set up than a small file does to read. */
function* chunksOfFile(fd: number): Generator<Uint8Array, void> {
  for (;;) {
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    const length = readSync(fd, chunk);
    if (length === 0) return;
    yield chunk.subarray(0, length);
  }
}

/** Refuses, before any work is done, paths that would lose the result or an input. */
export function checkPaths(inputs: readonly (string | undefined)[], out = "-"): void {
  const given = inputs.filter((path) => path !== undefined);
  if (given.filter((path) => path === "-").length > 1)
    throw new UsageError('only one file can be "-", the standard input. Save the other and give its name.');
  if (out === "-") return;
  if (/\.(parquet|xlsx?|gz)$/i.test(out))
    throw new UsageError(`--out ${out} would hold plain text, which that name belies. Give another, such as out.csv.`);

  const target = statOf(out);
  if (target?.isDirectory()) throw new UsageError(`--out ${out} is a folder. Give the name of a file.`);
  if (target?.isFile() && given.map(statOf).some((input) => input?.ino === target.ino && input.dev === target.dev))
    throw new UsageError(`--out ${out} would overwrite an input. Give another name.`);
  try {
    accessSync(target ? out : dirname(out), constants.W_OK);
  } catch (error) {
    throw new FileError("write", out, error);
  }
}

type Pieces = AsyncIterable<string | Uint8Array> | Iterable<string>;

/** A file appears whole or not at all: what was there stays until every piece is safely on the disk. */
export async function writeText(path: string, pieces: Pieces): Promise<void> {
  const existing = path === "-" ? undefined : statOf(path);
  try {
    if (path === "-") await writeToStdout(pieces);
    // A device or a named pipe cannot be replaced.
    else if (existing && !existing.isFile()) await promises.writeFile(path, pieces);
    else await replaceFile(existing ? realpathSync(path) : path, pieces, existing?.mode);
  } catch (error) {
    throw "syscall" in Object(error) ? new FileError("write", path === "-" ? "standard output" : path, error) : error;
  }
}

async function writeToStdout(pieces: Pieces): Promise<void> {
  for await (const piece of pieces) {
    await new Promise<void>((resolve, reject) =>
      process.stdout.write(piece, (error?: NodeJS.ErrnoException | null) => {
        if (!error) resolve();
        // A closed pipe ends the process, quietly.
        else if (error.code !== "EPIPE") reject(error);
      }),
    );
  }
}

/** Makes each piece while the one before is being written. */
async function writeAhead(file: FileHandle, pieces: Pieces): Promise<void> {
  let writing: Promise<void> | undefined;
  for await (const piece of pieces) {
    await writing;
    writing = file.writeFile(piece);
    // A failure is reported when the next piece comes.
    writing.catch(() => {});
  }
  await writing;
}

const ENDING_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

async function replaceFile(path: string, pieces: Pieces, mode?: number): Promise<void> {
  const draft = join(dirname(path), `.${basename(path).slice(0, 40)}.${process.pid}-${Date.now()}.part`);
  const discard = (): void => rmSync(draft, { force: true });
  const discardAndEnd = (signal: NodeJS.Signals): void => {
    discard();
    process.kill(process.pid, signal);
  };
  for (const signal of ENDING_SIGNALS) process.once(signal, discardAndEnd);
  try {
    const file = await promises.open(draft, "wx", mode);
    try {
      if (mode !== undefined) await file.chmod(mode);
      await writeAhead(file, pieces);
      await file.sync();
    } finally {
      await file.close();
    }
    await promises.rename(draft, path);
  } finally {
    discard();
    for (const signal of ENDING_SIGNALS) process.off(signal, discardAndEnd);
  }
}
