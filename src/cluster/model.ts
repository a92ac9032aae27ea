import * as v from "valibot";
import { withResident } from "../engine/memory.js";
import { type Data, readSample, splitFrameOptions } from "../input/data.js";
import { counted, InputError } from "../input/errors.js";
import type { FrameOptions } from "../input/frame/features.js";
import { numberThat, readOptions, seed, wholeNumber } from "../input/options.js";
import type { Sample } from "../input/points.js";
import { type Columns, Model, readSavedOptions } from "../model/format.js";
import { answer, type Kind, type Values } from "../model/kind.js";
import { type ClusterChoices, fitState } from "./fit.js";
import { type ClusteringState, loadClustering, MOST_CLUSTERS, readSavedState } from "./state.js";

const clusterOptions = v.strictObject({
  /** The number of clusters. By default it is the number of groups that have a valley of density between them. */
  clusters: v.optional(wholeNumber(1, MOST_CLUSTERS)),
  /** The share of the rows to leave out of every cluster. By default it is those that lie too far from all of them. */
  trim: v.optional(numberThat((share) => share >= 0 && share <= 0.5, "a number from 0 to 0.5")),
  /** Draws the 20,000 rows that are fitted in a larger table. In a smaller one it has no say. */
  seed,
});
export type ClusterOptions = v.InferInput<typeof clusterOptions> & FrameOptions;

const readChoices = (options: unknown, subject?: string): ClusterChoices =>
  readOptions(clusterOptions, options, subject);

/** Fitted clusters, numbered from 0 with the largest first. It is immutable plain data: save it with `JSON.stringify`. */
export class Clustering extends Model<ClusterChoices, ClusteringState> {
  /** Tells it from the other kinds of model. */
  readonly kind = "clusters";

  /** @internal */
  constructor(columns: Columns, options: ClusterChoices, state: ClusteringState) {
    super(columns, options, state);
    Object.freeze(this);
  }

  /** Each cluster's spatial median, in the data's units. */
  get centers(): number[][] {
    return this.state.clusters.map(({ center }) => Array.from(center));
  }

  /** How many of the fitted rows each cluster has, without the trimmed ones. */
  get sizes(): number[] {
    return this.state.clusters.map(({ size }) => size);
  }

  /** The index of each point's cluster; −1 for a trimmed point, and NaN for a row of a frame that has a gap. */
  predict(points: Data): Float64Array {
    return answer(clustersKind, this as Clustering, "predict", points, arguments);
  }

  /**
   * Each point's spatial depth in its own cluster, less that in the next likeliest one (Jörnsten 2004). It is near 1 at
   * a centre, and near 0 between two clusters or far from all.
   */
  relativeDepth(points: Data): Float64Array {
    return answer(clustersKind, this as Clustering, "relativeDepth", points, arguments);
  }
}

export interface ClustersInput {
  choices: ClusterChoices;
  sample: Sample;
}

export const clustersKind = {
  fitName: "fitClusters" as const,
  parameters: ["data"],
  options: clusterOptions,
  variants: { clusters: {}, "clusters:given": { options: { clusters: 2, trim: 0.1 } } },

  read(data: Data, options?: ClusterOptions): ClustersInput {
    const { chosen, own } = splitFrameOptions(options);
    const choices = readChoices(own);
    const sample = readSample(data, "data", chosen, { numbersOnly: true, needsCompleteRows: true });
    if (sample.rows >= (choices.clusters ?? 1)) return { choices, sample };
    throw new InputError(
      sample.subject,
      `${counted(sample.rows, "row")} cannot make ${choices.clusters} clusters. Add rows, or ask for fewer clusters.`,
    );
  },

  fit({ sample, choices }): Clustering {
    const state = fitState(sample, choices);
    return new Clustering(sample, { ...choices, clusters: state.clusters.length }, state);
  },

  describe: ({ sizes }) => `with ${counted(sizes.length, "cluster")}`,

  results: ({ centers, sizes }) => ({ centers, sizes }),

  restore: (saved): Clustering =>
    new Clustering(saved, readSavedOptions(readChoices, saved), readSavedState(saved.state, saved.columns)),

  outputs: {
    /** The cluster of each point under a model from `fitClusters`, or −1 if it is trimmed. */
    predict: {
      result: (clusters) => clusters,
      columns: () => [{ name: "cluster", cell: (clusters, row) => clusters[row] }],
    },
    /** How much deeper each point lies in its own cluster than in the next. */
    relativeDepth: {
      result: (depths) => depths,
      columns: () => [{ name: "relative_depth", cell: (depths, row) => depths[row] }],
    },
  },

  score: (model, points, wanted): Record<string, Values> =>
    withResident(
      model,
      () => loadClustering(model.state),
      (score) => score(points, wanted.includes("relativeDepth")),
    ),
} satisfies Kind<Clustering, ClustersInput>;

/**
 * Finds the groups in the rows, of any size and direction, and leaves out the rows that belong to none. Of a frame, it
 * uses the numbers in the rows without a gap.
 *
 * @example fitClusters(rows, { clusters: 3 }).predict(rows)
 */
export function fitClusters(data: Data, options?: ClusterOptions): Clustering {
  return clustersKind.fit(clustersKind.read(data, options));
}
