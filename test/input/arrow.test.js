import { Decimal, Dictionary, Float16, Int32, makeData, makeVector, Table, vectorFromArray } from "apache-arrow";
import { crossValidate, fitClassifier, loadModel, regressionDepth, toPoints } from "datadepth";
import { describe, expect, test } from "vitest";

/** Whole numbers in two's complement, as an Arrow vector of decimals. */
function decimals(wholes, bits, scale = 2) {
  const words = wholes.flatMap((whole) =>
    Array.from({ length: bits / 32 }, (_, i) => Number(BigInt.asUintN(32, whole >> BigInt(32 * i)))),
  );
  const type = new Decimal(scale, 9, bits);
  return makeVector(makeData({ type, length: wholes.length, data: new Uint32Array(words) }));
}
const read = (column) => [...toPoints(new Table({ a: column }), ["a"]).data];

describe.each([32, 64, 128, 256])("decimals of %i bits", (bits) => {
  const typed = decimals([12345n, -12345n, 9999999n, 0n], bits);

  test("are the numbers that were typed, also in a slice or a dictionary", () => {
    expect(read(typed)).toEqual([123.45, -123.45, 99999.99, 0]);
    expect(read(typed.slice(1, 3))).toEqual([-123.45, 99999.99]);
    const type = new Dictionary(typed.type, new Int32());
    const coded = makeVector(makeData({ type, length: 2, data: Int32Array.of(1, 0), dictionary: typed }));
    expect(read(coded)).toEqual([-123.45, 123.45]);
  });

  test("use every bit, and a scale of either sign", () => {
    const half = 2n ** BigInt(bits - 1);
    expect(read(decimals([-half, half - 1n], bits, 0))).toEqual([-Number(half), Number(half - 1n)]);
    expect(read(decimals([-7n], bits, -3))).toEqual([-7000]);
  });

  test("serve as responses and as labels", () => {
    const x = [[123.45], [-123.45], [99999.99], [0]];
    expect([...regressionDepth([[0, 1]], x, typed)]).toEqual([1]);
    expect(fitClassifier(x, typed, { method: "knn", k: 1 }).predict(x)).toEqual(x.flat());
  });
});

test("floats of half precision, and a slice of several batches, are their values", () => {
  expect(read(vectorFromArray([1.5, -2], new Float16()))).toEqual([1.5, -2]);
  const batches = makeVector(Float64Array.of(1, 2, 3)).concat(makeVector(Float64Array.of(4, 5)));
  expect(read(batches.slice(1, 4))).toEqual([2, 3, 4]);
});

describe("big integers", () => {
  const x = [0, 1, 2, 10, 11, 12].map((value) => [value]);
  const inTwoClasses = (first, second) => x.map(([value]) => (value < 5 ? first : second));
  const lda = { method: "lda" };

  test("as labels give the model that numbers give", () => {
    const labels = inTwoClasses(0n, -1n);
    for (const given of [labels, BigInt64Array.from(labels), vectorFromArray(labels)]) {
      expect(fitClassifier(x, given, lda)).toEqual(fitClassifier(x, inTwoClasses(0, -1), lda));
      expect(crossValidate(x, given, { ...lda, folds: 3 })).toMatchObject({ error: 0, classes: [-1, 0] });
    }
  });

  test("that one double would merge stay two classes, through saving too", () => {
    const model = fitClassifier(x, inTwoClasses(2n ** 53n, 2n ** 53n + 1n), lda);
    const expected = inTwoClasses("9007199254740992", "9007199254740993");
    expect(loadModel(JSON.parse(JSON.stringify(model))).predict(x)).toEqual(expected);
  });

  test("serve as responses", () => {
    expect([...regressionDepth([[0, 1]], x, vectorFromArray(x.flat().map(BigInt)))]).toEqual([1]);
  });
});
