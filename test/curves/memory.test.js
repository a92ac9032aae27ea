import * as datadepth from "datadepth";
import { expect, test } from "vitest";
import { END, startingAt } from "../awkward/memory.js";
import { sample } from "../support/data.js";

const ofItself = (depth) => (curves) => depth(curves, curves);
const features = {
  modifiedBandDepth: ofItself(datadepth.modifiedBandDepth),
  extremalDepth: ofItself(datadepth.extremalDepth),
  integratedDepth: ofItself(datadepth.integratedDepth),
  "bandDepth of a few": (curves) =>
    datadepth.bandDepth({ ...curves, data: curves.data.subarray(0, curves.columns) }, curves),
  "a model": (curves) => datadepth.fitDepth(curves, { notion: "modified-band" }).depth(curves),
  functionalBoxplot: datadepth.functionalBoxplot,
  directionalOutlyingness: datadepth.directionalOutlyingness,
  findOutliers: (curves) => datadepth.findOutliers(curves, { method: "curves" }),
};

// The checked build would write to all that this test reserves.
test.skipIf(process.env.DATADEPTH_CHECKED).each(Object.keys(features))(
  "%s needs less room than the curves take",
  (name) => {
    const curves = sample(10_000, 128);
    const room = 0.8 * curves.data.byteLength;
    expect(() => startingAt(END - room, () => features[name](curves))).not.toThrow();
  },
);
