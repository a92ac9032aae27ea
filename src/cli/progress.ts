import type { SingleBar } from "cli-progress";
import { counted } from "../input/errors.js";
import type { Progress } from "../parallel/jobs.js";
import { note } from "./failure.js";

type Report = (progress: Progress) => void;

/** A job that is over by now needs no bar. */
const BAR_DELAY_MS = 500;
/** By now the workers have started and the code is warm, so the pace so far is the job's own. */
const ESTIMATE_DELAY_MS = 3000;
/** Somebody who waits longer than this wants to know why. */
const LONG_JOB_MS = 60_000;

/**
 * Runs `job` with a progress bar on stderr, if that is a terminal. `caption` may hold "{value}" for the amount done, and
 * stands alone where the total is Infinity.
 */
export async function withProgress<Result>(caption: string, job: (report: Report) => Promise<Result>): Promise<Result> {
  if (!process.stderr.isTTY) return job(() => {});
  const { SingleBar } = await import("cli-progress");
  const started = performance.now();
  let bar: SingleBar | undefined;
  try {
    return await job((progress) => {
      const elapsed = performance.now() - started;
      if (elapsed < BAR_DELAY_MS) return;
      const { done, total } = progress;
      // The bar's own estimate has no value until its second step, and prints a code in its place.
      const left = timeLeft(progress, elapsed);
      const payload = { left: Number.isFinite(left) ? `${duration(left)} left, ` : "" };
      if (!bar) {
        const format = `${total < Infinity ? "{bar} {percentage}%, {left}" : ""}${caption}`;
        // Without line wrapping left on, an interrupted job would leave the terminal changed.
        bar = new SingleBar({ format, clearOnComplete: true, linewrap: true, barsize: 24 });
        bar.start(total, done, payload);
      }
      bar.setTotal(total);
      bar.update(done, payload);
    });
  } finally {
    bar?.stop();
  }
}

/** Follows the scoring of rows. Once that is seen to need over a minute, it says so once, with the `advice`. */
export function warnIfLong(advice = ""): Report {
  const started = performance.now();
  let hasWarned = false;
  return (progress) => {
    const elapsed = performance.now() - started;
    if (hasWarned || elapsed < ESTIMATE_DELAY_MS) return;
    const left = timeLeft(progress, elapsed);
    const isKnown = Number.isFinite(left);
    if (elapsed + (isKnown ? left : 0) <= LONG_JOB_MS) return;
    hasWarned = true;
    // Nothing tells how long a pipe is.
    const estimate = isKnown
      ? `scoring these rows will take about ${duration(elapsed + left)}.`
      : `scoring has taken ${duration(elapsed)} for the first ${counted(progress.done, "row")}.`;
    note(`${estimate} ${advice}`.trim());
  };
}

/** In milliseconds, at the pace so far. It is not finite if nothing is done yet, or the total is unknown. */
function timeLeft({ done, total }: Progress, elapsed: number): number {
  return (elapsed * Math.max(total - done, 0)) / done;
}

/** In the largest unit of which there are about two or more. */
function duration(milliseconds: number): string {
  const seconds = Math.ceil(milliseconds / 1000);
  if (seconds < 100) return counted(seconds, "second");
  const minutes = Math.round(seconds / 60);
  return minutes < 100 ? counted(minutes, "minute") : counted(Math.round(minutes / 60), "hour");
}
