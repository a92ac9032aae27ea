// The result tables of Ghosh and Chaudhuri (2005), as presented in Chaudhuri's talk, and the protocol for each.
//
// A column has a classifier. A row has a problem, a number of runs, and for each column the published error in percent,
// with its standard error after a "/" where one was given. `known` gives the reason for a cell that cannot match.
import { ours, svm } from "./classifiers.js";
import { elliptical, perturbed } from "./populations.js";
import { christmann, realData, simulation } from "./problems.js";

const classical = (name, options) => ({ name, classify: ours(options) });
const byDepth = (name, options) => ({ name, classify: ours(options), isDepth: true });
const surface = (name, method, options) => ({ ...byDepth(name, { method, ...options }), isSurface: true });
const maxDepth = (name, notion, prescale = "none") =>
  byDepth(name, { method: "max-depth", depth: { notion }, prescale });
const [lda, qda] = ["lda", "qda"].map((method) => classical(method.toUpperCase(), { method }));

const reasons = {
  vowel:
    "The talk's 671 vowel rows and their split were not found. These are random sets of 338 and 333 of Peterson and Barney's 1,520 rows, so compare the methods with each other.",
  svm: "The talk gives neither the SVM's kernel nor its settings.",
  salmon: "R's own classifiers miss these two as well: 7.46 by simplicial depth and 9.96 by k-NN.",
};

const RUNS = { synthetic: 1, vowel: 50 };
/** The classical figures must match from both sides, and R's are up to 0.25 off the talk's: too little room for noise. */
const CLASSICAL_RUNS = 4000;
const real = (name, published, known) => ({
  name,
  problem: realData[name],
  runs: RUNS[name] ?? 1000,
  classicalRuns: RUNS[name] ?? CLASSICAL_RUNS,
  published,
  known: name === "vowel" ? () => reasons.vowel : known,
});

/** Rows for some populations, one for each entry of `bySize`: the rows a class, and the published figures. */
const simulated = (name, populations, bayes, bySize) =>
  Object.entries(bySize).map(([rows, published]) => ({
    name: `${name}, n = ${rows}`,
    problem: simulation(populations, [Number(rows), Number(rows)]),
    runs: 100,
    published,
    bayes: { name, populations, published: bayes },
  }));

const shifted = (family, by, scatter) => [elliptical(family, [0, 0], scatter), elliptical(family, [by, by], scatter)];
const [normalFirst, normalSecond] = shifted("normal", 1);
const SIGMA = [1, 1, 4];

export const tables = [
  {
    title: "Simulation with linear surfaces",
    protocol:
      "The classes are centred on (0, 0) and (1, 1), with n training rows and 500 test rows each. In the perturbed case, 10% of the first class is drawn around (10, 10).",
    columns: [
      lda,
      surface("H-depth, exact", "hdepth", { solver: "exact" }),
      surface("H-depth, smoothed", "hdepth"),
      surface("R-depth, exact", "rdepth", { solver: "exact" }),
      surface("R-depth, smoothed", "rdepth"),
    ],
    rows: [
      ...simulated("normal", [normalFirst, normalSecond], 23.98, {
        30: "24.80/.15 25.85/.20 25.79/.19 26.11/.24 26.06/.22",
        50: "24.40/.10 25.21/.14 25.19/.15 25.44/.15 25.42/.13",
        100: "24.21/.10 24.80/.10 24.72/.13 25.11/.12 24.88/.13",
      }),
      ...simulated("Cauchy", shifted("Cauchy", 1), 30.4, {
        30: "42.54/.91 33.20/.29 33.20/.28 32.75/.25 32.61/.24",
        50: "43.81/.95 32.45/.26 32.51/.24 32.45/.25 32.50/.27",
        100: "41.95/.98 31.78/.15 31.80/.15 31.77/.15 31.59/.14",
      }),
      ...simulated("perturbed", [perturbed(normalFirst, elliptical("normal", [10, 10]), 0.1), normalSecond], 22.71, {
        30: "50.07/.41 29.97/.29 30.05/.29 30.21/.26 29.94/.21",
        50: "50.75/.53 29.15/.15 28.96/.15 29.21/.16 29.20/.16",
        100: "50.28/.53 28.55/.12 28.65/.13 28.86/.13 28.70/.12",
      }),
    ],
  },
  {
    title: "Real data with linear surfaces",
    protocol:
      "Iris and crabs train on 40 rows a class, and diabetes and biomedical on 100 rows, drawn at random. The synthetic data have a fixed split. Priors are the training shares. The classical methods run on 4,000 partitions, as R did for these protocols: over the first 1,000 alone, noise puts QDA on diabetes at 9.83, just outside the rule.",
    columns: [lda, surface("H-depth", "hdepth"), surface("R-depth", "rdepth")],
    rows: [
      real("vowel", "25.26 20.72 19.83"),
      real("diabetes", "11.12/.07 5.49/.06 6.12/.06"),
      real("biomedical", "15.96/.07 10.87/.07 11.03/.07"),
      real("synthetic", "10.80 10.70 11.50"),
      real("crabs", "5.20/.06 4.85/.06 4.47/.06"),
      real("iris", "2.18/.07 3.92/.10 3.56/.10"),
    ],
  },
  {
    title: "Real data with quadratic surfaces",
    protocol: "The same partitions, with `degree: 2`.",
    columns: [qda, surface("H-depth", "hdepth", { degree: 2 }), surface("R-depth", "rdepth", { degree: 2 })],
    rows: [
      real("vowel", "19.83 19.22 19.53"),
      real("diabetes", "9.32/.06 6.57/.06 7.09/.06"),
      real("biomedical", "12.68/.06 11.61/.07 11.76/.06"),
      real("synthetic", "10.20 11.00 10.70"),
      real("crabs", "5.89/.06 4.37/.06 4.26/.06"),
      real("iris", "2.75/.09 3.99/.11 3.43/.10"),
    ],
  },
  {
    title: "Christmann's example",
    protocol:
      "Four regions of a square, with 300 training and 700 test rows, and `degree: 2`. The SVMs are LIBSVM's, on z-scored columns; the RBF kernel's cost and width are chosen by 3-fold cross-validation.",
    columns: [
      { name: "SVM, linear", classify: svm("LINEAR", [{}]) },
      {
        name: "SVM, tuned RBF",
        classify: svm(
          "RBF",
          [10, 100, 1000].flatMap((cost) => [0.25, 1].map((gamma) => ({ cost, gamma }))),
        ),
      },
      qda,
      surface("H-depth", "hdepth", { degree: 2 }),
      surface("R-depth", "rdepth", { degree: 2 }),
    ],
    rows: [
      {
        name: "square",
        problem: christmann,
        runs: 250,
        published: "36 36 20.9 1.58 2.81",
        known: (column) => (column.startsWith("SVM") ? reasons.svm : undefined),
      },
    ],
  },
  {
    title: "Simulation with maximum depth",
    protocol:
      "The classes are centred on (0, 0) and (2, 2), with n training rows and 500 test rows each. Their scatter is I, or Σ₀ = [[1, 1], [1, 4]].",
    columns: [
      lda,
      qda,
      maxDepth("Spatial", "spatial"),
      maxDepth("Halfspace", "halfspace"),
      maxDepth("Simplicial", "simplicial"),
    ],
    rows: [
      ...simulated("normal, I", shifted("normal", 2), 7.87, {
        100: "8.05/.09 8.07/.09 8.21/.09 8.44/.10 8.64/.11",
        200: "7.92/.09 7.95/.08 8.01/.09 8.16/.09 8.25/.09",
      }),
      ...simulated("normal, Σ₀", shifted("normal", 2, SIGMA), 15.86, {
        100: "16.07/.11 16.14/.11 16.92/.11 16.86/.12 16.88/.12",
        200: "15.99/.11 16.04/.10 16.89/.12 16.30/.11 16.40/.12",
      }),
      ...simulated("Cauchy, I", shifted("Cauchy", 2), 19.58, {
        100: "33.05/1.29 47.81/.54 21.84/.20 22.65/.23 22.75/.23",
        200: "34.42/1.41 49.37/.18 21.05/.16 21.91/.20 22.00/.19",
      }),
      ...simulated("Cauchy, Σ₀", shifted("Cauchy", 2, SIGMA), 25.01, {
        100: "40.83/1.19 49.41/.14 27.78/.23 28.64/.27 28.80/.28",
        200: "38.65/1.18 49.63/.14 26.79/.19 27.36/.21 27.51/.19",
      }),
    ],
  },
  {
    title: "Real data with maximum depth",
    protocol:
      'Salmon trains on 40 rows a class. Plain columns have `prescale: "none"`, and standardized ones `prescale: "covariance"`. k is chosen by leave-one-out.',
    columns: [
      lda,
      qda,
      maxDepth("Halfspace", "halfspace"),
      maxDepth("Simplicial", "simplicial"),
      maxDepth("Spatial", "spatial"),
      maxDepth("Spatial, standardized", "spatial", "covariance"),
      classical("k-NN", { method: "knn", prescale: "none" }),
      classical("k-NN, standardized", { method: "knn", prescale: "covariance" }),
    ],
    rows: [
      real("synthetic", "10.8 10.2 12.8 13.8 10.5 10.5 8.7 11.7"),
      real("vowel", "25.2 19.8 23.7 32.7 24.6 21.3 21.9 17.7"),
      real("salmon", "7.54/.32 7.23/.32 7.32/.34 8.76/.41 7.46/.33 7.42/.34 8.02/.36 8.11/.37", (column) =>
        ["Simplicial", "k-NN"].includes(column) ? reasons.salmon : undefined,
      ),
    ],
  },
];

/** Not a published table: the default classifier beside the best figure that any of the tables above has for each set. */
export const defaultTable = {
  title: "The default classifier",
  columns: [byDepth("auto", {})],
  rows: [
    real("iris", "2.18"),
    real("crabs", "4.26"),
    real("biomedical", "10.87"),
    real("diabetes", "5.49"),
    real("synthetic", "8.7"),
  ],
};
