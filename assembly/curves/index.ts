export { markPassing, widenEnvelope } from "./envelope";
export { placesByDepth } from "./order";
export { expandedLength, resolutionsOf } from "./bends";
export { directionalOutlyingness, locateValues } from "./outlyingness";
export {
  curveMeasureCount,
  curveScreenOf,
  explainCurves,
  fitCurveTails,
  locateCurves,
  measureCurves,
  scoreMeasures,
} from "./screen";
export { deriveCurves } from "./derivatives";
