// LDA beside H-depth, as outliers join the training data.
import { sample } from "../../bench/harness/samples.js";
import { Chart } from "./chart.js";
import { groups, subset, withAdded } from "./cloud.js";
import { eachOf, Job, pool } from "./job.js";
import { fit, regions } from "./layers.js";

/** Waiting this long after an edit leaves the workers to the panel that is being edited. */
const SETTLING_MS = 200;

/** Every third point of each class is kept for testing. */
function split(cloud) {
  const seen = cloud.classes.map(() => 0);
  const isTest = cloud.labels.map((label) => seen[label]++ % 3 === 2);
  const { points } = subset(cloud, (i) => !isTest[i]);
  const training = { ...cloud, data: points.data, labels: cloud.labels.filter((_, i) => !isTest[i]) };
  return { training, test: subset(cloud, (i) => isTest[i]) };
}

/** Adds a clump to the first class, outside the corner of the picture that is farthest from that class. */
function contaminate(training, share) {
  const [{ label, names, points }] = groups(training);
  const sides = training.bounds.map(([low, high], j) => {
    const below = names.filter((_, i) => points.data[2 * i + j] < (low + high) / 2).length;
    return below > names.length / 2 ? { edge: high, outward: high - low } : { edge: low, outward: low - high };
  });
  const outliers = sample(Math.round(share * names.length), 2, { seed: 3 }).data.map((noise, cell) => {
    const { edge, outward } = sides[cell % 2];
    return edge + outward * (0.75 + 0.03 * noise);
  });
  const bounds = training.bounds.map((ends, j) => [...ends, sides[j].edge + 0.9 * sides[j].outward]);
  return {
    ...withAdded(training, outliers, label),
    bounds: bounds.map((ends) => [Math.min(...ends), Math.max(...ends)]),
  };
}

export function setUpDuel(panel) {
  const slider = panel.querySelector("#outliers");
  const job = new Job(panel);
  const sides = [...panel.querySelectorAll("figure")].map((figure) => ({
    method: figure.dataset.method,
    chart: new Chart(figure.querySelector("canvas"), refresh),
    error: figure.querySelector("output"),
  }));
  let parts;
  let timer;

  function refresh() {
    panel.querySelector("#outlier-share").value = `${slider.value}%`;
    if (!parts) return;
    const { training, test } = parts;
    const share = slider.value / 100;
    job.request(async (run) => {
      const cloud = contaminate(training, share);
      for (const { chart } of sides) chart.show({ cloud });
      try {
        await eachOf(sides, run, (side, run) => judge(side, cloud, test, run));
      } catch (error) {
        sides.forEach(clear);
        throw error;
      }
    });
  }

  slider.oninput = refresh;
  return (cloud) => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      if (cloud.bounds !== parts?.training.bounds) sides.forEach(clear);
      parts = split(cloud);
      refresh();
    }, SETTLING_MS);
  };
}

async function judge({ method, chart, error }, cloud, test, run) {
  const grid = chart.grid(1.5);
  const model = await fit(cloud, { method }, run);
  const predicted = await pool.predict(model, test.points, { signal: run.signal });
  chart.show({ layer: await regions(cloud, grid, model, run) });
  const wrong = predicted.filter((name, i) => name !== test.names[i]).length;
  error.value = predicted.length > 0 ? `${((100 * wrong) / predicted.length).toFixed(1)}%` : "–";
}

function clear({ chart, error }) {
  chart.show({ layer: undefined });
  error.value = "–";
}
