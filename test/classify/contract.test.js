import { describeClassifierContract } from "../support/contract.js";

for (const method of ["max-depth", "lda", "qda", "knn"]) {
  describeClassifierContract({ method }, { columns: 1 });
  describeClassifierContract({ method }, { columns: 3 });
}
for (const notion of ["halfspace", "simplicial", "mahalanobis"]) {
  describeClassifierContract({ method: "max-depth", depth: { notion } });
}
describeClassifierContract({ method: "max-depth", prescale: "covariance" });
describeClassifierContract({ method: "knn", k: 4, prescale: "none" }, { unitFree: false });
