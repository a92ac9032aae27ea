import type { SingleBar } from "cli-progress";
import type { Progress } from "../parallel/jobs.js";

/** A job that is over by now needs no bar. */
const DELAY_MS = 500;

/**
 * Runs `job` with a progress bar on stderr, if that is a terminal. `caption` may hold "{value}" for the amount done, and
 * stands alone where the total is Infinity.
 */
export async function withProgress<Result>(
  caption: string,
  job: (report: (progress: Progress) => void) => Promise<Result>,
): Promise<Result> {
  if (!process.stderr.isTTY) return job(() => {});
  const { SingleBar } = await import("cli-progress");
  const started = performance.now();
  let bar: SingleBar | undefined;
  try {
    return await job(({ done, total }) => {
      if (performance.now() - started < DELAY_MS) return;
      if (!bar) {
        const format = `${total < Infinity ? "{bar} {percentage}%, {eta_formatted} left, " : ""}${caption}`;
        // Without line wrapping left on, an interrupted job would leave the terminal changed.
        bar = new SingleBar({ format, clearOnComplete: true, linewrap: true, barsize: 24, etaBuffer: 200 });
        bar.start(total, done);
      }
      bar.setTotal(total);
      bar.update(done);
    });
  } finally {
    bar?.stop();
  }
}
