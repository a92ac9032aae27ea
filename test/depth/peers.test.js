import { halfspaceDepth, mahalanobisDepth, simplicialDepth, spatialDepth } from "datadepth";
import { describe, expect, test } from "vitest";
import { fixture } from "../support/data.js";

const depths = {
  halfspace: halfspaceDepth,
  simplicial: simplicialDepth,
  spatial: (points, data) => spatialDepth(points, data, { standardize: "none" }),
  whitenedSpatial: (points, data) => spatialDepth(points, data, { standardize: "covariance" }),
  mahalanobis: mahalanobisDepth,
};

describe.each(fixture("peers").depths)(
  "without ties, in $data.0.length dimensions",
  ({ points, data, ...expected }) => {
    test.each(Object.keys(depths))("%s depth equals ddalpha's", (name) => {
      depths[name](points, data).forEach((depth, i) => expect(depth).toBeCloseTo(expected[name][i], 12));
    });
  },
);
