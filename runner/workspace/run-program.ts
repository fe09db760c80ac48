import { spawn } from "node:child_process";
import { once } from "node:events";
import { Readable } from "node:stream";

interface Options {
  cwd?: string;
  /** The whole of its environment. */
  env?: NodeJS.ProcessEnv;
  /** Read as the program takes it. */
  input?: Iterable<string | Buffer>;
}

/** A program ran, and did not exit with 0. */
export class ProgramError extends Error {
  /** Null when a signal ended it. */
  readonly exitCode: number | null;
  /** What it wrote to stderr. */
  readonly complaint: string;

  constructor(message: string, exitCode: number | null, complaint = "") {
    super(message);
    this.exitCode = exitCode;
    this.complaint = complaint;
  }
}

/** What one of Gatehouse's own programs prints. Every run starts several, and execa is slow to load and to call. */
export async function runProgram(program: string, args: string[], options: Options = {}): Promise<Buffer> {
  const { cwd, env = {}, input = [] } = options;
  // Out of reach of Ctrl-C, after which a snapshot or an undo must still be finished.
  const child = spawn(program, args, { cwd, env, detached: true });
  const source = Readable.from(input, { objectMode: false });
  source.pipe(child.stdin);
  // A program that stops reading says why by how it ends.
  child.stdin.on("error", () => source.destroy());
  source.on("error", (error) => child.emit("error", error));
  const [[code, signal], stdout, stderr] = await Promise.all([
    once(child, "close"),
    child.stdout.toArray(),
    child.stderr.toArray(),
  ]).finally(() => child.kill());
  if (code === 0) return Buffer.concat(stdout);
  const complaint = Buffer.concat(stderr).toString().trim();
  throw new ProgramError(
    `${[program, ...args].join(" ")} failed (${signal ?? `exit code ${code}`}). ${complaint}`,
    code,
    complaint,
  );
}
