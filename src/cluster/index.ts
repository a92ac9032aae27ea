export { type Clustering, type ClusterOptions, fitClusters } from "./model.js";
