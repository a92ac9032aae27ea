// Two-class problems on each kind of ordinary data, and the errors that classifiers make on them.
import { fitClassifier } from "datadepth";
import { ordinaryKinds, ordinarySample, withCodes } from "../test/support/ordinary.js";

/** The classifiers that the docs call robust. */
export const robustClassifiers = {
  auto: {},
  hdepth: { method: "hdepth" },
  "hdepth 2": { method: "hdepth", degree: 2 },
  rdepth: { method: "rdepth" },
  dd: { method: "dd" },
  "max-depth": { method: "max-depth" },
  knn: { method: "knn" },
  "lda mcd": { method: "lda", estimator: "mcd" },
  "qda mcd": { method: "qda", estimator: "mcd" },
};

export const classifiers = { ...robustClassifiers, lda: { method: "lda" }, qda: { method: "qda" } };

const COLUMNS = 4;
const ROWS = 400;
const WIDE_ROWS = 80;
const TEST_ROWS = 2000;

/** Training rows of a kind, and fresh rows to test on. Codes for missing values are in the training rows alone. */
function draw(kind, seed, shift) {
  const rows = kind === "wide" ? WIDE_ROWS : ROWS;
  const parts = Array.from({ length: TEST_ROWS / rows }, (_, part) =>
    ordinarySample(ordinaryKinds[kind].coded ? "normal" : kind, rows, COLUMNS, { seed: 100 * seed + part, shift }),
  );
  const [x, plain, labels] = ["x", "plain", "labels"].map((key) => parts.flatMap((part) => part[key]));
  return { train: ordinarySample(kind, rows, COLUMNS, { seed, shift }), test: { x, plain, labels } };
}

/** Classes that overlap: before the kind reshapes them, their centres are about 2 standard deviations apart, or 4 if wide. */
export const overlapping = (kind, seed) => draw(kind, seed, kind === "wide" ? 0.4 : 1);

/** The same problem on the normal rows that it was made from. */
export const withoutAwkwardness = ({ train, test }) => ({
  train: { ...train, x: train.plain },
  test: { ...test, x: test.plain },
});

/**
 * Classes that only a plane separates. A last column is `gap` · (class + 0.1 N) above 0 or, if `oblique`, above the
 * first column; so the classes are ten standard deviations apart across the plane, however small the gap.
 */
export function separated(kind, seed, { gap, oblique }) {
  const { train, test } = draw(kind, seed, 0);
  const [first, second] = [train, test].map(({ x, plain, labels }, part) => {
    const noise = ordinarySample("normal", x.length, 1, { seed: seed + 0.3 + 0.3 * part }).x;
    const bases = ordinaryKinds[kind].coded ? plain : x;
    const last = (i) => (oblique ? bases[i][0] : 0) + gap * (labels[i] + 0.1 * noise[i][0]);
    return { x: x.map((row, i) => [...row, last(i)]), labels };
  });
  return { train: first, test: second };
}

/** The planes that a kind can hold. Wide rows are too few to find a thin direction, and times have no digits for one under 1 ms. */
export function planesFor(kind) {
  const gaps = { wide: [], "start and end times": [1] }[kind] ?? [1, 0.1, 1e-3, 1e-7];
  return [{ gap: 1, oblique: false }, ...gaps.map((gap) => ({ gap, oblique: true }))];
}

/** The same problem with a code in 1% of the training cells. */
export const coded = ({ train, test }, code, seed) => ({
  train: { ...train, x: withCodes(train.x, code, 0.01, seed) },
  test,
});

/** The test error in percent, or NaN if the classifier refuses the training rows. */
export function testError({ train, test }, options) {
  try {
    const predicted = fitClassifier(train.x, train.labels, options).predict(test.x);
    return (100 * predicted.filter((label, i) => label !== test.labels[i]).length) / predicted.length;
  } catch (error) {
    if (error.name === "InputError") return NaN;
    throw error;
  }
}
