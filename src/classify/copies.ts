// Rows that are copies of others. Held out beside its copy, a row would flatter any classifier that remembers rows.
import { kernels } from "../engine/instance.js";
import { copyInts, copySample, ints, readInts, withScratch } from "../engine/memory.js";
import { takeTraining, type Training } from "../input/labels.js";

/** One of each row, if many rows were copied; otherwise `training` itself. */
export function withoutCopies(training: Training): Training {
  const { sample, labels, classes } = training;
  const originals = withScratch(() => {
    const rows = ints(sample.rows);
    return readInts(rows, kernels().listOriginals(copySample(sample), copyInts(labels), classes.length, rows));
  });
  return originals.length > 0 ? takeTraining(training, originals) : training;
}
