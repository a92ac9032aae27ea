import { preview } from "vite";

/** What docs/browser.md says that the library needs, and nothing more. */
export const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
/** And what it says that Observable Plot needs besides. */
export const PLOT_POLICY = `${POLICY}; style-src 'self' 'unsafe-inline'`;

/** Serves a folder as it is, on a free local port. */
export async function serve(folder, policy = POLICY) {
  const server = await preview({
    configFile: false,
    root: folder,
    logLevel: "silent",
    build: { outDir: "." },
    preview: { host: "127.0.0.1", port: 0, headers: { "Content-Security-Policy": policy } },
  });
  return { url: server.resolvedUrls.local[0], close: () => server.close() };
}
