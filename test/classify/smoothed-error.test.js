// The smoothed training error Δ has no public function, so this reaches for its kernel.
import { expect, test } from "vitest";
import { loadPair, weighPair } from "../../dist/classify/surface/pair.js";
import { loadTerms } from "../../dist/classify/surface/polynomial.js";
import { kernels } from "../../dist/engine/instance.js";
import { copyDoubles, doubles, readDoubles, withScratch } from "../../dist/engine/memory.js";
import { sample, toRows } from "../support/data.js";

const lift = ([a, b]) => [1, a, b, a * a, a * b, b * b];

test.each(["normal", "heavy"].flatMap((shape) => [1, 30, 1000].map((steepness) => [shape, steepness])))(
  "Δ and its gradient match their definition on %s data at steepness %d",
  (shape, steepness) => {
    const x = sample(501, 2, { shape });
    const all = Int32Array.from({ length: 501 }, (_, i) => i);
    const pair = weighPair({ ...x, rows: 501 }, [all.subarray(0, 200), all.subarray(200)], [0.7, 0.3]);
    const coefficients = [0.2, 0.7, -0.5, 0.1, -0.2, 0.05].map((value) => value * steepness);

    const expected = Array(7).fill(0);
    toRows(x)
      .map(lift)
      .forEach((terms, i) => {
        const [sign, weight] = i < 200 ? [-1, 0.7 / 200] : [1, 0.3 / 301];
        const wrong = 1 / (1 + Math.exp(-sign * terms.reduce((sum, term, t) => sum + term * coefficients[t], 0)));
        expected[0] += weight * wrong;
        terms.forEach((term, t) => (expected[t + 1] += weight * sign * wrong * (1 - wrong) * term));
      });
    const found = withScratch(() => {
      const gradient = doubles(6);
      const error = kernels().smoothedError(loadPair(pair, loadTerms(2, 2), []), copyDoubles(coefficients), gradient);
      return [error, ...readDoubles(gradient, 6)];
    });
    expected.forEach((value, i) => expect(found[i]).toBeCloseTo(value, 10));
  },
);
