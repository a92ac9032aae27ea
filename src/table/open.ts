// Tells a file's format from its first bytes, whatever it is called, and opens it.
import { type Bytes, gunzip, peek, randomAccess } from "./bytes.js";
import type { Format } from "./format.js";
import { delimitedFormat } from "./formats/delimited.js";
import { isJson, jsonFormat } from "./formats/json.js";
import { parquetFormat } from "./formats/parquet.js";
import { workbookFormat } from "./formats/workbook.js";
import type { Reading } from "./reading.js";
import { Table } from "./table.js";
import { openText } from "./text.js";

const SIGNATURE_BYTES = 10;
const GZIP = "\x1f\x8b";
/** The byte after it starts a page header or the footer, and tells Parquet from a column called PAR1. */
const PARQUET = "PAR1\x15";
const ZIP = "PK\x03\x04";

/** Formats that are not read, by how they start, and what to do about each. */
const UNREAD: Record<string, string> = {
  "\xd0\xcf\x11\xe0": "an old (.xls) or encrypted workbook. Save it as .xlsx without a password, or as CSV",
  BZh91AY: "compressed with bzip2. Unpack it first",
  "\xfd7zXZ": "compressed with xz. Unpack it first",
  "\x28\xb5\x2f\xfd": "compressed with zstd. Unpack it first",
  [GZIP]: "compressed twice. Unpack it first",
  "ARROW1\0": "an Arrow (Feather) file. Save it as Parquet or CSV",
  "SQLite for": "an SQLite database. Export the table as CSV",
};
const UNREAD_TEXT: [start: RegExp, advice: string][] = [
  [
    /^@relation[ \t]/im,
    "an ARFF file, Weka's format. Save it as CSV: keep the lines below @data, and put the attributes' names above them",
  ],
  [
    /^\s*<(!doctype|html|\?xml)/i,
    "a web page or XML. If it was downloaded, fetch the raw file; otherwise save it as CSV",
  ],
  [/^version https:\/\/git-lfs/, "a Git LFS pointer. Fetch the file itself, with git lfs pull"],
];

export async function open({ chunks, file }: Bytes, reading: Reading): Promise<Table> {
  let bytesRead = 0;
  async function* counted(): AsyncGenerator<Uint8Array> {
    for await (const chunk of chunks) {
      bytesRead += chunk.length;
      yield chunk;
    }
  }
  const source = counted();
  const close = (): void => void source.return(undefined).catch(() => {});
  try {
    const format = await openFormat({ chunks: source, file }, reading);
    return new Table(format, reading, { close, shareRead: () => bytesRead / (file?.byteLength ?? Infinity) });
  } catch (error) {
    close();
    throw error;
  }
}

async function openFormat(given: Bytes, reading: Reading): Promise<Format> {
  let { start, bytes } = await peek(given, SIGNATURE_BYTES);
  if (start.startsWith(GZIP))
    ({ start, bytes } = await peek({ chunks: gunzip(bytes.chunks, reading) }, SIGNATURE_BYTES));
  if (start.startsWith(PARQUET)) return parquetFormat(await randomAccess(bytes, reading), reading);
  if (start.startsWith(ZIP)) return workbookFormat(await randomAccess(bytes, reading), reading);
  for (const [signature, advice] of Object.entries(UNREAD))
    if (start.startsWith(signature)) throw reading.error(`this is ${advice}.`);

  const text = await openText(bytes.chunks, reading);
  for (const [pattern, advice] of UNREAD_TEXT) if (pattern.test(text.head)) throw reading.error(`this is ${advice}.`);
  return isJson(text.head) ? jsonFormat(text, reading) : delimitedFormat(text, reading);
}
