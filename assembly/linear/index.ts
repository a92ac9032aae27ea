export { mappedSquares, mapPoints, prepareAffine } from "./affine";
export { columnLocations } from "./columns";
export { invert, orthogonalFactor } from "./inverse";
export { mcdMoments } from "./mcd/reweighted";
export { moments } from "./moments";
export { toPanels } from "./panels";
export { prepareScaling, scalePoints } from "./scaling";
export { areFinite } from "./vector";
export { hasThinDirection, invertRoot, whitenResiduals } from "./whitening";
