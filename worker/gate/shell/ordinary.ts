import type { Facts } from "../facts.ts";
import type { Finding } from "../finding.ts";
import { allow, ask, harmless } from "../finding.ts";

export const READ_ONLY = harmless("shell.read_only", "It only reads.");

/** The finding on what is neither known to be harmless nor a known danger: the sandbox is what makes it safe. */
export function ordinary(reason: string, { sandboxed }: Facts, rule = "shell.command"): Finding {
  return sandboxed ? allow(rule, "It runs in the sandbox.") : ask(rule, reason);
}
