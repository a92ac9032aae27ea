// The main panel: the points, editable, over the layer that the visitor chooses.
import { Chart } from "./chart.js";
import { COLORS } from "./cloud.js";
import { makeEditable } from "./editor.js";
import { Job } from "./job.js";
import { bagplots, contours, depthMap, fit, regions } from "./layers.js";

const notions = {
  "Halfspace depth": { notion: "halfspace" },
  "Spatial depth": { notion: "spatial" },
  "Simplicial depth": { notion: "simplicial" },
  "Projection depth": { notion: "projection", directions: 200 },
  "Mahalanobis depth": { notion: "mahalanobis" },
  "Robust Mahalanobis depth": { notion: "mahalanobis", estimator: "mcd" },
};

const methods = {
  "H-depth, linear": { method: "hdepth" },
  "H-depth, quadratic": { method: "hdepth", degree: 2 },
  "R-depth, linear": { method: "rdepth" },
  "Maximum depth": { method: "max-depth" },
  "DD classifier": { method: "dd" },
  LDA: { method: "lda" },
  QDA: { method: "qda" },
  "Nearest neighbours": { method: "knn" },
  Automatic: { method: "auto" },
};

export function setUpExplore(panel, onEdit) {
  const find = (selector) => panel.querySelector(selector);
  const [notion, method, legend, reset] = ["#notion", "#method", "#legend", "#reset"].map(find);
  notion.append(...Object.keys(notions).map((name) => new Option(name)));
  method.append(...Object.keys(methods).map((name) => new Option(name)));

  const job = new Job(panel);
  const chart = new Chart(find("canvas"), refresh);
  const editor = makeEditable(chart, {
    newLabel: () => Number(find("#legend :checked").value),
    onEdit: change,
    readout: find("#selection"),
  });
  const gridFor = ({ labels }, fine) => chart.grid(labels.length > 3000 ? 2 * fine : fine);
  const views = {
    contours: {
      caption:
        "Exact regions of halfspace depth, from 1% to 40%: any line through one has at least that share on each side.",
      compute: contours,
    },
    bagplot: {
      caption: "The boxplot in two dimensions. The dark bag holds half of a class, and outliers are ringed.",
      compute: bagplots,
    },
    map: {
      caption: "The stronger the colour, the more central that place is in its class.",
      compute: (cloud, run) => depthMap(cloud, gridFor(cloud, 4), notions[notion.value], run),
    },
    regions: {
      caption: "The class that a new point would be given.",
      compute: async (cloud, run) =>
        regions(cloud, gridFor(cloud, 2), await fit(cloud, methods[method.value], run), run),
    },
  };
  let original;
  /** Counts the changes after which an old layer would mislead, unlike those of a drag. */
  let era = 0;

  function refresh() {
    const { cloud } = chart.scene;
    if (!cloud) return;
    const name = find("#views :checked").value;
    const started = era;
    find("#caption").textContent = views[name].caption;
    notion.hidden = name !== "map";
    method.hidden = name !== "regions";
    job.request(async (run) => {
      let layer;
      try {
        layer = await views[name].compute(cloud, run);
      } finally {
        if (started === era && !run.signal.aborted) chart.show({ layer });
      }
    });
  }

  function restart() {
    era++;
    chart.show({ layer: undefined });
    refresh();
  }

  function change(cloud) {
    chart.show({ cloud });
    reset.disabled = cloud === original;
    refresh();
    onEdit(cloud);
  }

  function load(cloud) {
    original = cloud;
    era++;
    chart.show({ layer: undefined });
    change(cloud);
    editor.deselect();
  }

  find("#views").onchange = notion.onchange = method.onchange = restart;
  reset.onclick = () => load(original);
  return (cloud) => {
    legend.replaceChildren(...cloud.classes.map(legendEntry));
    load(cloud);
  };
}

function legendEntry(name, label) {
  const entry = document.querySelector("template#class").content.cloneNode(true);
  Object.assign(entry.querySelector("input"), { value: label, checked: label === 0 });
  entry.querySelector("i").style.background = COLORS[label];
  entry.querySelector("bdi").textContent = name;
  return entry;
}
