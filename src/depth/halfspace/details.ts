import { blockRows, forEachBlock } from "../../engine/blocks.js";
import { doubles, readDoubles, withScratch } from "../../engine/memory.js";
import { type Points, readData, readQueries, type Table } from "../../input/points.js";
import { type NotionOptions, readNotionOptions } from "../notions.js";
import { halfspace, type HalfspaceChoices, loadDetails } from "./index.js";

export interface HalfspaceDetails {
  /** The halfspace depth of each point. */
  depths: Float64Array;
  /** For each point a unit vector u, in the data's units: the rows counted are those with u · (row − point) ≥ 0. */
  directions: Table;
}

/**
 * Halfspace depths, each with the direction in which the fewest rows lie beyond the point. That explains a low depth.
 *
 * @example halfspaceDetails([[3]], [[0], [1], [2], [4]]) // depth 0.25, direction [1]
 */
export function halfspaceDetails(points: Points, data: Points, options?: NotionOptions<"halfspace">): HalfspaceDetails {
  const choices = readNotionOptions("halfspace", options) as HalfspaceChoices;
  const sample = readData(data, "data");
  const state = halfspace.fit(sample, choices);
  const queries = readQueries(points, sample);
  const { columns } = sample;
  const depths = new Float64Array(queries.rows);
  const directions = new Float64Array(queries.rows * columns);
  withScratch(() => {
    const score = loadDetails(state, columns, choices);
    const blockDepths = doubles(blockRows(queries));
    const blockDirections = doubles(blockRows(queries) * columns);
    forEachBlock(queries, (block, count, first) => {
      score(block, count, blockDepths, blockDirections);
      readDoubles(blockDepths, count, depths, first);
      readDoubles(blockDirections, count * columns, directions, first * columns);
    });
  });
  return { depths, directions: { data: directions, columns } };
}
