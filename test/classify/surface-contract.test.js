import { describeClassifierContract } from "../support/contract.js";

for (const method of ["hdepth", "rdepth"]) {
  describeClassifierContract({ method }, { columns: 1 });
  describeClassifierContract({ method }, { columns: 3 });
  describeClassifierContract({ method, degree: 2, combine: "coupling" });
  describeClassifierContract({ method, solver: "exact" });
}
