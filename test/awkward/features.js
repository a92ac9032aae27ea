// Every call of the library behind one signature, so that a table of inputs can be run through them all.
//
//   run(data, points) → numbers     `data` and `points` are lists of rows
//   shares                          the numbers lie in [0, 1]
//   singular                        it may refuse data whose scatter is singular
//   unitFree                        no change of units may alter the numbers by more than rounding
import * as datadepth from "datadepth";
import { argumentsFor, calls, numbersIn, queriesFor } from "../support/calls.js";

/** By default all the numbers of a result are looked at, and need only be finite. More can be said of these. */
const readings = {
  fitDepth: { shares: true },
  fitClassifier: {
    read(model, points) {
      const { data: scores } = model.scores(points);
      // NaN stands for a predicted class that another outscores.
      return model.predict(points).map((k, i) => (scores[2 * i + k] >= scores[2 * i + 1 - k] ? scores[2 * i] : NaN));
    },
  },
  fitDetector: {
    read(model, points) {
      // One number for each point, which both the screen and the explanation have a part in.
      const { data: shares, columns } = model.explain(points);
      return Array.from(model.screen(points).pValues, (p, i) => (p + shares[i * columns]) / 2);
    },
    shares: true,
  },
  halfspaceDetails: {
    read: ({ depths, directions }) => [...depths, ...directions.data.map(Math.abs)],
    shares: true,
    unitFree: false,
  },
  regressionDepth: { shares: true },
  crossValidate: { read: ({ error, standardError }) => [error, standardError], shares: true },
  linearSeparation: { read: ({ value, direction }) => [value, ...direction.map(Math.abs)], shares: true },
};

function featureOf(call) {
  const { kind, method, inverts, mayRefuseFlatData, dependsOnUnits, notion } = call;
  const firstOutput = (model, points) => numbersIn(model[Object.keys(kind.outputs)[0]](points));
  const { read = kind ? firstOutput : numbersIn, ...expectations } = readings[method] ?? {};
  return {
    ...call,
    shares: notion !== undefined,
    singular: Boolean(inverts || mayRefuseFlatData),
    unitFree: !dependsOnUnits,
    ...expectations,
    run(data, points) {
      const result = datadepth[method](...argumentsFor(call, { data, points }));
      return kind
        ? read(datadepth.loadModel(JSON.parse(JSON.stringify(result))), queriesFor(call, points))
        : read(result);
    },
  };
}

const features = calls.map(featureOf);

export const models = features.filter(({ kind }) => kind);

export const featuresFor = (width) => features.filter(({ columns = width }) => columns === width);
