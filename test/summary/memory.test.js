import { depthRegions, InputError, ojaDepth, projectionDepth, spatialDepth, tukeyMedian } from "datadepth";
import { expect, test } from "vitest";
import { kernels } from "../../dist/engine/instance.js";
import { ordinarySample } from "../support/ordinary.js";

test("thousands of regions, medians and depths, failing ones among them, leave memory flat", () => {
  const [x, flat, coded] = ["counts", "a total", "one code 9.97e+36"].map((kind) => ordinarySample(kind, 16, 3).x);
  const wider = ordinarySample("ratings", 16, 4).x;
  function round() {
    for (const data of [x, flat]) depthRegions(data, [0.1, 0.9]);
    for (const data of [x, flat, wider]) tukeyMedian(data);
    ojaDepth(x, x);
    ojaDepth(x, x, { solver: "sampled", samples: 20 });
    spatialDepth(x, x, { solver: "sampled", samples: 5, bandwidth: 1 });
    projectionDepth(x, x, { skew: true, directions: 10 });
    expect(() => depthRegions(coded, [0.3, 0.01])).toThrow(InputError);
    expect(() => ojaDepth(flat, flat)).toThrow(InputError);
  }
  round();
  const [top, size] = [kernels().mark(), kernels().memory.buffer.byteLength];
  for (let i = 0; i < 200; i++) round();
  expect([kernels().mark(), kernels().memory.buffer.byteLength]).toEqual([top, size]);
});
