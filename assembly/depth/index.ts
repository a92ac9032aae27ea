export * from "./counting";
export { mahalanobisDepths } from "./mahalanobis";
export { spatialDepths } from "./spatial";
export { prepareBearings } from "./halfspace/approximate/bearings";
export { prepareSurvey, surveyedDepths } from "./halfspace/approximate/directions";
export { searchedDepths } from "./halfspace/approximate/search";
export { fitAxes, fitGauges, layOutGauges, projectionDepths } from "./projection";
export { zonoidDepths } from "./zonoid";
