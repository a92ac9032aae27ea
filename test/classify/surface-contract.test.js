import { describeClassifierContract } from "../support/contract.js";

for (const method of ["hdepth", "rdepth"]) {
  describeClassifierContract({ method }, { columns: 1 });
  describeClassifierContract({ method }, { columns: 3 });
  describeClassifierContract({ method, degree: 2, combine: "coupling" });
  describeClassifierContract({ method, solver: "exact" });
}
describeClassifierContract({ method: "dd" }, { columns: 1 });
describeClassifierContract({ method: "dd", combine: "coupling" }, { columns: 3 });
for (const notion of ["halfspace", "mahalanobis"]) describeClassifierContract({ method: "dd", depth: { notion } });
describeClassifierContract({}, { columns: 1 });
describeClassifierContract({}, { columns: 3 });
