export { deepestFit } from "./deepest";
