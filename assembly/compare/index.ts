export { chiSquareQuantile } from "../linear/chi-square";
export { alignGroups, rankColumns } from "./groups";
export { permutedStatistics } from "./permutations";
export { makeRound } from "./scores";
