import { once } from "node:events";
import { closeSync, constants, openSync, readSync, rmSync } from "node:fs";
import { Socket } from "node:net";
import { join } from "node:path";
import { systemCodeOf } from "../config/errors.ts";
import { hostProgram } from "./programs.ts";
import { runProgram } from "./run-program.ts";
import { temporaryFolder } from "./temporary-folder.ts";

export interface OutputPipe {
  /** The file descriptor to give to a command. */
  writer: number;
  /** Delivers what is still in the pipe, and closes it. Rejects if `onOutput` ever threw. */
  close(): Promise<void>;
}

/** How long to wait for a daemon that got away with the pipe still open. */
const DRAIN_MS = 500;
const DRAIN_POLL_MS = 10;

/** Only a program can make pipes, and starting one costs as much as the command, so it makes several. */
const PIPES_AT_ONCE = 12;
const unused: { fd: number; writer: number }[] = [];

/** Node gives its children sockets, on which `echo > /dev/stderr` fails. This is a real pipe. */
export async function openOutputPipe(
  workspace: string,
  onOutput: (chunk: Buffer) => void,
): Promise<OutputPipe> {
  const pipe = unused.pop();
  if (pipe === undefined) return makePipes(workspace).then(() => openOutputPipe(workspace, onOutput));
  const { fd, writer } = pipe;
  const reader = new Socket({ fd, readable: true, writable: false });
  let failure: unknown;
  const closed = once(reader, "close").catch((error: unknown) => {
    failure = error;
  });
  const attempt = (step: () => void): void => {
    try {
      step();
    } catch (error) {
      failure = error;
      reader.destroy();
    }
  };
  reader.on("data", (chunk: Buffer) => attempt(() => onOutput(chunk)));

  // On macOS no event says that a named pipe's last writer has gone. Only a read shows it.
  const lookForEnd = (): void => {
    const chunk = reader.destroyed ? undefined : readNow(fd);
    if (chunk?.length === 0) reader.destroy();
    else if (chunk) onOutput(chunk);
  };

  return {
    writer,
    async close() {
      closeSync(writer);
      const timer = setTimeout(() => setImmediate(() => reader.destroy()), DRAIN_MS);
      const poll = setInterval(attempt, DRAIN_POLL_MS, lookForEnd);
      await closed;
      clearTimeout(timer);
      clearInterval(poll);
      if (failure) throw failure;
    },
  };
}

/** Empty at the pipe's end, and undefined while it has a writer that has said nothing more. */
function readNow(fd: number): Buffer | undefined {
  const buffer = Buffer.alloc(4096);
  try {
    return buffer.subarray(0, readSync(fd, buffer));
  } catch (error) {
    if (systemCodeOf(error) === "EAGAIN") return undefined;
    throw error;
  }
}

/** Once open they have no names, so there is nothing for another program to find, or for a crash to leave. */
async function makePipes(workspace: string): Promise<void> {
  const folder = temporaryFolder("pipe");
  try {
    const paths = Array.from({ length: PIPES_AT_ONCE }, (_, index) => join(folder, String(index)));
    await runProgram(hostProgram("mkfifo", workspace), paths);
    for (const path of paths) {
      const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
      unused.push({ fd, writer: openSync(path, constants.O_WRONLY) });
    }
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
