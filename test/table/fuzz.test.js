// Random tables, whole and damaged.
import { gzipSync } from "node:zlib";
import { readTable, streamTable } from "datadepth/table";
import fc from "fast-check";
import { unzipSync, zipSync } from "fflate";
import { parquetWriteBuffer } from "hyparquet-writer";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { fixture, gridOf, read } from "./support.js";

const numRuns = 500;
const NAMES = ["a", "remark", "b"];

const textOf = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 8 });

const number = fc.oneof(
  fc.integer({ min: -99_999, max: 99_999 }).map((hundredths) => hundredths / 100),
  fc.double({ min: -1e100, max: 1e100, noNaN: true }).map((value) => value + 0),
);

/** Two columns of numbers with one of remarks between them, as some program might write them. */
const table = fc
  .record({
    rows: fc.array(fc.tuple(number, textOf("x", " ", '"', ",", ";", "\t", "\n", "é"), number), { minLength: 1 }),
    delimiter: fc.constantFrom(",", ";", "\t", "|", "JSON", "array"),
    newline: fc.constantFrom("\n", "\r\n"),
    quotes: fc.boolean(),
    start: fc.constantFrom("", "\uFEFF"),
    ended: fc.boolean(),
  })
  .map(({ rows, start, ended, ...dialect }) => {
    const objects = rows.map(([a, remark, b]) => ({ a, remark: `x${remark}`, b }));
    const body =
      dialect.delimiter === "JSON"
        ? objects.map((row) => JSON.stringify(row)).join(dialect.newline)
        : dialect.delimiter === "array"
          ? JSON.stringify(objects, null, 1)
          : Papa.unparse(objects, dialect);
    return {
      text: start + body + (ended ? dialect.newline : ""),
      rows: objects.map(({ a, remark, b }) => [a, remark.trim(), b]),
    };
  });

/** The other formats that can be written here, from rows of `a`, `remark` and `b`. */
const writers = {
  "a JSON array of lists": (rows) => JSON.stringify([NAMES, ...rows]),
  "a table aligned with spaces": (rows) =>
    [NAMES, ...rows]
      .map(([a, remark, b]) => `${String(a).padStart(25)} "${remark.replaceAll('"', '""')}"\t${b}`)
      .join("\n"),
  "UTF-16": (rows) => Buffer.from(`\uFEFF${Papa.unparse([NAMES, ...rows], { delimiter: "\t" })}`, "utf16le"),
  gzip: (rows) => gzipSync(Papa.unparse([NAMES, ...rows])),
  Parquet(rows) {
    const columnData = NAMES.map((name, j) => ({
      name,
      type: j === 1 ? "STRING" : "DOUBLE",
      data: rows.map((row) => row[j]),
    }));
    return new Uint8Array(parquetWriteBuffer({ columnData, rowGroupSize: 3 }));
  },
};
const optionsFor = (form) => (form === "UTF-16" ? { encoding: "utf-16le" } : {});
/** A table aligned with spaces has no line break in a cell. */
const rowsOfOneLine = fc.array(
  fc.tuple(
    number,
    textOf("x", " ", '"', "é").map((remark) => `x${remark}x`),
    number,
  ),
  { minLength: 1 },
);

const TOKENS = [...',;\t|"\r\n .-e019a{}[]:\0\uFEFF', "\r\n", '""', "NA", "1e999", "0x10", "__proto__", "total"];

/** A table with stretches replaced, or just noise. */
const damaged = fc.oneof(
  fc.string({ unit: fc.constantFrom(...TOKENS), maxLength: 60, size: "max" }),
  fc
    .tuple(table, fc.array(fc.tuple(fc.nat(), fc.nat(4), textOf(...TOKENS)), { minLength: 1, maxLength: 3 }))
    .map(([{ text }, edits]) =>
      edits.reduce((before, [place, length, patch]) => {
        const at = place % (before.length + 1);
        return before.slice(0, at) + patch + before.slice(at + length);
      }, text),
    ),
);

const options = fc.record(
  {
    header: fc.boolean(),
    headerLine: fc.integer({ min: 1, max: 3 }),
    skipInvalid: fc.boolean(),
    separator: fc.constantFrom(",", ";", " ", "spaces"),
    decimal: fc.constantFrom(".", ","),
  },
  { requiredKeys: [] },
);

async function orRefusal(reading) {
  try {
    return await reading;
  } catch (error) {
    if (error.name !== "InputError") throw error;
  }
}

async function expectWholeOrRefused(content, options) {
  const { names = [], frame, lines } = (await orRefusal(read(content, options))) ?? {};
  expect(names.filter((name) => frame[name].length !== lines.length)).toEqual([]);
}

async function expectCells(content, rows, options) {
  const [names, ...found] = gridOf(await read(content, options));
  // A whole number beyond 2⁵³ comes as its digits.
  expect([names, found.map(([a, remark, b]) => [+a, remark, +b])]).toEqual([NAMES, rows]);
}

test("a well-formed table gives exactly its cells", () =>
  fc.assert(
    fc.asyncProperty(table, ({ text, rows }) => expectCells(text, rows)),
    { numRuns },
  ));

test.each(Object.keys(writers))("so does %s", (form) =>
  fc.assert(
    fc.asyncProperty(rowsOfOneLine, (rows) => expectCells(writers[form](rows), rows, optionsFor(form))),
    { numRuns: numRuns / 5 },
  ),
);

test("a damaged table gives whole columns or a refusal, under any options", () =>
  fc.assert(fc.asyncProperty(damaged, fc.oneof(fc.constant({}), options), expectWholeOrRefused), {
    numRuns: 4 * numRuns,
  }));

const plants = fixture("plants.csv");
const workbookParts = unzipSync(fixture("report.xlsx"));
/** A file with some of its bytes replaced. */
const spoiled = (bytes) =>
  fc.array(fc.tuple(fc.noBias(fc.nat(bytes.length - 1)), fc.nat(255)), { minLength: 1, maxLength: 3 }).map((edits) => {
    const copy = Uint8Array.from(bytes);
    for (const [place, byte] of edits) copy[place] = byte;
    return copy;
  });

test.each([
  ["gzip", spoiled(gzipSync(plants))],
  ...["a JSON array of lists", "a table aligned with spaces", "UTF-16"].map((form) => [
    form,
    rowsOfOneLine.chain((rows) => spoiled(Buffer.from(writers[form](rows)))),
  ]),
  ["gzipped text", damaged.map((text) => gzipSync(text))],
  ...["none", "snappy", "zstd", "gzip", "brotli", "lz4"].map((kind) => [
    `Parquet (${kind})`,
    spoiled(fixture(`plants-${kind}.parquet`)),
  ]),
  ["Parquet of many types", spoiled(fixture("types.parquet"))],
  ["a workbook", spoiled(fixture("report.xlsx"))],
  [
    "a workbook's XML",
    fc
      .constantFrom(...Object.keys(workbookParts))
      .chain((name) =>
        spoiled(workbookParts[name]).map((part) => zipSync({ ...workbookParts, [name]: part }, { level: 0 })),
      ),
  ],
])("%s, when damaged, gives whole columns or a refusal", (form, files) =>
  fc.assert(
    fc.asyncProperty(files, (bytes) => expectWholeOrRefused(bytes, optionsFor(form))),
    { numRuns: numRuns / 5 },
  ),
);

test("rows and their line numbers do not depend on where the bytes are cut", () => {
  // The reader takes the start of a file in one piece, so the random rows come after that.
  const start = `a,remark,b\n${`1,${"x".repeat(1200)},2\n`.repeat(51)}`;
  // Whether a block's column holds numbers depends on its other cells, so only a cell that is plainly one is compared.
  const asNumber = (value, cell) => /^-?\d+(\.\d+)?$/.test(cell) && Number(value);
  async function rowsOf(text, size) {
    const bytes = Buffer.from(text);
    async function* pieces() {
      // In the first piece, papaparse reads every line. In later ones, plain lines take a shortcut.
      if (!size) return yield Buffer.from(start + text);
      yield Buffer.from(start);
      for (let i = 0; i < bytes.length; i += size) yield bytes.subarray(i, i + size);
    }
    const rows = [];
    for await (const { lines, cells, frame } of await streamTable(pieces(), {
      separator: ",",
      headerLine: 1,
      skipInvalid: true,
    }))
      rows.push(
        ...lines.flatMap((line, i) => (line > 52 ? [[line, cells(i), asNumber(frame.b[i], cells(i)[2])]] : [])),
      );
    return rows;
  }
  const anyText = fc.oneof(
    table.map(({ text }) => text),
    damaged,
    fc
      .array(fc.array(textOf("1", " ", "\r", "é", "\u00a0"), { minLength: 2, maxLength: 4 }))
      .map((rows) => rows.join("\n")),
    fc
      .array(fc.constantFrom("", "1,x,2.5", '"1","x",""', "Source,,", "Source", '"a,b",,'))
      .map((rows) => rows.join("\n")),
  );
  return fc.assert(
    fc.asyncProperty(anyText, fc.integer({ min: 1, max: 40 }), async (text, size) => {
      expect(await orRefusal(rowsOf(text, size))).toEqual(await orRefusal(rowsOf(text)));
    }),
    { numRuns: numRuns / 2 },
  );
});

test.each([
  ["the header", "a"],
  ["a row", "a,b\n1,2\n3,"],
  ["a quoted cell", 'a,b\n1,2\n3,"'],
  ["an element", '[{"a":1},{"a":"'],
  ["an object", '{"a":1}\n{"a":"'],
])("%s that never ends is refused after 16 MB", async (_, start) => {
  const piece = Buffer.alloc(2 ** 20, "x");
  let given = 0;
  async function* endless() {
    for (yield Buffer.from(start); ; given++) yield piece;
  }
  await expect(readTable(endless())).rejects.toThrow("over 16 MB");
  expect(given).toBeLessThan(20);
});

test("a table of 100,000 columns is read", async () => {
  const names = Array.from({ length: 100_000 }, (_, j) => `c${j}`);
  expect([...(await read(`${names}\n${[...names.keys()]}\n`)).frame.c99999]).toEqual([99_999]);
});

test("a line break inside a cell counts as a line, also where lines end in a carriage return", async () => {
  expect((await read('a,b\r1,"x\ry"\r2,z\r')).lines).toEqual([2, 4]);
});
