// gzip, JSON, Parquet and workbooks, their limits, and streams.
import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { gzipSync } from "node:zlib";
import { readTable, streamTable } from "datadepth/table";
import { strToU8, unzipSync, zipSync } from "fflate";
import { parquetWriteBuffer } from "hyparquet-writer";
import { describe, expect, test } from "vitest";
import { fixture, fixturePath, gridOf, inPieces, read } from "./support.js";

const csv = fixture("plants.csv");
const [names, ...written] = String(csv)
  .trim()
  .split("\n")
  .map((line) => line.split(","));
const expected = written.map(([id, sown, height, leaves, soil, watered, kind]) => {
  return [id, new Date(sown), parseFloat(height), Number(leaves), soil || null, watered === "True", kind];
});
const objects = expected.map((row) => Object.fromEntries(names.map((name, j) => [name, row[j]])));

const forms = {
  CSV: csv,
  gzip: gzipSync(csv),
  "JSON Lines": objects.map((row) => JSON.stringify(row)).join("\n"),
  "a JSON array": JSON.stringify(objects),
  "an indented JSON array": JSON.stringify(objects, null, 2),
  "a JSON array of lists": JSON.stringify([names, ...expected]),
  "gzipped Parquet": gzipSync(fixture("plants-none.parquet")),
  "openpyxl's workbook": fixture("plants.xlsx"),
  "XlsxWriter's workbook": fixture("report.xlsx"),
};
for (const kind of ["snappy", "gzip", "brotli", "zstd", "lz4", "none", "float32"])
  forms[`Parquet (${kind})`] = fixture(`plants-${kind}.parquet`);

/** Text has no booleans. */
const rowsOf = (table) =>
  gridOf(table)
    .slice(1)
    .map((row) => row.with(5, /true/i.test(row[5])));

test.each(Object.keys(forms))("%s gives the same frame, whole and as a stream", async (form) => {
  const whole = await read(forms[form]);
  expect([whole.names, ...rowsOf(whole)]).toEqual([names, ...expected]);
  const rows = [];
  for await (const block of await streamTable(inPieces(forms[form], 7))) rows.push(...rowsOf(block));
  expect(rows).toEqual(expected);
});

test("bytes, a File, a web stream and one of Node's are all sources, and text is not", async () => {
  const sources = [
    csv,
    Uint8Array.from(csv).buffer,
    new Response(csv).body,
    createReadStream(fixturePath("plants.csv")),
  ];
  for (const source of sources) expect(rowsOf(await readTable(source))).toEqual(expected);
  await expect(readTable(new File([""], "mine.csv"))).rejects.toThrow("mine.csv: there is no table");
  await expect(readTable("plants.csv")).rejects.toThrow("new Blob([text])");
  await expect(read(csv, { delimiter: "," })).rejects.toThrow('"delimiter" is not an option');
});

test("each row has its line and its own cells, in any block", async () => {
  const rows = Array.from({ length: 20_000 }, (_, i) => `${i}.50,"a\nb"\n\n`);
  const { lines, cells } = await read(`x,n\n${rows.join("")}`);
  for (const i of [19_999, 0, 9000]) expect([lines[i], cells(i)]).toEqual([3 * i + 2, [`${i}.50`, "a\nb"]]);
  expect(() => cells(20_000)).toThrow("no row 20000");
});

describe("JSON", () => {
  test("may have a key that first appears late", async () => {
    const { frame } = await read(`${'{"x":1}\n'.repeat(20_000)}{"y":NaN,"z":5}\n`);
    expect([frame.x[20_000], frame.y[20_000], frame.z[0], frame.z[20_000]]).toEqual([NaN, NaN, NaN, 5]);
  });

  test("may have brackets and long numbers in its strings", async () => {
    const { frame, lines } = await read('[\n{"n":"}\\"]"},\n\n{"n":"a: 12345678901234567890, NaN"}]');
    expect([frame.n, lines].flat()).toEqual(['}"]', "a: 12345678901234567890, NaN", 2, 4]);
  });

  test.each(['[{"x":1},{"x":2}', '[{"x":1},{"x":', '[{"x":1},5,{"x":2}]', '[{"x":1}][{"x":2}]', '[{"x":1}{"x":2}]'])(
    "such as %s is refused",
    (text) => expect(read(text)).rejects.toThrow("broken or cut short"),
  );

  test("that wraps its rows in an object is refused", () =>
    expect(read('{"data":[{"x":1}]}')).rejects.toThrow("Give an array with an object for each row"));
});

test("Parquet's cells keep their digits", async () => {
  const { cells } = await read(fixture("types.parquet"));
  const moment = "2024-03-01T12:30:05.123456";
  expect(cells(0)).toEqual([1.5, 1234567890123456789n, 19.99, moment, `${moment}Z`, [1n, 2n], { a: 1n, b: "=x" }]);
  expect(gridOf(await read(fixture("empty.parquet")))).toEqual([names]);
});

test("Parquet's whole numbers, gaps and words of any length are what was written", async () => {
  const columns = {
    INT32: [-7, null, 2 ** 31 - 1],
    INT64: [-(2n ** 53n) + 1n, null, 5n],
    STRING: ["", "größe", "x".repeat(40)],
  };
  const columnData = Object.entries(columns).map(([type, data]) => ({ name: type, type, data }));
  const { cells } = await read(parquetWriteBuffer({ columnData }));
  expect([0, 1, 2].map(cells)).toEqual([
    [-7, -Number.MAX_SAFE_INTEGER, ""],
    [NaN, NaN, "größe"],
    [2 ** 31 - 1, 5, "x".repeat(40)],
  ]);
});

test("a workbook's sheet is chosen by name or number, and the others are mentioned", async () => {
  const report = fixture("report.xlsx");
  const { notes, lines } = await read(report);
  expect([notes[0], lines[0]]).toEqual([expect.stringContaining('"Plants", and not "About", "Seed prices"'), 5]);
  for (const sheet of ["Seed prices", "seed_prices", 3, "3"])
    expect([...(await read(report, { sheet })).frame.price]).toEqual([1.5, 2.25]);
  await expect(read(report, { sheet: "x" })).rejects.toThrow('no sheet "x", only "About", "Plants", "Seed prices"');
});

/** A workbook whose list of parts says that one unpacks to 512 MB, which its packed size would allow. */
function inflatingWorkbook() {
  const noise = createHash("shake256", { outputLength: 2 ** 20 }).digest();
  const zip = Buffer.from(zipSync({ "large.xml": noise, ...unzipSync(fixture("plants.xlsx")) }));
  zip.writeUInt32LE(2 ** 29, zip.indexOf("PK\x01\x02") + 24);
  return zip;
}

test.each([
  ["gzip that inflates hugely", gzipSync(`x,n\n${`1,${"a".repeat(99_999)}\n`.repeat(600)}`), "over 300 times"],
  ["Parquet that inflates hugely", fixture("inflating.parquet"), "smaller row groups"],
  ["a workbook that inflates hugely", inflatingWorkbook(), "over 400 MB"],
  ["a workbook with a cell in its last corner", fixture("far-cell.xlsx"), "stray cells"],
  ["gzip cut short", gzipSync(csv).subarray(0, -20), "damaged or cut short"],
  ["Parquet cut short", fixture("plants-snappy.parquet").subarray(0, -20), "Parquet file cannot be read"],
  ["a workbook cut short", fixture("plants.xlsx").subarray(0, -200), "workbook cannot be read"],
  ["a zipped CSV file", zipSync({ "a.csv": strToU8("x\n1\n") }), "zip archive"],
  ["an old workbook", Buffer.from("d0cf11e0a1b11ae1", "hex"), ".xls"],
  ["a web page", "<!DOCTYPE html>\n<p>1,2", "web page"],
])("%s is refused", (_, content, message) =>
  expect(read(content)).rejects.toMatchObject({ name: "InputError", message: expect.stringContaining(message) }),
);

describe("a stream", () => {
  test("gives its first rows while it is still open", async () => {
    const source = new ReadableStream({ start: (controller) => controller.enqueue(Buffer.from("x,y\n1,2\n")) });
    const { value } = await (await streamTable(source))[Symbol.asyncIterator]().next();
    expect(gridOf(value).flat()).toEqual(["x", "y", 1, 2]);
  });

  test.each([
    ["text", (bytes) => bytes],
    ["gzip", gzipSync],
  ])("of %s is read no further than is asked for, and closed", async (_, pack) => {
    const piece = pack(Buffer.from(Array.from({ length: 9000 }, (_, i) => `${(i * i) % 9973},${i}\n`).join("")));
    const source = { pieces: 0, isClosed: false };
    async function* endless() {
      try {
        for (; ; source.pieces++) yield piece;
      } finally {
        source.isClosed = true;
      }
    }
    for await (const { lines } of await streamTable(endless())) if (lines[0] > 20_000) break;
    await expect.poll(() => source.isClosed).toBe(true);
    expect(source.pieces).toBeLessThan(20);
  });

  test.each([csv, gzipSync(csv)])("that fails is not taken for a short or damaged file", async (bytes) => {
    async function* failing() {
      yield bytes.subarray(0, 300);
      throw new Error("connection lost");
    }
    await expect(readTable(failing())).rejects.toThrow("connection lost");
  });
});
