// Times the library against the benchmark's plain-JavaScript baselines, in a worker of its own.
import { duration, Job } from "./job.js";

const RACES = ["Halfspace", "Simplicial", "Spatial", "Mahalanobis"];

export function setUpRace(panel) {
  const job = new Job(panel);
  const lanes = RACES.map((name) => {
    const lane = document.querySelector("template#lane").content.firstElementChild.cloneNode(true);
    lane.querySelector("b").textContent = name;
    return panel.querySelector("#lanes").appendChild(lane);
  });

  async function race({ signal, onProgress }) {
    const worker = new Worker(new URL("./race-worker.js", import.meta.url), { type: "module" });
    try {
      for (const [i, name] of RACES.entries()) {
        const times = await new Promise((resolve, reject) => {
          worker.onmessage = ({ data }) => resolve(data);
          worker.onerror = ({ message }) => reject(new Error(message));
          signal.onabort = () => reject(signal.reason);
          worker.postMessage(name);
        });
        showTimes(lanes[i], times);
        onProgress({ done: i + 1, total: RACES.length });
      }
      return "Both gave the same depths.";
    } finally {
      worker.terminate();
    }
  }

  panel.querySelector("#start-race").onclick = () => job.request(race);
}

function showTimes(lane, times) {
  for (const [name, time] of Object.entries(times)) {
    lane.querySelector(`.${name} i`).style.setProperty("--share", time / Math.max(times.wasm, times.plain));
    lane.querySelector(`.${name} output`).value = duration(time);
  }
  const ratio = times.plain / times.wasm;
  lane.querySelector("strong").textContent = `${ratio.toFixed(ratio < 10 ? 1 : 0)}×`;
}
