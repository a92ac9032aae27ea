import * as library from "datadepth";
import { createPool } from "datadepth/parallel";
import { onThisThread, work } from "./workload.js";

const createWorker = () => new Worker(new URL("./worker.js", import.meta.url), { type: "module" });

globalThis.onMainThread = (inputs) => work(onThisThread(library), inputs);
globalThis.withScript = (url) =>
  createPool({ createWorker: () => new Worker(url, { type: "module" }), startTimeout: 1000 }).fitDepth([[0]]);
globalThis.inPool = (inputs) => work(createPool({ workers: 2, createWorker }), inputs);
