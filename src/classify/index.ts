export { type Classifier, fitClassifier } from "./classifier.js";
export { crossValidate, type CrossValidation, type CrossValidationOptions } from "./cross-validate.js";
export type { ClassifierChoices, ClassifierOptions, ClassifierState, MethodName } from "./methods.js";
export type { SeparatingSurface } from "./method.js";
export { linearSeparation, type Separation, type SeparationOptions, smoothedSeparation } from "./surface/separation.js";
