// What every model promises. Each kind of model runs this suite with its own options.
import { fitClassifier, fitDepth, InputError, loadModel } from "datadepth";
import { describe, expect, test } from "vitest";
import { mean, toRows, twoClasses } from "./data.js";
import { unitChanges } from "./units.js";

const roundTrip = (model) => loadModel(JSON.parse(JSON.stringify(model)));
const flat = (rows) => ({ data: new Float64Array(rows.flat()), columns: rows[0].length });

/** Every path to a list of numbers in a saved model's state. */
function* listsIn(value, path = []) {
  if (Array.isArray(value) && typeof value[0] === "number") yield path;
  else if (typeof value === "object" && value !== null) {
    for (const [key, entry] of Object.entries(value)) yield* listsIn(entry, [...path, key]);
  }
}

/** `fit(rows, labels)` makes a model, and `outputs(model, points)` gives a list with an entry for each point. */
function commonContract({ fit, outputs, columns, unitFree }) {
  const problem = twoClasses(61, columns);
  const rows = toRows(problem.x);
  const { labels } = problem;
  const points = [...toRows(twoClasses(18, columns, { seed: 2 }).x), rows[0], rows[1], rows[0].map(() => 1e6)];

  test("gives a point the same bits alone, in any batch and in any order", () => {
    const model = fit(rows, labels);
    const together = outputs(model, points);
    expect(points.flatMap((point) => outputs(model, [point]))).toEqual(together);
    expect(outputs(model, points.toReversed()).reverse()).toEqual(together);
    expect(outputs(fit(flat(rows), labels), flat(points))).toEqual(together);
  });

  test("survives JSON and structured cloning", () => {
    const model = fit(rows, labels);
    for (const copy of [roundTrip(model), loadModel(structuredClone(model))]) {
      expect(copy.options).toEqual(model.options);
      expect(outputs(copy, points)).toEqual(outputs(model, points));
    }
  });

  test("refuses a saved model with a number missing or spoilt", () => {
    const text = JSON.stringify(fit(rows, labels));
    const paths = [...listsIn(JSON.parse(text).state)];
    expect(paths.length).toBeGreaterThan(0);
    for (const path of paths) {
      for (const spoil of [(list) => (list[0] = null), (list) => (list.length = 0)]) {
        const saved = JSON.parse(text);
        spoil(path.reduce((value, key) => value[key], saved.state));
        expect(() => loadModel(saved), path.join(".")).toThrow(InputError);
      }
    }
  });

  test("is frozen, leaves its input alone, and does not follow later changes to it", () => {
    const data = flat(rows);
    const queries = flat(points);
    const model = fit(data, labels);
    const before = outputs(model, queries);
    expect([data, queries]).toEqual([flat(rows), flat(points)]);
    data.data.fill(0);
    expect(outputs(roundTrip(model), queries)).toEqual(before);
    expect(Object.isFrozen(model) && Object.isFrozen(model.options)).toBe(true);
  });

  test("gives nothing for no points, names a bad one, and works afterwards", () => {
    const model = fit(rows, labels);
    const before = outputs(model, points);
    expect(outputs(model, [])).toEqual([]);
    expect(() => outputs(model, [points[0], points[1].with(0, NaN)])).toThrow("points: row 1, column 0 is NaN");
    expect(() => outputs(model, [[...points[0], 1]])).toThrow(`${columns} are expected`);
    expect(() => fit(rows.with(17, rows[17].with(0, null)), labels)).toThrow("row 17, column 0 is null");
    expect(outputs(model, points)).toEqual(before);
  });

  test.each(unitFree ? Object.keys(unitChanges).slice(1) : [])("does not depend on units: %s", (units) => {
    const change = unitChanges[units](rows);
    const expected = outputs(fit(rows, labels), points.slice(0, -1));
    const found = outputs(fit(change(rows), labels), change(points.slice(0, -1))).flat();
    expected.flat().forEach((value, i) => expect(found[i]).toBeCloseTo(value, 5));
  });

  return { rows, labels, points };
}

export function describeDepthContract(options, { columns = 2, unitFree = true } = {}) {
  describe(`fitDepth with ${JSON.stringify(options)} in ${columns} columns`, () => {
    const fit = (data) => fitDepth(data, options);
    const { rows, points } = commonContract({ fit, outputs: (model, at) => [...model.depth(at)], columns, unitFree });

    test("gives depths in [0, 1], higher at the mean than far away", () => {
      const depths = fit(rows).depth([...points, rows[0].map((_, j) => mean(rows.map((row) => row[j])))]);
      expect(depths.every((depth) => depth >= 0 && depth <= 1)).toBe(true);
      expect(depths.at(-1)).toBeGreaterThan(depths.at(-2));
    });
  });
}

export function describeClassifierContract(options, { columns = 2, unitFree = true } = {}) {
  describe(`fitClassifier with ${JSON.stringify(options)} in ${columns} columns`, () => {
    const fit = (x, labels) => fitClassifier(x, labels, options);
    function outputs(model, at) {
      const predicted = model.predict(at);
      return toRows(model.scores(at)).map((scores, i) => [model.classes.indexOf(predicted[i]), ...scores]);
    }
    const { rows, labels, points } = commonContract({ fit, outputs, columns, unitFree });

    test("predicts a class with a highest score", () => {
      for (const [winner, ...scores] of outputs(fit(rows, labels), points))
        expect(scores[winner]).toBe(Math.max(...scores));
    });

    test("tells far-apart classes apart, and keeps each label's value and type", () => {
      const names = ["1", 1, true, "__proto__"];
      const named = [...rows, ...rows].map((_, i) => names[i % 4]);
      const apart = [...rows, ...rows].map((row, i) =>
        row.map((value, j) => value + 40 * (columns > 1 ? ((i % 4) >> (j % 2)) & 1 : i % 4)),
      );
      const model = roundTrip(fit(apart, named));
      expect(model.classes).toEqual([true, 1, "1", "__proto__"]);
      expect(model.predict(apart)).toEqual(named);
    });

    test("refuses one class, and labels of another length", () => {
      expect(() =>
        fit(
          rows,
          labels.map(() => "a"),
        ),
      ).toThrow("at least two classes");
      expect(() => fit(rows, labels.slice(1))).toThrow("60 labels for 61 rows");
    });

    test("with a class of one row, works or says why not", () => {
      let model;
      try {
        model = fit(rows, labels.with(0, 2));
      } catch (error) {
        return expect(error).toBeInstanceOf(InputError);
      }
      expect(model.scores(points).data.every(Number.isFinite)).toBe(true);
    });
  });
}
