import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Lift } from "../../shared/wire/actions.ts";
import { commandEnvironment } from "./environment.ts";
import { openOutputPipe } from "./output-pipe.ts";
import { groupsOf, signalGroups } from "./process-tree.ts";
import { hostProgram } from "./programs.ts";

export interface CommandOptions {
  /** How much of the sandbox the gate released it from. */
  lifts: Lift;
  /** Stops the command. */
  signal: AbortSignal;
  /** Standard output and error together, in the order written. */
  onOutput(chunk: Buffer): void;
}

export interface Exit {
  /** Null when a signal ended it. */
  code: number | null;
  signal: string | undefined;
  /** Whether it was told to stop before it ended. */
  stopped: boolean;
}

/** Where and how a command line is started. */
export interface Shell {
  sandboxed: boolean;
  /** Runs it with bash in the workspace. Resolves once it has ended, along with whatever it started. */
  run(command: string, options: CommandOptions): Promise<Exit>;
}

export interface Program {
  argv: string[];
  /** The workspace. */
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** It keeps the real command in a session of its own, and its death would kill that with no time to tidy up. */
  isKeeper?: boolean;
}

/** Time for a stopped command to remove its lock files. */
const GRACE_MS = 1000;

/**
 * Becomes the program in its arguments. Standard input closes only if the runner dies,
 * even by SIGKILL; a watcher then takes the command's group down too.
 */
const LAUNCHER = `
  exec 3<&0 </dev/null
  ( (trap '' TERM; read -r _ <&3; kill -s KILL 0) >/dev/null 2>&1 & )
  exec "$@" 3<&-
`;

/** Runs commands with all the rights of the user. */
export function hostShell({ workspace }: { workspace: string }): Shell {
  return {
    sandboxed: false,
    run: (command, options) => launch(lineOnHost(command, workspace), options),
  };
}

export function lineOnHost(command: string, workspace: string): Program {
  return onHost([hostProgram("bash", workspace), "-c", command], workspace);
}

export function onHost(argv: string[], workspace: string): Program {
  return { argv, cwd: workspace, env: commandEnvironment(process.env) };
}

export async function launch(
  program: Program,
  { signal, onOutput }: Omit<CommandOptions, "lifts">,
): Promise<Exit> {
  const pipe = await openOutputPipe(program.cwd, onOutput);
  try {
    return await supervise(program, pipe.writer, signal);
  } finally {
    await pipe.close();
  }
}

async function supervise(
  { argv, cwd, env, isKeeper }: Program,
  output: number,
  signal: AbortSignal,
): Promise<Exit> {
  const subprocess = spawn("/bin/sh", ["-c", LAUNCHER, "sh", ...argv], {
    cwd,
    env,
    stdio: ["pipe", output, output],
    // A session of its own has no terminal to prompt on, and can be killed as a whole.
    detached: true,
  });
  const { pid } = subprocess;
  if (pid === undefined) {
    const [cause] = await once(subprocess, "error");
    throw new Error(`Could not start a shell in ${cwd}.`, { cause });
  }

  // Remembered, since a child in another session cannot be traced once its parent has gone.
  const groups = new Set<number>();
  const signalAll = (name: NodeJS.Signals): void => {
    for (const group of groupsOf(pid)) groups.add(group);
    const spared = isKeeper && name === "SIGTERM" ? pid : undefined;
    signalGroups(
      [...groups].filter((group) => group !== spared),
      name,
    );
  };
  let grace: NodeJS.Timeout | undefined;
  const stop = (): void => {
    signalAll("SIGTERM");
    grace = setTimeout(signalAll, GRACE_MS, "SIGKILL");
  };
  if (signal.aborted) stop();
  signal.addEventListener("abort", stop);
  const [code, endedBy] = await once(subprocess, "exit");
  signal.removeEventListener("abort", stop);
  clearTimeout(grace);
  // What a keeper kept dies with it, so there is no need to look through every process.
  if (isKeeper) signalGroups([pid, ...groups], "SIGKILL");
  else signalAll("SIGKILL");
  return { code, signal: endedBy ?? undefined, stopped: grace !== undefined };
}
