// A point alone takes other loops than a batch does: their lanes follow the model's rows or surfaces, eight at a time.
import { fitClassifier } from "datadepth";
import { expect, test } from "vitest";
import { inClasses, toRows } from "../support/data.js";

const methods = [
  { method: "lda" },
  { method: "qda" },
  { method: "knn", k: 3, prescale: "covariance" },
  { method: "hdepth" },
  { method: "rdepth", degree: 2, combine: "coupling" },
];
// 4 and 5 classes have 6 and 10 surfaces.
const shapes = [
  [4, 7],
  [5, 8],
  [9, 9],
  [3, 17],
];

test.each(methods.flatMap((options) => shapes.map((shape) => [options, ...shape])))(
  "%j gives a lone point the bits of a batch, with %i classes in %i columns",
  (options, classes, columns) => {
    const { x, labels } = inClasses(classes, 20 * classes, columns, { shift: 0.5 });
    const model = fitClassifier(x, labels, options);
    const points = toRows(inClasses(classes, 72, columns, { shift: 0.5, seed: 2 }).x);
    expect(points.flatMap((point) => [...model.scores([point]).data])).toEqual([...model.scores(points).data]);
  },
);
