import { UsageError } from "../../config/errors.ts";
import { hint } from "../../config/hints.ts";
import { decodeSavedText } from "../../config/saved-text.ts";
import { tell } from "../../terminal/output.ts";

const MAX_INPUT_BYTES = 2 * 1024 * 1024;
const ANNOUNCE_AFTER_MS = 1000;

/** The task: the words on the command line, then whatever is piped in. */
export async function readTask(words: string[], { stdin }: { stdin?: boolean }): Promise<string> {
  const piped = stdin && !process.stdin.isTTY ? await readInput() : "";
  const task = [words.join(" "), piped]
    .map((text) => text.trim())
    .filter(Boolean)
    .join("\n\n");
  if (task === "") throw new UsageError(`Say what to do, as in: ${hint("run", "Fix the failing test")}`);
  return task;
}

/** `run "Fix it" --check make test` would check with `make` alone, and could succeed on that. */
export function strayWordsNotice(words: string[], checks: string[]): string | undefined {
  const hasSpace = (text: string): boolean => /\s/.test(text);
  const stray = words.filter((word) => !hasSpace(word));
  const check = checks.findLast((command) => !hasSpace(command));
  if (check === undefined || stray.length === 0 || stray.length === words.length) return undefined;
  return `The check is "${check}" alone, and "${stray.join(" ")}" is part of the task. If they belong together, put them in quotes.`;
}

export async function readInput(): Promise<string> {
  // A parent process often leaves stdin open by accident, which would look like a hang.
  const notice = setTimeout(
    tell,
    ANNOUNCE_AFTER_MS,
    "Waiting for piped input to end. To do without it, pass --no-stdin.",
  );
  const chunks: Buffer[] = [];
  let bytes = 0;
  try {
    for await (const chunk of process.stdin) {
      chunks.push(chunk);
      bytes += chunk.length;
      if (bytes > MAX_INPUT_BYTES)
        throw new UsageError(
          "The piped input is over 2 MiB. Save it in the workspace, and name the file in the task.",
        );
    }
  } finally {
    clearTimeout(notice);
  }
  return decodeSavedText(Buffer.concat(chunks));
}
