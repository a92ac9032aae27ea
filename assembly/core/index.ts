export { mark, release, reserve } from "./arena";
export { numberDistinctRows } from "./distinct";
export { exp, log } from "./math";
export { shuffledOrder } from "./random";
export { sampleOf } from "./sample";
export { copyColumns } from "./transpose";
