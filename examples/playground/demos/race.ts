// The library against plain JavaScript, on the visitor's device.
import { html, type TemplateResult } from "lit-html";
import { grouped } from "#datadepth/input/errors.js";
import { duration } from "../format.js";
import { Job, type Run } from "../job.js";
import { state, update } from "../state.js";
import { WorkerCalls } from "../worker-calls.js";
import { type Lane, LANES, RACE_ROWS } from "./lanes.js";
import type { RaceFunctions } from "./race-worker.js";

const job = new Job("race");
const worker = new WorkerCalls<RaceFunctions>(
  () => new Worker(new URL("./race-worker.ts", import.meta.url), { type: "module" }),
);

async function race(run: Run): Promise<string> {
  for (const [i, lane] of LANES.entries()) {
    update("race", { [lane.name]: await worker.call("race", lane, run) });
    run.onProgress({ done: i + 1, total: LANES.length });
  }
  return "Both gave the same depths.";
}

function laneView({ name, columns, queries }: Lane): TemplateResult {
  const times = state.race[name];
  const runner = (kind: "wasm" | "plain", title: string): TemplateResult => html`
    <div class="runner ${kind}">
      <span>${title}</span>
      <i .style=${`--share: ${times ? times[kind] / Math.max(times.wasm, times.plain) : 0}`}></i>
      <output>${times && duration(times[kind])}</output>
    </div>
  `;
  const ratio = times && times.plain / times.wasm;
  return html`
    <div class="lane">
      <div><b>${name}</b> <span class="note">${grouped(queries)} depths, ${columns} columns</span></div>
      ${runner("wasm", "datadepth")} ${runner("plain", "plain JS")}
      <strong>${ratio ? `${ratio.toFixed(ratio < 10 ? 1 : 0)}×` : "–"}</strong>
    </div>
  `;
}

export function raceView(): TemplateResult {
  return html`
    <section id="race" aria-labelledby="race-heading">
      <div class="bar">
        <h3 id="race-heading">WebAssembly against plain JavaScript</h3>
        <button class="primary" type="button" @click=${() => job.request(race)}>Run on this device</button>
      </div>
      ${job.view()}
      <p class="note">
        The time for a whole batch of depths among ${grouped(RACE_ROWS)} points, on one thread. The JavaScript is the
        textbook algorithm on typed arrays; for halfspace and simplicial depth, part of the gain is a better algorithm.
      </p>
      <div>${LANES.map(laneView)}</div>
    </section>
  `;
}
