import { createPool } from "datadepth/parallel";

/** More workers than this would cost memory, and draw no picture noticeably sooner. */
const MOST_WORKERS = 4;

export const pool = createPool({
  workers: Math.min(navigator.hardwareConcurrency, MOST_WORKERS),
  createWorker: () => new Worker(new URL("./pool-worker.ts", import.meta.url), { type: "module" }),
});
