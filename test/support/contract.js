// What every model promises. A kind of model runs this suite under each of the variants that it declares.
import { InputError, loadModel } from "datadepth";
import { describe, expect, test } from "vitest";
import { kinds } from "../../dist/kinds.js";
import { argumentsFor, numbersIn, queriesFor } from "./calls.js";
import { mean, toRows, twoClasses } from "./data.js";
import { unitChanges } from "./units.js";

const roundTrip = (model) => loadModel(JSON.parse(JSON.stringify(model)));
const flat = (rows) => ({ data: new Float64Array(rows.flat()), columns: rows[0].length });

/** A typed array cannot be frozen. */
const isDeeplyFrozen = (value) =>
  ArrayBuffer.isView(value) ||
  (Object.isFrozen(value) && (typeof value !== "object" || Object.values(value ?? {}).every(isDeeplyFrozen)));

/** Every path to a list of numbers in a saved model's state. */
function* listsIn(value, path = []) {
  if (Array.isArray(value) && typeof value[0] === "number") yield path;
  else if (typeof value === "object" && value !== null) {
    for (const [key, entry] of Object.entries(value)) yield* listsIn(entry, [...path, key]);
  }
}

/** `call` is one of the fits in calls.js. One column has code of its own in most models, and so has the plane in some. */
export function describeContract(call, widths = call.combinatorial ? [1, 2] : [1, 3]) {
  describe.each(widths)(`${call.name} in %i columns`, (columns) => {
    const { kind, options } = call;
    const problem = twoClasses(61, columns);
    const data = toRows(problem.x);
    const [rows, ...others] = argumentsFor({ parameters: kind.parameters }, { data, labels: problem.labels });
    const near = queriesFor(call, toRows(twoClasses(18, columns, { seed: 2 }).x));
    const context = {
      call,
      rows,
      labels: problem.labels,
      points: [...near, rows[0], rows[1], rows[0].map(() => 1e6)],
      fit: (x, rest = others) => kind.fit(kind.read(x, ...rest, options)),
    };
    commonContract(context);
    ownContracts[kind.fitName]?.(context);
  });
}

/** For a kernel's own tests: the contract under further options, or in more columns than the variants get. */
const furtherRun =
  (kind) =>
  (options, { columns = 2, unitFree = true } = {}) =>
    describeContract(
      { name: JSON.stringify(options), kind, parameters: kind.parameters, options, dependsOnUnits: !unitFree },
      [columns],
    );

export const describeDepthContract = furtherRun(kinds.depth);
export const describeClassifierContract = furtherRun(kinds.classifier);

function commonContract({ call: { kind, dependsOnUnits }, rows, points, fit }) {
  const names = Object.keys(kind.outputs);
  const results = (model, at) => names.map((name) => model[name](at));

  /** For each point, its cell in every column that the command would write. */
  function cells(model, at) {
    const values = kind.score(model, { ...flat(at), rows: at.length }, names);
    const columns = names.flatMap((name) => kind.outputs[name].columns(model).map((column) => [name, column]));
    return at.map((_, row) => columns.map(([name, { cell }]) => cell(values[name], row)));
  }

  test("gives a point the same bits alone, in any batch and in any order", () => {
    const model = fit(rows);
    const together = cells(model, points);
    expect(points.flatMap((point) => cells(model, [point]))).toEqual(together);
    expect(cells(model, points.toReversed()).reverse()).toEqual(together);
    expect(results(fit(flat(rows)), flat(points))).toEqual(results(model, points));
  });

  test("survives JSON and structured cloning", () => {
    const model = fit(rows);
    for (const copy of [roundTrip(model), loadModel(structuredClone(model))]) {
      expect(copy.options).toEqual(model.options);
      expect(results(copy, points)).toEqual(results(model, points));
    }
  });

  test("refuses a saved model with a number missing or spoilt, or a member too many", () => {
    const text = JSON.stringify(fit(rows));
    const paths = [...listsIn(JSON.parse(text).state)];
    expect(paths.length).toBeGreaterThan(0);
    function expectRefusal(path, spoil) {
      const saved = JSON.parse(text);
      spoil(path.reduce((value, key) => value[key], saved));
      expect(() => loadModel(saved), path.join(".")).toThrow(InputError);
    }
    for (const path of paths) {
      expectRefusal(["state", ...path], (list) => (list[0] = null));
      expectRefusal(["state", ...path], (list) => (list.length = 0));
      // A number's place is a member too many for a list, as for an object.
      expectRefusal(["state", ...path.slice(0, -1)], (holder) => (holder[holder.length ?? "extra"] = 1));
    }
    for (const path of [[], ["options"]]) expectRefusal(path, (holder) => (holder.extra = 1));
  });

  test("is frozen, leaves its input alone, and does not follow later changes to it", () => {
    const data = flat(rows);
    const queries = flat(points);
    const model = fit(data);
    const before = results(model, queries);
    expect([data, queries]).toEqual([flat(rows), flat(points)]);
    data.data.fill(0);
    expect(results(roundTrip(model), queries)).toEqual(before);
    expect(isDeeplyFrozen(model)).toBe(true);
  });

  test.each(names)("%s gives nothing for no points, names a bad one or an option, and works afterwards", (name) => {
    const model = fit(rows);
    const before = model[name](points);
    expect(model[name]([])).toEqual(kind.outputs[name].result(new Float64Array(0), model));
    expect(() => model[name]([points[0], points[1].with(0, NaN)])).toThrow("points: row 1, column 0 is NaN");
    expect(() => model[name]([[...points[0], 1]])).toThrow(`${rows[0].length} are expected`);
    expect(() => model[name](points, { weights: [] })).toThrow('"weights"');
    expect(() => fit(rows.with(17, rows[17].with(0, null)))).toThrow("row 17, column 0 is null");
    expect(model[name](points)).toEqual(before);
  });

  test.each(dependsOnUnits ? [] : Object.keys(unitChanges).slice(1))("does not depend on units: %s", (units) => {
    const change = unitChanges[units](rows);
    const expected = numbersIn(results(fit(rows), points.slice(0, -1)));
    const found = numbersIn(results(fit(change(rows)), change(points.slice(0, -1))));
    expect(found).toEqual(expected.map((value) => expect.closeTo(value, 5)));
  });
}

/** What some kinds promise besides, by the function that fits them. */
const ownContracts = {
  fitDepth({ rows, points, fit }) {
    test("gives depths in [0, 1], higher at the mean than far away", () => {
      const depths = fit(rows).depth([...points, rows[0].map((_, j) => mean(rows.map((row) => row[j])))]);
      expect(depths.every((depth) => depth >= 0 && depth <= 1)).toBe(true);
      expect(depths.at(-1)).toBeGreaterThan(depths.at(-2));
    });
  },

  fitClassifier({ rows, labels, points, fit }) {
    test("predicts a class with a highest score", () => {
      const model = fit(rows);
      const predicted = model.predict(points);
      for (const [i, scores] of toRows(model.scores(points)).entries())
        expect(scores[model.classes.indexOf(predicted[i])]).toBe(Math.max(...scores));
    });

    test("tells far-apart classes apart, and keeps each label's value and type", () => {
      const names = ["1", 1, true, "__proto__"];
      const named = [...rows, ...rows].map((_, i) => names[i % 4]);
      const apart = [...rows, ...rows].map((row, i) =>
        row.map((value, j) => value + 40 * (row.length > 1 ? ((i % 4) >> (j % 2)) & 1 : i % 4)),
      );
      const model = roundTrip(fit(apart, [named]));
      expect(model.classes).toEqual([true, 1, "1", "__proto__"]);
      expect(model.predict(apart)).toEqual(named);
    });

    test("refuses one class, and labels of another length", () => {
      expect(() => fit(rows, [labels.map(() => "a")])).toThrow("at least two classes");
      expect(() => fit(rows, [labels.slice(1)])).toThrow("60 labels for 61 rows");
    });

    test("with a class of one row, works or says why not", () => {
      let model;
      try {
        model = fit(rows, [labels.with(0, 2)]);
      } catch (error) {
        return expect(error).toBeInstanceOf(InputError);
      }
      expect(model.scores(points).data.every(Number.isFinite)).toBe(true);
    });
  },
};
