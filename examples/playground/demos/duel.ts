// LDA beside H-depth, as outliers join the training data.
import { html, type TemplateResult } from "lit-html";
import { counted, show } from "#datadepth/input/errors.js";
import { sample } from "../../../bench/harness/samples.js";
import { eachOf, Job } from "../job.js";
import { Chart } from "../picture/chart.js";
import { classSizes, type Cloud, type Pair, pointsOf, sizeOf, subset, withAdded } from "../picture/cloud.js";
import { pool } from "../picture/pool.js";
import { regions } from "../picture/rasters.js";
import { state, update, whenChanged } from "../state.js";
import { demoClouds } from "./source.js";

/** Waiting this long after a change leaves the workers to the picture that is being edited. */
const SETTLING_MS = 200;
/** In widths of the frame beyond its edge: where the outliers lie, their spread, and where the wider frame ends. */
const [DISTANCE, SPREAD, NEW_EDGE] = [0.75, 0.03, 0.9];

const job = new Job("duel");
const sides = (
  [
    ["lda", "LDA"],
    ["hdepth", "H-depth"],
  ] as const
).map(([method, title]) => ({
  method,
  title,
  chart: new Chart({ role: "img", "aria-label": `The decision regions of ${title}` }),
}));

/** Every third point of each class is kept for testing. */
function split(cloud: Cloud): { training: Cloud; test: Cloud } {
  const seen = cloud.classes.names.map(() => 0);
  const places = cloud.classes.labels.map((label) => seen[label]++ % 3);
  return { training: subset(cloud, (i) => places[i] < 2), test: subset(cloud, (i) => places[i] === 2) };
}

/** Adds a clump to the largest class, outside the corner of the picture that is farthest from that class. */
function contaminate(training: Cloud, percent: number): { cloud: Cloud; caption: string } {
  const sizes = classSizes(training);
  const label = sizes.indexOf(Math.max(...sizes));
  const own = subset(training, (i) => training.classes.labels[i] === label);
  const corner = training.bulk.map(([low, high], j) => {
    const below = own.data.filter((value, cell) => cell % 2 === j && value < (low + high) / 2).length;
    return below > sizeOf(own) / 2 ? { edge: high, outward: high - low } : { edge: low, outward: low - high };
  });
  const count = Math.ceil((percent * sizeOf(own)) / 100);
  const outliers = (sample(count, 2, { seed: 3 }).data as Float64Array).map((noise, cell) => {
    const { edge, outward } = corner[cell % 2];
    return edge + outward * (DISTANCE + SPREAD * noise);
  });
  const bulk = training.bulk.map((ends, j): Pair => {
    const far = corner[j].edge + NEW_EDGE * corner[j].outward;
    return [Math.min(...ends, far), Math.max(...ends, far)];
  });
  const base = `the ${counted(sizeOf(own), "training point")} of class ${show(training.classes.names[label])}`;
  return {
    cloud: { ...withAdded(training, outliers, label), bulk },
    caption: `${counted(count, "outlier")}: ${percent}% of ${base}.`,
  };
}

const namesOf = ({ classes }: Cloud): string[] => Array.from(classes.labels, (label) => classes.names[label]);

/** The points of the latest run. If they are the same, only the slider has moved, and there is no need to wait. */
let latest: Cloud | undefined;

const runDuel = whenChanged((given: Cloud, percent: number) =>
  job.request(async (run) => {
    await new Promise((resolve) => setTimeout(resolve, given === latest ? 0 : SETTLING_MS));
    latest = given;
    if (given !== demoClouds().cloud) return;
    const { training, test } = split(given);
    const { cloud, caption } = contaminate(training, percent);
    const truth = namesOf(test);
    try {
      const results = await eachOf(sides, run, async ({ method }, job) => {
        const model = await pool.fitClassifier(pointsOf(cloud), namesOf(cloud), { method, signal: job.signal });
        const predicted = await pool.predict(model, pointsOf(test), { signal: job.signal });
        const error = predicted.filter((name, i) => name !== truth[i]).length / truth.length;
        return { layer: await regions(cloud, cloud.bulk, model, job), error };
      });
      update("duel", { outcome: { cloud, caption, sides: results } });
    } catch (error) {
      update("duel", { outcome: { cloud, caption, sides: [] } });
      throw error;
    }
  }),
);

export function duelView(): TemplateResult {
  const { percent, outcome } = state.duel;
  runDuel(demoClouds().cloud, percent);
  const figures = sides.map(({ title, chart }, k) => {
    const { layer, error = NaN } = outcome?.sides[k] ?? {};
    return html`
      <figure>
        <figcaption>
          <b>${title}</b>
          <span>test error <output>${Number.isNaN(error) ? "–" : `${(100 * error).toFixed(1)}%`}</output></span>
        </figcaption>
        ${outcome ? chart.show({ cloud: outcome.cloud, bounds: outcome.cloud.bulk, layer }) : chart.canvas}
      </figure>
    `;
  });
  const slide = ({ target }: Event): void => update("duel", { percent: (target as HTMLInputElement).valueAsNumber });
  return html`
    <section id="duel" aria-labelledby="duel-heading">
      <h3 id="duel-heading">What outliers do to a classifier</h3>
      <p class="note">
        Both classifiers draw straight borders. They train on two thirds of the points above, plus far outliers that are
        labelled as the largest class, and are tested on the untouched rest.
      </p>
      <label class="slider">
        Outliers <input type="range" autocomplete="off" min="0" max="30" .value=${String(percent)} @input=${slide} />
      </label>
      <p class="readout" role="status">${outcome?.caption}</p>
      <div class="stage">
        ${job.view()}
        <div class="pair">${figures}</div>
      </div>
    </section>
  `;
}
