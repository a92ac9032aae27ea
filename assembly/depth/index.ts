export * from "./counting";
export { mahalanobisDepths } from "./mahalanobis";
export { spatialDepths } from "./spatial";
export { annealedDepths } from "./halfspace/approximate/annealing";
export { prepareBearings } from "./halfspace/approximate/bearings";
export { prepareSurvey, surveyedDepths } from "./halfspace/approximate/directions";
export { smoothedDepths } from "./halfspace/approximate/smoothed";
export { fitAxes, fitGauges, projectionDepths } from "./projection";
export { zonoidDepths } from "./zonoid";
