// The depths of curves that need only ranks: at each grid point, how many of the data lie below a curve and how many above.
import * as v from "valibot";
import type { Rows, Scorer } from "../../engine/blocks.js";
import { columnReader } from "../../engine/columns.js";
import { kernels } from "../../engine/instance.js";
import { doubles, ints, readDoubles, withScratch } from "../../engine/memory.js";
import type { Doubles, Ints, Pointer } from "../../engine/pointers.js";
import { counted, InputError } from "../../input/errors.js";
import { savedRows } from "../../model/format.js";
import { defineNotion, type Notion } from "../notion.js";
import { checkGrid, type GridChoices, gridOptions } from "./grid.js";

/** The ranks of some curves among the data, which are counted when they are visited. */
export interface Ranks {
  curves: number;
  points: number;
  /** The counts last only for the visit, and what it reserves is freed. */
  forEachPoint(visit: (point: number, below: Ints, above: Ints) => void): void;
}

/** Writes the depths of `queries`, which are the very object that it was prepared with if they are the data. */
export type RankScorer = (queries: Ranks, depths: Doubles) => void;

/** Kernels write buckets and read counts four at a time. */
const SPARE = 3;
/** With two buckets a value, nearly all normal values are ranked by a single step. */
const BUCKETS_PER_ROW = 2;
/** The buckets of a resident model take at most 16 MiB. */
const MOST_RESIDENT_BUCKETS = 2 ** 22;

/** Finds a grid point's column of the data and the values to rank in it, and writes their buckets. */
type ColumnFinder = (t: number, buckets: Ints) => [Pointer<"RankedColumn">, Doubles];

function ranksOf(curves: number, points: number, open: () => ColumnFinder): Ranks {
  return {
    curves,
    points,
    forEachPoint: (visit) =>
      withScratch(() => {
        const [below, above] = [ints(curves + SPARE), ints(curves + SPARE)];
        const at = open();
        for (let t = 0; t < points; t++) {
          withScratch(() => {
            const [column, values] = at(t, below);
            kernels().countSides(column, values, curves, below, above);
            visit(t, below, above);
          });
        }
      }),
  };
}

/** Goes a column at a time, so that the work stays in the cache and neither table is copied whole. */
function ranksByColumn(data: Rows, queries: Rows): Ranks {
  const { rows } = data;
  return ranksOf(queries.rows, data.columns, () => {
    const dataColumn = columnReader(data);
    const queryColumn = queries === data ? undefined : columnReader(queries);
    return (t, buckets) => {
      const values = dataColumn(t);
      const queried = queryColumn?.(t);
      const column = kernels().rankColumn(values, rows, BUCKETS_PER_ROW * rows, queried ? ints(rows + SPARE) : buckets);
      if (queried) kernels().findBuckets(column, queried, queries.rows, buckets);
      return [column, queried ?? values];
    };
  });
}

/** Keeps every column ranked, for blocks of new curves. */
function loadRanks(data: Rows): (block: Doubles, count: number) => Ranks {
  const { rows, columns } = data;
  const bucketCount = Math.min(BUCKETS_PER_ROW * rows, Math.floor(MOST_RESIDENT_BUCKETS / columns));
  const [dataColumn, ownBuckets] = [columnReader(data), ints(rows + SPARE)];
  const ranked = Array.from({ length: columns }, (_, t) =>
    kernels().rankColumn(dataColumn(t), rows, bucketCount, ownBuckets),
  );
  return (block, count) =>
    ranksOf(count, columns, () => {
      const values = doubles(count);
      return (t, buckets) => {
        kernels().copyGridPoint(block, count, columns, t, 1, values);
        kernels().findBuckets(ranked[t], values, count, buckets);
        return [ranked[t], values];
      };
    });
}

/** Each curve's centred ranks, with room for `width` of them. */
export function rankTable(ranks: Ranks, width = ranks.points): Pointer<"RankTable"> {
  const table = kernels().createRankTable(ranks.curves, width);
  ranks.forEachPoint((t, below, above) => kernels().setCenteredRanks(table, t, below, above));
  return table;
}

const statesUsed = new WeakSet<object>();

/**
 * Whether to score a batch in one pass over the data, which keeps no copy of them. A model that is asked again about a
 * few curves is better kept resident, and far more curves than the data would need more memory than that.
 */
export function suitsOnePass(state: object, queries: number, rows: number): boolean {
  const isFirstUse = !statesUsed.has(state);
  statesUsed.add(state);
  return queries <= 4 * rows && (isFirstUse || queries >= rows / 16);
}

function areEqual(a: Float64Array, b: Float64Array): boolean {
  if (a === b || a.length !== b.length) return a === b;
  for (let cell = 0; cell < a.length; cell++) if (a[cell] !== b[cell]) return false;
  return true;
}

interface RankDepth {
  name: string;
  fewestCurves: number;
  ownShare?: (rows: number) => number;
  prepare(data: Ranks, options: GridChoices): RankScorer;
}

export type RankNotion = Notion<
  typeof gridOptions,
  {
    /** The curves, row after row. */
    data: Float64Array;
  }
>;

export function rankNotion(depth: RankDepth): RankNotion {
  const { name, fewestCurves, ownShare } = depth;
  return defineNotion({
    options: gridOptions,
    takesCurves: true,
    ownShare,

    saved: (columns, options) =>
      v.strictObject({
        data: v.pipe(
          savedRows(columns),
          v.check((data) => data.length >= fewestCurves * columns, "too few curves"),
          v.check(() => (options.grid?.length ?? columns) === columns, "the grid does not match the curves"),
        ),
      }),

    fit({ data, rows, columns, subject }, options) {
      checkGrid(options.grid, columns);
      if (rows >= fewestCurves) return { data };
      throw new InputError(subject, `${name} depth needs at least ${counted(fewestCurves, "row")}. Give more curves.`);
    },

    load({ data }, columns, options): Scorer {
      const curves = { data, columns, rows: data.length / columns };
      const score = depth.prepare(ranksByColumn(curves, curves), options);
      const ranksOfBlock = loadRanks(curves);
      return (block, count, out) => withScratch(() => score(ranksOfBlock(block, count), out));
    },

    scoreBatch(state, queries, options) {
      const { data } = state;
      const curves = { data, columns: queries.columns, rows: data.length / queries.columns };
      if (!suitsOnePass(state, queries.rows, curves.rows)) return undefined;
      return withScratch(() => {
        const own = ranksByColumn(curves, curves);
        const depths = doubles(queries.rows);
        depth.prepare(own, options)(areEqual(queries.data, data) ? own : ranksByColumn(curves, queries), depths);
        return readDoubles(depths, queries.rows);
      });
    },
  });
}
