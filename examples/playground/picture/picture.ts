// A chart of points with all that goes with it: the choice of a layer, the caption, the legend and the count of the
// points beyond the frame.
import { html, nothing, type TemplateResult } from "lit-html";
import { counted } from "#datadepth/input/errors.js";
import { asChoices, button, type Choice, menu } from "../controls.js";
import { Job } from "../job.js";
import { type PictureState, state, update, whenChanged } from "../state.js";
import type { Chart, Scene } from "./chart.js";
import { type Bounds, type Classes, type Cloud, wholeBounds } from "./cloud.js";
import { colorOf } from "./colors.js";
import { findLayer, type LayerChoice, methods, notions } from "./layers.js";
import { pointsBeyond } from "./points.js";

export const VIEWS: Choice<LayerChoice["view"]>[] = [
  ["points", "Points alone"],
  ["contours", "Contours"],
  ["bagplot", "Bagplot"],
  ["map", "Depth map"],
  ["regions", "Classifier"],
];

const CAPTIONS: Record<LayerChoice["view"], string> = {
  points: "",
  contours: "Exact regions of halfspace depth: any line through one has at least its share of the class on each side.",
  bagplot:
    "The boxplot of two columns. The cross is a class's median, the dark bag holds half of it, and its outliers are ringed in its colour.",
  map: "The stronger the colour, the more central that place is in its class.",
  regions: "The class that a new point would be given, from these two columns.",
};

const keysOf = <Name extends string>(record: Record<Name, unknown>): Name[] => Object.keys(record) as Name[];

export class Picture {
  private readonly job: Job;
  private readonly beyond = whenChanged((cloud: Cloud) => pointsBeyond(cloud, cloud.bulk).length);
  private readonly wholeBounds = whenChanged(wholeBounds);
  /** A new one stands for each change after which an old layer would mislead, unlike the steps of a drag. */
  private readonly era = whenChanged<[Bounds, ...string[]], object>(() => {
    this.change({ layer: undefined });
    return {};
  });
  private currentEra?: object;

  private readonly findLayer = whenChanged((cloud: Cloud, bounds: Bounds, era: object) => {
    const choice = this.state;
    this.currentEra = era;
    this.job.request(async ({ signal, onProgress }) => {
      const layer = await findLayer(cloud, bounds, choice, { signal, onProgress });
      if (era === this.currentEra) this.change({ layer });
    });
  });

  constructor(
    private readonly part: "tablePicture" | "demoPicture",
    readonly chart: Chart,
  ) {
    this.job = new Job(part);
  }

  get state(): PictureState {
    return state[this.part];
  }

  change(changes: Partial<PictureState>): void {
    update(this.part, changes);
  }

  /** The menu of depths or of classifiers, for the views that have one. */
  variantMenu(): TemplateResult | typeof nothing {
    const { view, notion, method } = this.state;
    if (view === "map") return menu("Depth", asChoices(keysOf(notions)), notion, (notion) => this.change({ notion }));
    if (view !== "regions") return nothing;
    return menu("Classifier", asChoices(keysOf(methods)), method, (method) => this.change({ method }));
  }

  /** `original` is the cloud before any edits, which sets the frame. */
  view(scene: Omit<Scene, "bounds" | "layer">, caption = "", original = scene.cloud): TemplateResult {
    const { cloud } = scene;
    const { view, notion, method, showsAll } = this.state;
    const bounds = showsAll ? this.wholeBounds(original) : cloud.bulk;
    this.findLayer(cloud, bounds, this.era(bounds, view, notion, method));
    const { layer } = this.state;
    const beyond = this.beyond(cloud);
    const scale = html`<span class="scale">Depth 0 <i></i> ${layer?.peak}</span>`;
    const frameChoice = html`
      <span class="beyond">
        ${showsAll ? "" : `${counted(beyond, "point lies", "points lie")} beyond the edge, marked ▸`}
        ${button(showsAll ? "Zoom to the bulk" : "Show all", () => this.change({ showsAll: !showsAll }))}
      </span>
    `;
    return html`
      <p class="note caption">${caption} ${CAPTIONS[view]}</p>
      <div class="faults" role="status">${layer?.faults?.map((fault) => html`<p class="error">${fault}</p>`)}</div>
      <div class="stage">${this.job.view()} ${this.chart.show({ ...scene, bounds, layer })}</div>
      <div class="bar">
        ${legend(cloud.classes)} ${layer?.peak ? scale : nothing} ${beyond > 0 ? frameChoice : nothing}
      </div>
    `;
  }
}

export function legend({ names }: Classes): TemplateResult {
  const entry = (name: string, label: number): TemplateResult =>
    html`<li><i .style=${`background: ${colorOf(label)}`}></i><bdi>${name}</bdi></li>`;
  return html`<ul class="legend" aria-label="Classes">
    ${names.length > 1 ? names.map(entry) : nothing}
  </ul>`;
}
