export * from "./counting";
export { mahalanobisDepths } from "./mahalanobis";
export { spatialDepths } from "./spatial";
