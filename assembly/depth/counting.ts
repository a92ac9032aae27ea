// The entry points of the depths that count rows under the tie rule.
export { exactHalfspaceDepths } from "./halfspace/exact";
export { planarHalfspaceDepths, preparePlane } from "./halfspace/plane";
export { halfspaceOnLine, majorityOnLine, simplicialOnLine, sortedLine } from "./line";
export { keepPencils, majorityDepths, spansHyperplane } from "./majority/exact";
export { drawHyperplanes, hyperplanesDrawn, sampledMajorityDepths } from "./majority/sampled";
export { regressionDepths } from "./regression";
export { planarSimplicialDepths } from "./simplicial/plane";
export { drawSimplices, sampledSimplicialDepths } from "./simplicial/sampled";
export { simplicialDepths } from "./simplicial/space";
export { prepareCloud } from "./ties/cloud";
