export { robustCovariance, type RobustCovariance, type RobustCovarianceOptions } from "./covariance.js";
export { type Detector, type DetectorOptions, fitDetector, type Screening } from "./detector.js";
export { findOutliers, type OutlierOptions, type Outliers } from "./find.js";
