export { chiSquareQuantile } from "../linear/chi-square";
export { rankColumns } from "./groups";
export { permutedStatistics } from "./permutations";
