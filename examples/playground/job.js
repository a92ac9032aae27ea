import { createPool } from "datadepth/parallel";

export const pool = createPool({
  workers: Math.min(navigator.hardwareConcurrency, 8),
  createWorker: () => new Worker(new URL("./pool-worker.js", import.meta.url), { type: "module" }),
});

/** Work shorter than this shows no progress bar, and may finish when newer work waits, so that a drag stays fluid. */
const BRIEF_MS = 250;

export function duration(milliseconds) {
  const [scale, unit] = milliseconds >= 1000 ? [1e-3, "s"] : milliseconds >= 1 ? [1, "ms"] : [1e3, "µs"];
  return `${Number((milliseconds * scale).toPrecision(2))} ${unit}`;
}

/** The status line of a panel, which runs the latest work that was asked of it. */
export class Job {
  #running;
  #waiting;
  /** The first run also starts the workers, so its time says little. */
  #hasRun = false;

  constructor(panel) {
    this.line = panel.querySelector(".job");
    this.line.append(document.querySelector("template#job").content.cloneNode(true));
    [this.status, this.bar, this.button] = this.line.children;
    this.button.onclick = () => {
      this.#waiting = undefined;
      this.#running?.controller.abort();
    };
  }

  /** `work` takes the pool's { signal, onProgress }, and may return what to say when it is done. */
  request(work) {
    this.#waiting = work;
    if (!this.#running) this.#runAll();
    else if (this.#running.isSlow) this.#running.controller.abort();
  }

  async #runAll() {
    this.line.dataset.state = "running";
    let outcome;
    while (this.#waiting) {
      const work = this.#waiting;
      this.#waiting = undefined;
      outcome = await this.#run(work);
    }
    this.#running = undefined;
    this.bar.hidden = this.button.hidden = true;
    this.#say(outcome.text, outcome.state === "failed");
    this.line.dataset.state = outcome.state;
  }

  async #run(work) {
    const running = (this.#running = { controller: new AbortController(), isSlow: false });
    const { signal } = running.controller;
    const timer = setTimeout(() => {
      running.isSlow = true;
      this.#say("Working…");
      this.bar.hidden = this.button.hidden = false;
      if (this.#waiting) running.controller.abort();
    }, BRIEF_MS);
    const onProgress = ({ done, total }) => (this.bar.value = done / total);
    this.bar.removeAttribute("value");
    const started = performance.now();
    try {
      const text = await work({ signal, onProgress });
      const time = this.#hasRun ? `Computed in ${duration(performance.now() - started)}.` : "Ready.";
      this.#hasRun = true;
      return { state: "done", text: text ?? time };
    } catch (error) {
      return signal.aborted ? { state: "cancelled", text: "Cancelled." } : { state: "failed", text: error.message };
    } finally {
      clearTimeout(timer);
      // If one part of the work failed, the others are no longer wanted.
      running.controller.abort();
    }
  }

  #say(text, isError = false) {
    this.status.textContent = text;
    this.status.classList.toggle("error", isError);
  }
}

/** Runs `work` on all the items at once, and reports the mean of their progress. */
export function eachOf(items, { signal, onProgress }, work) {
  const shares = items.map(() => 0);
  const report = (i, { done, total }) => {
    shares[i] = done / total;
    onProgress({ done: shares.reduce((a, b) => a + b), total: items.length });
  };
  return Promise.all(items.map((item, i) => work(item, { signal, onProgress: (progress) => report(i, progress) })));
}
