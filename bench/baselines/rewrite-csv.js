// papaparse alone: streams the CSV file named first into the one named second, unchanged.
import { createReadStream, openSync, writeSync } from "node:fs";
import Papa from "papaparse";

const [from, to] = process.argv.slice(2);
const out = openSync(to, "w");
Papa.parse(createReadStream(from, "utf8"), {
  chunk: ({ data }) => data.length > 0 && writeSync(out, `${Papa.unparse(data, { newline: "\n" })}\n`),
});
