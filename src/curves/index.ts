export type { Grid } from "../depth/curves/grid.js";
export { type Envelope, type FunctionalBoxplot, functionalBoxplot, type FunctionalBoxplotOptions } from "./boxplot.js";
export { directionalOutlyingness, type Outlyingness } from "./outlyingness.js";
