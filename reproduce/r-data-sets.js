// Runs the outlier screen, clusters, regression and the default classifier on 32 of R's data sets, as a user would: on
// the whole table, with no options but its roles. There are no right answers to check, so it prints results to be read.
// Usage: node reproduce/r-data-sets.js [names…]. It needs R with MASS and boot.
import { execFileSync } from "node:child_process";
import { crossValidate, findOutliers, fitClusters, fitRegression } from "datadepth";
import { readTable } from "datadepth/table";
import { figure } from "../bench/harness/report.js";

/** Each set's response, its label if it has one, and the columns that mix numbers with names. */
const sets = {
  "datasets::airquality": { response: "Ozone", label: "Month" },
  "datasets::attenu": { response: "accel", categories: ["station"] },
  "datasets::attitude": { response: "rating" },
  "datasets::ChickWeight": { response: "weight", label: "Diet" },
  "datasets::CO2": { response: "uptake", label: "Treatment" },
  "datasets::faithful": { response: "waiting" },
  "datasets::infert": { response: "age", label: "case" },
  "datasets::LifeCycleSavings": { response: "sr" },
  "datasets::mtcars": { response: "mpg", label: "am" },
  "datasets::quakes": { response: "stations" },
  "datasets::swiss": { response: "Fertility" },
  "datasets::ToothGrowth": { response: "len", label: "supp" },
  "datasets::trees": { response: "Volume" },
  "datasets::USArrests": { response: "Murder" },
  "datasets::warpbreaks": { response: "breaks", label: "tension" },
  "MASS::Aids2": { response: "age", label: "status" },
  "MASS::birthwt": { response: "bwt", label: "smoke" },
  "MASS::Cars93": { response: "Weight", label: "Type", categories: ["Cylinders"] },
  "MASS::cats": { response: "Hwt", label: "Sex" },
  "MASS::cpus": { response: "perf" },
  "MASS::crabs": { response: "BD", label: "sp" },
  "MASS::fgl": { response: "RI", label: "type" },
  "MASS::geyser": { response: "waiting" },
  "MASS::hills": { response: "time" },
  "MASS::mammals": { response: "brain" },
  "MASS::Melanoma": { response: "thickness", label: "status" },
  "MASS::survey": { response: "Height", label: "Sex" },
  "MASS::UScereal": { response: "calories", label: "mfr" },
  "MASS::whiteside": { response: "Gas", label: "Insul" },
  "boot::channing": { response: "time", label: "cens" },
  "boot::nodal": { response: "r", label: "r" },
  "boot::urine": { response: "osmo", label: "r" },
};
/** Each report fits on a line or two. */
const MOST_ROWS = 4;
const MOST_SLOPES = 8;

const percent = (share) => `${figure(100 * share, 2)}%`;

const reports = {
  Outliers(frame, { categories }) {
    const { scores, indices, reasons } = findOutliers(frame, { categories, reasons: true });
    const worst = [...indices.keys()].sort((a, b) => scores[indices[b]] - scores[indices[a]]).slice(0, MOST_ROWS);
    const rows = worst.map((k) => `row ${indices[k] + 1} (${reasons[k]})`);
    return [`${indices.length} of ${scores.length}`, ...rows].join(", ");
  },
  Clusters(frame, { categories }) {
    const model = fitClusters(frame, { categories });
    return `${model.sizes.join(" + ")}, and ${model.predict(frame).filter((cluster) => cluster < 0).length} trimmed`;
  },
  Regression(frame, { response, categories }) {
    const { coefficients, terms, depth, solver, isSmoothed } = fitRegression(frame, response, { categories });
    const slopes = terms.slice(0, MOST_SLOPES).map((term, j) => `${term} ${figure(coefficients[j + 1])}`);
    return `${response} by ${slopes.join(", ")}; depth ${figure(depth, 2)}, ${isSmoothed ? "smoothed" : solver}`;
  },
  Classifier(frame, { label, categories }) {
    if (!label) return "no label";
    const { error, baseline } = crossValidate(frame, label, { categories });
    return `${label} with ${percent(error)} wrong, against ${percent(baseline)} for the largest class`;
  },
};

const wanted = process.argv.slice(2);
for (const [name, roles] of Object.entries(sets)) {
  if (wanted.length > 0 && !wanted.includes(name.split("::")[1])) continue;
  const csv = execFileSync("Rscript", ["-e", `write.csv(${name}, row.names = FALSE)`]);
  const { frame } = await readTable(new Blob([csv]));
  console.log(name);
  for (const [title, report] of Object.entries(reports)) console.log(`  ${title}: ${report(frame, roles)}`);
}
