export { deepestFit, risingOrder } from "./deepest";
