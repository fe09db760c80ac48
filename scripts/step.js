import { spawnSync } from "node:child_process";
import { ROOT } from "./sources.js";

/**
 * Runs one step with all its output on stderr, since stdout belongs to the command that follows.
 * @param {string} title
 * @param {string} program
 * @param {string[]} args
 */
export function step(title, program, args) {
  console.error(`${title}…`);
  const { status, error } = spawnSync(program, args, { cwd: ROOT, stdio: ["ignore", 2, 2] });
  if (status === 0) return;
  console.error(`${title} failed${error ? `: ${error.message}` : "; the cause is above"}.`);
  process.exit(2);
}
