// Runs the latest work that a panel has asked for, and shows how it is going.
import type { JobOptions } from "datadepth/parallel";
import { html, nothing, type TemplateResult } from "lit-html";
import { state, update } from "./state.js";

export interface JobStatus {
  phase: "running" | "done" | "cancelled" | "failed";
  text?: string;
  isSlow?: boolean;
  /** How much is done, from 0 to 1, if that is known. */
  share?: number;
}

export interface Run extends Required<JobOptions> {
  /** Names the step that is under way. */
  onStep(text: string): void;
}

/** It may return what to say when it is done. */
type Work = (run: Run) => Promise<string | void>;

/** Work shorter than this shows no progress bar, and may finish when newer work waits, so that a drag stays fluid. */
const BRIEF_MS = 250;

export class Job {
  private running?: AbortController;
  private waiting?: Work;
  private latest?: Work;

  constructor(private readonly name: string) {}

  private get status(): JobStatus | undefined {
    return state.jobs[this.name];
  }

  request(work: Work): void {
    this.waiting = this.latest = work;
    if (!this.running) void this.runAll();
    else if (this.status?.isSlow) this.running.abort();
  }

  cancel(): void {
    this.waiting = undefined;
    this.running?.abort();
  }

  /** The status line. It belongs right under the controls that start the work. */
  view(): TemplateResult {
    const { phase, text, isSlow, share } = this.status ?? {};
    return html`
      <div class="job ${text ? "" : "idle"}" data-job=${this.name} data-state=${phase ?? nothing}>
        <span role="status" class=${phase === "failed" ? "error" : ""}>${text}</span>
        <progress aria-label="Progress" ?hidden=${!isSlow} value=${share ?? nothing}></progress>
        <button
          type="button"
          ?hidden=${!isSlow && phase !== "cancelled"}
          @click=${() => (isSlow ? this.cancel() : this.request(this.latest!))}
        >
          ${isSlow ? "Cancel" : "Run again"}
        </button>
      </div>
    `;
  }

  private async runAll(): Promise<void> {
    let outcome: JobStatus | undefined;
    while (this.waiting) {
      const work = this.waiting;
      this.waiting = undefined;
      outcome = await this.run(work);
    }
    this.running = undefined;
    update("jobs", { [this.name]: outcome });
  }

  private async run(work: Work): Promise<JobStatus> {
    const controller = (this.running = new AbortController());
    const { signal } = controller;
    let status: JobStatus = { phase: "running", text: "Working…" };
    const report = (changes: Partial<JobStatus>): void => {
      status = { ...status, ...changes };
      if (!signal.aborted) update("jobs", { [this.name]: status.isSlow ? status : { phase: "running" } });
    };
    report({});
    const timer = setTimeout(() => (this.waiting ? controller.abort() : report({ isSlow: true })), BRIEF_MS);
    try {
      const text = await work({
        signal,
        onProgress: ({ done, total }) => report({ share: done / total }),
        onStep: (text) => report({ text, share: undefined }),
      });
      return { phase: "done", text: text ?? undefined };
    } catch (error) {
      if (signal.aborted) return { phase: "cancelled", text: "Cancelled." };
      return { phase: "failed", text: (error as Error).message };
    } finally {
      clearTimeout(timer);
      // If one part of the work failed, the others are no longer wanted.
      controller.abort();
    }
  }
}

/** Runs `work` on all the items at once, and reports the mean of their progress. */
export function eachOf<Item, Result>(
  items: readonly Item[],
  { signal, onProgress }: JobOptions,
  work: (item: Item, job: JobOptions) => Promise<Result>,
): Promise<Result[]> {
  const shares = items.map(() => 0);
  const jobFor = (i: number): JobOptions => ({
    signal,
    onProgress({ done, total }) {
      shares[i] = done / total;
      onProgress?.({ done: shares.reduce((a, b) => a + b), total: items.length });
    },
  });
  return Promise.all(items.map((item, i) => work(item, jobFor(i))));
}
