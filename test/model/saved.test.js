import { readdirSync, readFileSync } from "node:fs";
import { InputError, loadModel } from "datadepth";
import { describe, expect, test } from "vitest";
import { VERSION } from "../../dist/model/format.js";
import { answersOf, folderOf, keptFiles } from "./kept.js";

/** Version 1's files name their answers `values` and `predicted`. */
function read(version, file) {
  const { model, points, answers, values, predicted } = JSON.parse(
    readFileSync(new URL(file, folderOf(version)), "utf8"),
  );
  const old = predicted ? { predict: predicted, scores: { data: values, columns: 3 } } : { depth: values };
  return { saved: model, points, answers: answers ?? old };
}

const versions = Array.from({ length: VERSION }, (_, i) => i + 1);
const files = versions.flatMap((version) => readdirSync(folderOf(version)).map((file) => [version, file]));

test("a file of the current version is kept for every variant of every kind", () => {
  const present = readdirSync(folderOf(VERSION));
  const missing = keptFiles.map(({ file }) => file).filter((file) => !present.includes(file));
  expect(missing, "run node scripts/keep-models.js").toEqual([]);
});

/** The path of every member of a JSON value, taking only the first entry of each list. */
function* paths(value, path = []) {
  if (path.length > 0) yield path;
  if (typeof value !== "object" || value === null) return;
  for (const key of Array.isArray(value) ? [0] : Object.keys(value)) yield* paths(value[key], [...path, key]);
}

const upToRounding = (answers) =>
  JSON.parse(JSON.stringify(answers), (_, value) => (typeof value === "number" ? expect.closeTo(value, 9) : value));

describe.each(files)("version %i, %s", (version, file) => {
  const { saved, points, answers } = read(version, file);
  const outputs = Object.keys(answers);

  test("gives the answers that it gave when it was saved, also once it is saved again", () => {
    const model = loadModel(saved);
    expect(saved).toEqual(read(version, file).saved);
    expect(model).toMatchObject({ version: VERSION, names: saved.names, options: saved.options });
    for (const copy of [model, loadModel(JSON.parse(JSON.stringify(model)))])
      expect(answersOf(copy, outputs, points)).toEqual(upToRounding(answers));
  });

  test("after any one edit, is refused or still answers, and never traps", () => {
    for (const path of paths(saved)) {
      for (const edit of [undefined, null, "x", -1, 0, 0.5, 7, 1e308, [], {}]) {
        const edited = structuredClone(saved);
        path.slice(0, -1).reduce((value, key) => value[key], edited)[path.at(-1)] = edit;
        const place = `${path.join(".")} = ${JSON.stringify(edit)}`;
        let found;
        try {
          found = answersOf(loadModel(edited), outputs, points.slice(0, 1));
        } catch (error) {
          expect(error, place).toBeInstanceOf(InputError);
          continue;
        }
        // JSON writes null for NaN, and for a label that is missing.
        expect(JSON.stringify(found), place).not.toContain("null");
      }
    }
  });
});

describe("loading", () => {
  const { saved } = read(VERSION, "lda.json");
  const { saved: old } = read(1, "method-lda.json");

  test("refuses what is no model, with the remedy", () => {
    expect(() => loadModel(JSON.stringify(saved))).toThrow("JSON.parse");
    expect(() => loadModel(null)).toThrow("not a saved datadepth model");
    expect(() => loadModel({ ...saved, version: "2" })).toThrow("version is damaged");
    expect(() => loadModel({ ...saved, names: ["width"] })).toThrow("names do not match columns");
    expect(() => loadModel({ ...saved, classes: ["b", "a", "c"] })).toThrow("classes is damaged");
  });

  test.each([
    ["version", { version: VERSION + 1 }, `version is ${VERSION + 1}`],
    ["kind", { kind: "constructor", trees: [] }, 'kind is "constructor"'],
    ["member", { weights: [1] }, '"weights" is not a member'],
    ["member of the state", { state: { ...saved.state, bias: [1] } }, "state.bias is not a member"],
    ["method", { options: { method: "forest" } }, 'method is "forest"'],
  ])("names a later release's %s, and says to upgrade", (_, change, message) => {
    expect(() => loadModel({ ...saved, ...change })).toThrow(message);
    expect(() => loadModel({ ...saved, ...change })).toThrow(/upgrade datadepth/i);
  });

  test("passes over a member that a user added to version 1, as its own reader did", () => {
    expect(loadModel({ ...old, note: "mine" })).toEqual(loadModel(old));
    const { saved: depth } = read(1, "notion-spatial.json");
    expect(loadModel({ ...depth, classes: ["a"] })).toEqual(loadModel(depth));
  });

  test("renames version 1's members also inside a classifier's state", () => {
    const { saved: current } = read(VERSION, "max-depth-projection.json");
    const state = JSON.parse(JSON.stringify(current.state).replaceAll('"scaledDirections"', '"gauges"'));
    expect(state).not.toEqual(current.state);
    expect(loadModel({ ...current, version: 1, state })).toEqual(loadModel({ ...current, profiles: undefined }));
  });

  test("takes version 1's structured clone", () => {
    const state = Object.fromEntries(Object.entries(old.state).map(([key, list]) => [key, new Float64Array(list)]));
    expect(loadModel({ ...old, state })).toEqual(loadModel(old));
  });

  test("checks the kind that is asked for, and serves as a callback", () => {
    expect(loadModel(saved, "classifier").classes).toEqual(["a", "b", "c"]);
    expect(() => loadModel(saved, "depth")).toThrow('its kind is "classifier", not "depth"');
    expect([saved, old].map(loadModel)).toEqual([loadModel(saved), loadModel(old)]);
  });
});
