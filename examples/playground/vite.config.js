import { fileURLToPath } from "node:url";

export default {
  // Relative addresses and no data URLs let the built page be served from any folder, under a strict content policy.
  base: "./",
  build: { assetsInlineLimit: 0, chunkSizeWarningLimit: 1000 },
  // The page shares with the command some modules that the package does not export.
  resolve: { alias: { "#datadepth": fileURLToPath(new URL("../../dist", import.meta.url)) } },
  // A worker is one file, so that opening a workbook or a Parquet file makes no request.
  worker: { format: "es", rolldownOptions: { output: { codeSplitting: false } } },
};
