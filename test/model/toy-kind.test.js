// A kind of model that the library does not have. Listing it among the kinds is all that it takes.
import { Worker } from "node:worker_threads";
import { loadModel } from "datadepth";
import { createPool } from "datadepth/parallel";
import { afterAll, expect, test } from "vitest";
import { fitsOf } from "../../bench/harness/calls.js";
import { describeContract } from "../support/contract.js";

/** The box that holds the rows, widened by a margin. It is text, as this thread and the workers must each run it. */
const definition = `(async () => {
  const v = await load("valibot");
  const { numberThat, readOptions } = await load("dist/input/options.js");
  const { readData } = await load("dist/input/points.js");
  const { kinds } = await load("dist/kinds.js");
  const { Model, readSaved, readSavedOptions, savedNumbers } = await load("dist/model/format.js");
  const { answer } = await load("dist/model/kind.js");

  class Box extends Model {
    kind = "box";
    constructor(columns, options, state) {
      super(columns, options, state);
      Object.freeze(this);
    }
    holds(points) {
      return answer(kinds.box, this, "holds", points, arguments);
    }
    place(points) {
      return answer(kinds.box, this, "place", points, arguments);
    }
  }

  const options = v.strictObject({ margin: v.optional(numberThat((margin) => margin > 0, "a positive number"), 0.125) });
  const readBoxOptions = (given, subject) => readOptions(options, given, subject);

  return (kinds.box = {
    fitName: "fitBox",
    parameters: ["data"],
    options,
    variants: { box: {}, "box:wide": { options: { margin: 2 } } },
    read: (data, given) => ({ choices: readBoxOptions(given), sample: readData(data, "data") }),
    fit({ sample, choices }) {
      const column = (j) => sample.data.filter((_, cell) => cell % sample.columns === j);
      const ends = (pick) => Float64Array.from({ length: sample.columns }, (_, j) => pick(...column(j)));
      return new Box(sample, choices, { least: ends(Math.min), most: ends(Math.max) });
    },
    describe: () => "with a box",
    restore(saved) {
      const schema = v.strictObject({ least: savedNumbers(saved.columns), most: savedNumbers(saved.columns) });
      return new Box(saved, readSavedOptions(readBoxOptions, saved), readSaved(schema, saved.state, "state"));
    },
    outputs: {
      holds: {
        result: (values) => Array.from(values, Boolean),
        columns: () => [{ name: "inside", cell: (values, row) => values[row] === 1 }],
      },
      place: {
        width: ({ columns }) => columns,
        result: (data, { columns }) => ({ data, columns }),
        columns: ({ columns }) =>
          Array.from({ length: columns }, (_, j) => ({ name: "place_" + j, cell: (data, row) => data[row * columns + j] })),
      },
    },
    score({ state: { least, most }, options }, { data, rows, columns }) {
      const place = data.map((value, cell) => (value - least[cell % columns]) / (most[cell % columns] - least[cell % columns]));
      const isInside = (row) => place.subarray(row * columns, (row + 1) * columns).every((share) => Math.abs(share - 0.5) <= 0.5 + options.margin);
      return { place, holds: Int32Array.from({ length: rows }, (_, row) => isInside(row)) };
    },
  });
})()`;

const root = new URL("../../", import.meta.url).href;
const pathOf = (name) => (name.startsWith("dist/") ? root + name : name);
const box = await new Function("load", `return ${definition}`)((name) => import(pathOf(name)));
const script = `
  const root = ${JSON.stringify(root)};
  const load = (name) => import((${pathOf})(name));
  ${definition}.then(() => import("datadepth/worker"));`;
const pool = createPool({ workers: 2, createWorker: () => new Worker(script, { eval: true }) });
afterAll(() => pool.close());

const data = [
  [0, 10],
  [4, 30],
];
const model = box.fit(box.read(data));
const points = Array.from({ length: 100 }, (_, i) => [i, 20]);
const inside = points.map(([x]) => x <= 4);
const places = { data: Float64Array.from(points.flatMap(([x]) => [x / 4, 0.5])), columns: 2 };

test("is saved and loaded", () => {
  const loaded = loadModel(JSON.parse(JSON.stringify(model)), "box");
  expect([loaded.holds(points), loaded.place(points)]).toEqual([inside, places]);
});

test("is fitted and scored in a pool", async () => {
  expect(await pool.fitBox(data)).toEqual(model);
  expect((await pool.fitBox(data, { margin: 1 })).holds([[8, 20]])).toEqual([true]);
  expect([await pool.holds(model, points), await pool.place(model, points)]).toEqual([inside, places]);
  await expect(pool.depth(model, points)).rejects.toThrow("a model from fitDepth");
  await expect(pool.holds(await pool.fitDepth(data), points)).rejects.toThrow("a model from fitBox");
});

test("is streamed", async () => {
  const found = [];
  for await (const block of pool.holdsStream(model, [points.slice(0, 3), [], points.slice(3)])) found.push(block);
  expect(found).toEqual([inside.slice(0, 3), [], inside.slice(3)]);
});

for (const call of fitsOf(box)) describeContract(call);
