// The command is bundled, so these tests take its table reader from the source, and feed it text in pieces.
import fc from "fast-check";
import Papa from "papaparse";
import { expect, test, vi } from "vitest";
import { UsageError } from "../../src/cli/failure.js";
import { gatherPoints, openNumbers } from "../../src/cli/table/gather.js";
import { openTable } from "../../src/cli/table/open.js";
import { InputError } from "../../src/input/errors.js";

const file = vi.hoisted(() => ({ pieces: [] }));
vi.mock("../../src/cli/files.js", () => ({
  nameOf: (path) => path,
  statOf: () => undefined,
  async *readText() {
    yield* file.pieces;
  },
}));
vi.mock("../../src/cli/failure.js", async (original) => ({ ...(await original()), note() {} }));

const numRuns = 1000;

async function read(pieces, flags = {}) {
  file.pieces = pieces;
  const { data, names } = await gatherPoints(await openNumbers("table", flags));
  return { names, data: [...data] };
}

const cut = (text, size) => text.match(new RegExp(`[^]{1,${size}}`, "g")) ?? [];
const textOf = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 8 });

const number = fc.oneof(
  fc.integer({ min: -99_999, max: 99_999 }).map((hundredths) => hundredths / 100),
  fc.double({ min: -1e100, max: 1e100, noNaN: true }).map((value) => value + 0),
);

/** Two columns of numbers with one of remarks between them, as some program might write them. */
const table = fc
  .record({
    rows: fc.array(fc.tuple(number, textOf("x", " ", '"', ",", ";", "\t", "\n", "é"), number), { minLength: 1 }),
    delimiter: fc.constantFrom(",", ";", "\t", "|", "JSON"),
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
        : Papa.unparse(objects, dialect);
    return { text: start + body + (ended ? dialect.newline : ""), data: rows.flatMap(([a, , b]) => [a, b]) };
  });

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

const flags = fc.record(
  {
    header: fc.boolean(),
    headerLine: fc.integer({ min: 1, max: 3 }),
    skipInvalid: fc.boolean(),
    separator: fc.constantFrom(",", ";", " "),
    decimal: fc.constantFrom(".", ","),
    columns: fc.constantFrom("a", "a,b", "1"),
  },
  { requiredKeys: [] },
);

async function orRefusal(reading) {
  try {
    return await reading;
  } catch (error) {
    if (!(error instanceof InputError || error instanceof UsageError)) throw error;
  }
}

test("a well-formed table gives exactly its numbers", () =>
  fc.assert(
    fc.asyncProperty(table, async ({ text, data }) => {
      expect(await read([text])).toEqual({ names: ["a", "b"], data });
    }),
    { numRuns },
  ));

test("a damaged table gives usable numbers or a refusal, under any flags", () =>
  fc.assert(
    fc.asyncProperty(damaged, fc.oneof(fc.constant({}), flags), async (text, given) => {
      const found = await orRefusal(read([text], given));
      expect(found?.data.find((value) => !(Math.abs(value) <= 1e100))).toBeUndefined();
    }),
    { numRuns: 3 * numRuns },
  ));

test("rows and their line numbers do not depend on where the text is cut", () =>
  fc.assert(
    fc.asyncProperty(
      fc.oneof(
        table.map(({ text }) => text),
        damaged,
      ),
      fc.integer({ min: 1, max: 9 }),
      async (text, size) => {
        async function rowsOf(pieces) {
          file.pieces = [text];
          const readBlock = (await openTable("table", {})).reader();
          let rest = "";
          return [...pieces, ""].flatMap((piece, i) => {
            const { block, used } = readBlock((rest += piece), i === pieces.length);
            rest = rest.slice(used);
            return block.rows.map((row, k) => [block.lines[k], row]);
          });
        }
        expect(await orRefusal(rowsOf(cut(text, size)))).toEqual(await orRefusal(rowsOf([text])));
      },
    ),
    { numRuns },
  ));

test.each([
  ["the header", "a"],
  ["a row", "a,b\n1,2\n3,"],
  ["a quoted cell", 'a,b\n1,2\n3,"'],
  ["an object", '{"a":1}\n{"a":"'],
])("%s that never ends is refused after 16 MB", async (_, start) => {
  const piece = "x".repeat(2 ** 20);
  let given = 0;
  function* endless() {
    for (yield start; ; given++) yield piece;
  }
  await expect(read(endless())).rejects.toThrow("over 16 MB");
  expect(given).toBeLessThan(20);
});

test("a table of 100,000 columns is refused, unless few enough are chosen", async () => {
  const names = Array.from({ length: 100_000 }, (_, j) => `c${j}`);
  const text = `${names}\n${[...names.keys()]}\n`;
  await expect(read([text])).rejects.toThrow("from 1 to 4,096 columns");
  expect(await read([text], { columns: "c7,c99999" })).toEqual({ names: ["c7", "c99999"], data: [7, 99_999] });
});

test("a line break inside a cell counts as a line, also where lines end in a carriage return", () =>
  expect(read(['a,b\r1,"x\ry"\rbad,z\r'], { columns: "a" })).rejects.toThrow("line 4"));
