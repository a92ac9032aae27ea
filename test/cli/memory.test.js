// A file that is larger than the heap streams through `predict`, in every format but a workbook, which is read whole.
import { gzipSync } from "node:zlib";
import { fitClassifier, toPoints } from "datadepth";
import { parquetWriteBuffer } from "hyparquet-writer";
import { expect, test } from "vitest";
import { command, csvOf, workspace } from "./run.js";

const { save, start, finish, read } = workspace();
const HEAP_MB = 24;
const ROWS = 40_000;
const runInSmallHeap = (args) => finish(start(args, [process.execPath, `--max-old-space-size=${HEAP_MB}`, command]));

const model = save(
  JSON.stringify(fitClassifier(toPoints({ x: [0, 1, 8, 9] }, ["x"]), [0, 0, 1, 1], { method: "lda" })),
);
/** 40 MB in all. */
const rows = Array.from({ length: ROWS }, (_, i) => ({ x: i % 10, remark: `row ${i} `.padEnd(1000, "and so on ") }));
const csv = csvOf([["x", "remark"], ...rows.map(Object.values)]);
const columnData = ["x", "remark"].map((name) => ({ name, data: rows.map((row) => row[name]) }));

test.each([
  ["CSV", () => csv],
  ["gzip", () => gzipSync(csv, { level: 1 })],
  ["a table aligned with spaces", () => `x remark\n${rows.map(({ x, remark }) => `${x}  "${remark}"\n`).join("")}`],
  ["UTF-16", () => Buffer.from(csv, "utf16le"), ["--encoding", "utf-16le"]],
  ["a JSON array of lists", () => JSON.stringify([["x", "remark"], ...rows.map(Object.values)])],
  ["JSON Lines", () => rows.map((row) => JSON.stringify(row)).join("\n")],
  ["a JSON array on one line", () => JSON.stringify(rows)],
  ["Parquet", () => Buffer.from(parquetWriteBuffer({ columnData, rowGroupSize: 1000 }))],
])("%s", async (_, content, flags = []) => {
  expect(await runInSmallHeap(["predict", model, save(content()), "--out", "out", ...flags])).toMatchObject({
    code: 0,
  });
  expect(read("out").match(/row \d+/g)).toHaveLength(ROWS);
});

test("the same rows, read whole, do not fit that heap", async () => {
  expect((await runInSmallHeap(["depth", save(csv), "--columns", "x"])).stderr).toContain("heap out of memory");
});
