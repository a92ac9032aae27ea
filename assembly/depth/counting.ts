// The entry points of the depths that count rows under the tie rule.
export { planarHalfspaceDepths, preparePlane } from "./halfspace/plane";
export { halfspaceOnLine, simplicialOnLine, sortedLine } from "./line";
export { planarSimplicialDepths } from "./simplicial/plane";
export { prepareCloud } from "./ties/cloud";
