export { fitRegression, type Regression, type RegressionOptions } from "./model.js";
