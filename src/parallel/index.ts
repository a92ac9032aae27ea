export type { JobOptions, Progress } from "./jobs.js";
export type { Blocks } from "./methods.js";
export { createPool, type Pool, type PoolOptions } from "./pool.js";
export type { WorkerLike } from "./threads.js";
