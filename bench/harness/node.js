import { execFileSync } from "node:child_process";

// Settings such as NODE_EXTRA_CA_CERTS slow the start of every Node process, which would flatter the ratios.
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("NODE_")));

/** Runs another Node process in a folder, and returns what it printed. */
export function runNode(args, cwd) {
  return execFileSync(process.execPath, args, { cwd, env, encoding: "utf8", stdio: "pipe", maxBuffer: Infinity });
}
