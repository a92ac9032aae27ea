import { readdirSync, readFileSync } from "node:fs";
import { InputError, loadModel } from "datadepth";
import { describe, expect, test } from "vitest";
import { answers, folder, kinds } from "./kinds.js";

const files = readdirSync(folder);
const read = (file) => JSON.parse(readFileSync(new URL(file, folder), "utf8"));

test("a version 1 file is kept for every kind of model", () => {
  const missing = kinds.map(({ file }) => file).filter((file) => !files.includes(file));
  expect(missing, "run node scripts/keep-models.js").toEqual([]);
});

/** The path of every member of a JSON value, taking only the first entry of each list. */
function* paths(value, path = []) {
  if (path.length > 0) yield path;
  if (typeof value !== "object" || value === null) return;
  for (const key of Array.isArray(value) ? [0] : Object.keys(value)) yield* paths(value[key], [...path, key]);
}

describe.each(files)("%s", (file) => {
  const { model: saved, points, values, predicted } = read(file);

  test("gives the answers that it gave when it was saved", () => {
    const model = loadModel(saved);
    expect(answers(model, points)).toEqual({ values: values.map((value) => expect.closeTo(value, 9)), predicted });
    expect(model.names).toEqual(["width", "height"]);
  });

  test("after any one edit, is refused or still answers, and never traps", () => {
    for (const path of paths(saved)) {
      for (const edit of [undefined, null, "x", -1, 0, 0.5, 7, 1e308, [], {}]) {
        const edited = structuredClone(saved);
        path.slice(0, -1).reduce((value, key) => value[key], edited)[path.at(-1)] = edit;
        const place = `${path.join(".")} = ${JSON.stringify(edit)}`;
        let found;
        try {
          found = answers(loadModel(edited), points.slice(0, 1));
        } catch (error) {
          expect(error, place).toBeInstanceOf(InputError);
          continue;
        }
        expect(found.values.length, place).toBeGreaterThan(0);
        expect(found.predicted ?? [], place).not.toContain(undefined);
      }
    }
  });
});

test("what is no model of this version is refused with the remedy", () => {
  const { model } = read("method-lda.json");
  expect(() => loadModel(JSON.stringify(model))).toThrow("JSON.parse");
  expect(() => loadModel(null)).toThrow("not a saved datadepth model");
  expect(() => loadModel({ ...model, version: 2 })).toThrow("Upgrade datadepth");
  expect(() => loadModel({ ...model, names: ["width"] })).toThrow("names do not match columns");
  expect(() => loadModel({ ...model, classes: ["b", "a", "c"] })).toThrow("classes is damaged");
});
