import { describeDepthContract } from "../support/contract.js";

for (const columns of [1, 2]) {
  describeDepthContract({ notion: "halfspace" }, { columns });
  describeDepthContract({ notion: "simplicial" }, { columns });
}
for (const columns of [1, 5]) {
  describeDepthContract({ notion: "spatial" }, { columns });
  describeDepthContract({ notion: "mahalanobis" }, { columns });
}
describeDepthContract({ notion: "spatial", standardize: "covariance" }, { columns: 3 });
describeDepthContract({ notion: "spatial", standardize: "none" }, { unitFree: false });
