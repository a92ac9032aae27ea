import { scoreAll, type Scorer } from "../engine/blocks.js";
import { withResident } from "../engine/memory.js";
import { refuseExtraArguments } from "../input/options.js";
import { type Points, readData, readQueries, type Sample } from "../input/points.js";
import { type Columns, Model, readSaved, type Saved } from "../model/format.js";
import { checkResults } from "../model/results.js";
import { type DepthChoices, type DepthOptions, notionOf, readDepthOptions } from "./notions.js";

/** A sample prepared for one notion of depth. It is immutable plain data: save it with `JSON.stringify`. */
export class DepthModel extends Model<DepthChoices> {
  readonly kind = "depth";

  /** @internal */
  constructor(columns: Columns, options: DepthChoices, state: unknown) {
    super(columns, options, state);
    Object.freeze(this);
  }

  /** The depth of each point, in [0, 1]. */
  depth(points: Points): Float64Array {
    refuseExtraArguments("depth", arguments, 1);
    const queries = readQueries(points, this);
    return withResident(
      this,
      () => notionOf(this.options).load(this.state, this.columns, this.options),
      (score) => depthsOf(queries, score),
    );
  }
}

export function depthsOf(queries: Sample, score: Scorer): Float64Array {
  return scoreAll(queries, (block, count, out) => {
    score(block, count, out);
    checkResults(out, count);
  });
}

/**
 * Prepares `data` once, for any number of later queries.
 *
 * @example fitDepth(data, { notion: "halfspace" }).depth([[0, 0]])
 */
export function fitDepth(data: Points, options?: DepthOptions): DepthModel {
  const choices = readDepthOptions(options);
  const sample = readData(data, "data");
  const state = notionOf(choices).fit(sample, choices) as { data?: Float64Array };
  // The rows may be the user's own array. They are copied last, so that a refusal costs nothing.
  return new DepthModel(sample, choices, state.data ? { ...state, data: state.data.slice() } : state);
}

export function loadDepthModel(saved: Saved): DepthModel {
  const choices = readDepthOptions(saved.options, "model's options");
  return new DepthModel(
    saved,
    choices,
    readSaved(notionOf(choices).saved(saved.columns, choices), saved.state, "state"),
  );
}
