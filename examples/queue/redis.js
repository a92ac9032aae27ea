import { Redis } from "ioredis";

export const QUEUE = "datadepth-scoring";

/** It reconnects for as long as it takes, and its commands wait meanwhile. */
export const connection = new Redis(process.env.REDIS_URL ?? "redis://127.0.0.1:6379", { maxRetriesPerRequest: null });
