import { CommanderError } from "commander";
import { buildProgram, withCommand } from "./program.ts";

const USAGE_EXIT_CODE = 2;

/** Only the first is told, since the others follow from it. */
let failure: Promise<number> | undefined;

// There is nowhere to say that stderr has failed, and the work is no less good for it.
process.stderr.on("error", () => undefined);
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  // A reader that has had enough, such as `head`, or a terminal that was closed, is no failure.
  if (error.code !== "EPIPE" && error.code !== "EIO") void fail(Object.assign(error, { path: "the output" }));
});
process.on("uncaughtException", (error) => void fail(error).then(process.exit));

void main(withCommand(process.argv.slice(2)));

async function main(words: string[]): Promise<void> {
  try {
    await (await buildProgram(words)).parseAsync(words, { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : USAGE_EXIT_CODE;
    else await fail(error);
  }
}

/** Gives the exit code, which stands whatever the command goes on to set. */
function fail(error: unknown): Promise<number> {
  failure ??= import("./failure.ts").then(({ reportFailure }) => {
    const exitCode = reportFailure(error);
    process.exitCode = exitCode;
    process.once("beforeExit", () => {
      process.exitCode = exitCode;
    });
    return exitCode;
  });
  return failure;
}
