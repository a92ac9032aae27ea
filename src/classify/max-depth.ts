// The maximum depth classifier (Ghosh and Chaudhuri 2005): a point goes to the class in which it lies deepest.
import * as v from "valibot";
import { scalingKind } from "../linear/scaling.js";
import { depth, fitClassDepths, predictorFromDepths, savedClassDepths } from "./class-depths.js";
import { replacingCodes } from "./codes.js";
import { defineMethod } from "./method.js";

const method = defineMethod({
  options: v.strictObject({
    /**
     * The options of `fitDepth`; spatial depth by default. Without a `solver`, the fit picks one that it can afford.
     */
    depth,
    /**
     * One scaling for all classes before distances are measured: "iqr" (the default), "covariance", "mcd" or "none".
     */
    prescale: scalingKind,
  }),

  saved: (shape, options) => savedClassDepths(shape, options.depth),

  fit(training, options) {
    const { state, choices } = fitClassDepths(training, options.depth, options.prescale);
    return { state, chosen: { depth: choices } };
  },

  load: (state, shape, options) => predictorFromDepths(state, shape, options.depth),
});

export const maxDepth = replacingCodes(method);
