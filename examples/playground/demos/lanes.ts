// What the race times: the depths of a batch of queries among the same number of rows.
export const RACE_ROWS = 10_000;

export const LANES = [
  { name: "Halfspace", columns: 2, queries: 100 },
  { name: "Simplicial", columns: 2, queries: 100 },
  { name: "Spatial", columns: 5, queries: 500 },
  { name: "Mahalanobis", columns: 20, queries: 20_000 },
] as const;

export type Lane = (typeof LANES)[number];
