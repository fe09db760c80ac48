import { statSync } from "node:fs";
import { MASK, secretsIn } from "../../shared/mask.ts";
import { ToolError } from "../loop/tool.ts";
import { spell } from "../workspace/bounds.ts";
import { toRawPath } from "../workspace/raw-path.ts";
import { ifReadable, readRegularFile } from "../workspace/readable.ts";

const MOST_CHECKED_BYTES = 1_000_000;
const WRITES = /(?<![0-9&])>(?!&|\s*\/dev\/)|\btee\b|\s-\w*i\b|write/i;

/** The model sees a mask where a secret is. Written back, the mask would destroy the secret. */
export function checkKeepsSecrets(name: string, before: string, after: string): void {
  if (countMasks(after) > countMasks(before) && secretsIn(before).some((secret) => !after.includes(secret))) {
    throw maskError(name);
  }
}

/** Text with a mask in it matches nothing, and "not found" would only puzzle the model. */
export function checkQuotesNoMask(name: string, text: string, quoted: string): void {
  if (quoted.includes(MASK) && hidesSecret(text)) throw maskError(name);
}

/** Catches the plain cases: a command that holds a mask, writes, and names a file that has a secret. */
export function checkCommandKeepsSecrets(command: string, workspace: string): void {
  if (!command.includes(MASK) || !WRITES.test(command)) return;
  for (const word of new Set(command.split(/[\s"'<>|&;(),]+/))) {
    const path = spell(workspace, word);
    const size = ifReadable(() => statSync(path).size) ?? Infinity;
    const text = size > MOST_CHECKED_BYTES ? undefined : readRegularFile(toRawPath(path))?.toString();
    if (text && hidesSecret(text)) throw maskError(word);
  }
}

function hidesSecret(text: string): boolean {
  return !text.includes(MASK) && secretsIn(text).length > 0;
}

function countMasks(text: string): number {
  return text.split(MASK).length - 1;
}

function maskError(name: string): ToolError {
  return new ToolError(
    `${MASK} is not in ${name}: it stands for a secret that you are not shown. Nothing was written. Use edit_file on the text around it, and leave ${MASK} out of old_string and new_string.`,
  );
}
