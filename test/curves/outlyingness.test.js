import { directionalOutlyingness } from "datadepth";
import { expect, test } from "vitest";
import { expectClose } from "../support/expect.js";
import { expectedColumn, realCurves } from "./support.js";

test.each(Object.keys(realCurves))("has fdaoutlier's values on %s", (name) => {
  const { mean, variation } = directionalOutlyingness(realCurves[name]);
  expectClose(mean, expectedColumn(name, "mean_outlyingness"), 1e-9);
  expectClose(variation, expectedColumn(name, "variation_of_outlyingness"), 1e-9);
});

test("counts a point where all curves meet as 0, and weighs an uneven grid", () => {
  const curves = [-1, 0, 1].map((value) => [0, 0, 1.4826 * value]);
  const top = 1 / 1.4826;
  expectClose(directionalOutlyingness(curves).mean, [-top / 3, 0, top / 3], 1e-12);
  expectClose(directionalOutlyingness(curves, { grid: [0, 1, 4] }).mean, [-top / 2, 0, top / 2], 1e-12);
  expect(directionalOutlyingness([[1, 2]]).variation).toEqual(Float64Array.of(0));
});
