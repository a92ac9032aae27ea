export { mark, release, reserve } from "./arena";
export { exp, log } from "./math";
export { shuffledOrder } from "./random";
export { sampleOf } from "./sample";
